// What can be done to a theme, a point and a match.

const named = (item) => `“${item.text}”`;
const headings = () => themes.filter(isTheme);
const losesCheck = (...list) => list.some((item) => item.verdicts?.some(({ drawn }) => drawn));

function rename(item) {
  const name = line(item.text);
  ask({
    title: `Rename ${named(item)}`,
    fields: labelled("Name", name),
    hint: "A new name changes no count. To count something else, add a point.",
    button: "Rename",
    submit: () => ["rename", { id: item.id, text: name.value }],
  });
}

function merge(item) {
  const others = (isTheme(item) ? headings() : points).filter((other) => other !== item);
  const { fields, choice } = picker("Into", others);
  ask({
    title: `Merge ${named(item)}`,
    fields,
    hint: isTheme(item) ? "Its points move to that theme." : "A comment that makes either point counts once. The merged count needs a check of its own.",
    button: "Merge",
    submit: () => ["merge", { id: item.id, into: choice().id }],
  });
}

function split(point) {
  const lines = h("textarea", { rows: 5, required: true, placeholder: "Looking for narrower points…" });
  const keep = h("input", { type: "checkbox" });
  ask({
    title: `Split ${named(point)}`,
    fields: [labelled("Narrower points, one a line", lines), h("label", { class: "inline" }, keep, "Keep this point as well")],
    hint: [losesCheck(point) && "Its check does not pass to them. ", h("kbd", {}, "Ctrl Enter"), " splits."],
    button: "Split",
    submit: () => ["split", { id: point.id, texts: lines.value.split("\n").filter((text) => text.trim()), keep: keep.checked }],
  });
  request("/narrower", { id: point.id })
    .then((texts) => (lines.value ||= texts.join("\n")), ({ message }) => alarm(message))
    .finally(() => (lines.placeholder = "Each should stand alone, and ask one thing"));
}

function drop(item) {
  ask({
    title: `Drop ${named(item)}?`,
    hint: isTheme(item) ? "Its points stay, under no theme." : `Its comments keep their other points.${losesCheck(item) ? " Its check goes with it." : ""}`,
    button: "Drop",
    submit: () => ["drop", { id: item.id }],
  });
}

function regroup(point) {
  const options = [...headings().filter((theme) => theme !== point.theme), ...(point.theme ? [{ id: "-", text: "No theme" }] : [])];
  const { fields, choice } = picker("Theme: choose one, or type a new one", options, "New theme");
  const submit = () => ["regroup", { id: point.id, theme: choice().text ?? headings().find(({ id }) => id === choice().id)?.text }];
  ask({ title: `Move ${named(point)}`, fields, hint: "The point's own count stays.", button: "Move", submit });
}

function add(near) {
  const text = line();
  const chosen = near && (near.theme ?? near);
  const options = headings().map((theme) => new Option(theme.text, theme.text, false, theme === chosen));
  const theme = h("select", {}, new Option("No theme", ""), options);
  ask({
    title: "Add a point",
    fields: [labelled("A statement that asks one thing, or a topic", text), options.length > 0 && labelled("Theme", theme)],
    hint: "It is counted in every comment, and changes no other count.",
    button: "Add",
    submit: () => ["add", { text: text.value, theme: theme.value || null }],
  });
}

const markWrong = (comment, point) => isSettled() && changeNow("assign", { document: comment.id, remove: point.id });

function assign(comment, point) {
  const others = points.filter((other) => !comment.makes.some((made) => made.point === other));
  const { fields, choice } = picker("Point: choose one, or type a new one", others, "New point");
  ask({
    title: point ? `Move #${comment.id} from ${named(point)}` : `Give #${comment.id} a point`,
    fields: [marked(comment.text, [], EXCERPT), fields],
    button: point ? "Move" : "Give",
    submit: () => ["assign", { document: comment.id, remove: point?.id, add: choice().id, text: choice().text }],
  });
}

const EDITS = [
  { key: "c", label: "Check the count", start: (item) => check(item), look: "primary" },
  { key: "r", label: "Rename", start: rename },
  { key: "m", label: "Merge", start: merge },
  { key: "s", label: "Split", start: split, pointsOnly: true },
  { key: "t", label: "Theme", start: regroup, pointsOnly: true },
  { key: "d", label: "Drop", start: drop },
];
const editsOf = (item) => EDITS.filter(({ pointsOnly }) => !pointsOnly || !isTheme(item));

function keyButton(key, label, click, className) {
  const attributes = { class: className, click, "data-key": key, "aria-keyshortcuts": key.toUpperCase(), title: `Key: ${key.toUpperCase()}` };
  return h("button", attributes, label);
}

tools.item = (item) =>
  h("div", { class: "tools" }, editsOf(item).map(({ key, label, start, look }) => keyButton(key, label, () => start(item), look)));

tools.match = (comment, point) =>
  isAnswer(comment) &&
  h(
    "span",
    { class: "tools" },
    point && keyButton("x", "Wrong", () => markWrong(comment, point)),
    keyButton("p", point ? "Move" : "Give a point", () => assign(comment, point)),
  );
