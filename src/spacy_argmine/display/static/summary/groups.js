// Groups: side by side, or one against the rest.

const CHANCE = "▲ and ▼ mark a share that differs from the other groups' by more than chance would explain. Groups are compared on the listed matches, so their shares have no interval.";
const LETTERS_ON_PAPER = 90; // What A4 and Letter leave beside the points' names.

const groupsAbove = (item, column) => (item.by[column] ?? []).filter((s) => s.differs === "higher").map((s) => groupName(column, s.value));

// The marks were worked out on all comments, so a filter on another column switches them off.
function difference(item, column, value) {
  const differs = !otherGroups(column).length && item.by[column]?.find((share) => share.value === value)?.differs;
  const meaning = `${differs} than in the other groups, beyond chance`;
  const arrow = h("span", { "aria-hidden": "true" }, differs === "higher" ? "▲ " : "▼ ");
  return differs && h("span", { class: differs, title: meaning }, arrow, h("span", { class: "unseen" }, `${meaning}: `));
}

// A column's groups under the filters on the other columns. Each can count an item's comments.
function groupsOf(column) {
  const members = population(otherGroups(column));
  const tallies = new Map();
  const tallyOf = (item) => tallies.get(item) ?? tallies.set(item, tally(among(item.members, members), column)).get(item);
  return [...tally([...members].filter(isAnswer), column)].map(([value, size]) => ({
    value,
    size,
    name: groupName(column, value),
    choice: { [groupKey(column)]: value },
    count: (item) => tallyOf(item).get(value),
    mark: (item) => difference(item, column, value),
  }));
}

function groupList(item, column) {
  const groups = groupsOf(column);
  const most = largest(groups.map(({ count, size }) => count(item) / (size || 1)));
  const row = ({ value, name, size, count, mark }) => {
    const current = state.get(groupKey(column)) === value;
    return barRow({
      href: place({ point: item.id, [groupKey(column)]: !current && value }),
      current,
      label: [mark(item), name, " ", h("small", {}, `(${counted(size, "answer")})`)],
      count: count(item),
      share: `~${percent(count(item), size)}`,
      scale: 1 / (size || 1) / most,
    });
  };
  return [heading(`By ${column}`), unfolding(`by-${column}`, "compact brief", groups, row, 12)];
}

// Paper does not scroll sideways, so groups that do not fit go on in another table.
function fitting(groups) {
  const tables = [];
  let room = 0;
  for (const group of groups) {
    const width = largest([6, ...group.name.split(/\s/).map((word) => word.length)]) + 1;
    if (room < width) {
      tables.push([]);
      room = printing ? LETTERS_ON_PAPER : Infinity;
    }
    room -= width;
    tables.at(-1).push(group);
  }
  return tables;
}

function comparison(title, groups, entries) {
  const most = largest(entries.flatMap(({ item }) => groups.map(({ count, size }) => count(item) / (size || 1))));
  const link = (href, ...children) => h(href ? "a" : "span", { href }, children);
  const top = ({ name, size, choice }) =>
    h("th", { scope: "col" }, link(choice && place({ view: "groups", ...choice }), name, h("small", {}, counted(size, "answer"))));
  const cell = (item, { count, size, choice, mark }) =>
    h(
      "td",
      { style: `--heat:${((0.4 * count(item)) / (size || 1) / most).toFixed(2)}` },
      link(choice && place({ point: item.id, ...choice }), mark?.(item), `~${percent(count(item), size)} `, h("small", {}, figures(count(item)))),
    );
  const table = (shown) => {
    const row = ({ item }) => h("tr", { class: !item.theme && "broad" }, h("th", { scope: "row" }, itemLink(item)), shown.map((group) => cell(item, group)));
    const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Key point"), shown.map(top)));
    return h("div", { class: "scroll" }, h("table", {}, head, h("tbody", {}, entries.map(row))));
  };
  return [h("h2", {}, title), fitting(groups).map(table)];
}

function comparisons(entries) {
  const rest = theRest();
  const open = columns.filter((column) => !state.has(groupKey(column)));
  const tables = open.map((column) => comparison(`By ${column}`, groupsOf(column), entries));
  if (!rest) return tables;
  const name = chosenGroups().map((group) => groupName(...group)).join(", ");
  const chosen = {
    name,
    size: answers,
    choice: {},
    count: (item) => among(item.members).length,
    mark: (item) => chosenGroups().map((group) => difference(item, ...group)),
  };
  const others = { name: "The rest", size: rest.size, count: (item) => among(item.members, rest).length };
  return [comparison(`${name} against the rest`, [chosen, others], entries), tables];
}

function groupsView() {
  const hint = !chosenGroups().length && "Choose a group to set it against the rest. ";
  const explanation = note("The share of each group's answers that make a point, and their number. ", hint, CHANCE);
  return h("section", { class: "compare" }, explanation, comparisons(flattened(ranking())));
}
