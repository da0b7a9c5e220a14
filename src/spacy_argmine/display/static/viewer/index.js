// The list of documents.

const ROWS_AT_ONCE = 250;
const FEWEST_TO_SUMMARIZE = 5;

for (const field of ["errors", "unsupported"]) {
  if (documents.every((doc) => doc[field] === null)) document.querySelector(`#index [value=${field}]`)?.parentNode.remove();
}
if (hasGold || documents.length < FEWEST_TO_SUMMARIZE) $("together")?.remove();
const sorters = all("#index th button");
let listed = documents;
let search = searchFor("");
let order = ""; // A field, after a minus sign for descending order.

function list() {
  search = searchFor($("search").value);
  listed = matching(search);
  const [field, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  for (const button of sorters) {
    button.parentNode.ariaSort = button.value !== field ? null : sign > 0 ? "ascending" : "descending";
  }
  const compare = (a, b) => (typeof a === "string" ? byName(a, b) : a - b);
  if (sorters.some((button) => button.value === field)) listed.sort((a, b) => sign * compare(a[field], b[field]));
  $("found").value = totalFound(listed.length, documents.length, "document");
  const choices = facets.filter(({ menu }) => menu.value).map(({ label, menu }) => `${label}: ${menu.value}`);
  $("chosen").textContent = [$("found").value, search.active && `search: ${$("search").value}`, ...choices].filter(Boolean).join(" · ");
  const why = choices.length ? "fits all these choices" : "has all these words";
  explain(listed.length ? "" : documents.length ? `No document ${why}.` : "There are no documents.");
  $("listing").replaceChildren();
  listMore();
  $("index").scrollTop = 0;
  labelPrint();
  remember();
}

function explain(message) {
  $("nothing").textContent = message;
  $("nothing").hidden = !message;
}

function listMore(upTo = $("listing").rows.length + ROWS_AT_ONCE) {
  $("listing").append(...listed.slice($("listing").rows.length, upTo).map(rowOf));
  $("more").hidden = $("listing").rows.length === listed.length;
}

function excerpt({ text }) {
  const [first] = search.ranges(text);
  if (!first) return null;
  const [start, end] = widened(text, first, 50);
  return h("small", { dir: "auto" }, start > 0 && "… ", search.marked(text.slice(start, end)), end < text.length && " …");
}

function rowOf(doc) {
  const link = h("a", { href: addressWith({ doc: doc.address }), dir: "auto" }, doc.name);
  const facts = [...doc.facts].map(([name, value]) => h("span", {}, h("i", {}, name), ` ${value.slice(0, widened(value, [0, 0], 60)[1]) || value.slice(0, 60)}`, value.length > 60 && "…"));
  const summary = h(
    "td",
    {},
    ...conclusionsOf(doc),
    excerpt(doc),
    facts.length ? h("small", { class: "facts" }, ...facts) : "",
  );
  const row = h("tr", {}, h("td", {}, link), summary, ...sorters.slice(1).map((button) => cellOf(doc, button)));
  row.onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(doc);
  };
  return row;
}

function conclusionsOf({ heading, conclusions, unlisted }) {
  if (!conclusions.length) return [h("span", { class: "none" }, heading)];
  const items = conclusions.map((text) => h("li", { dir: "auto" }, text));
  if (unlisted) items.push(h("li", { class: "none" }, `and ${figures(unlisted)} more`));
  return [h("b", { class: heading === "Thesis" ? "thesis" : "" }, heading), h("ul", {}, ...items)];
}

function cellOf(doc, { value: field, dataset: { noun } }) {
  const value = doc[field] ?? "";
  const cell = h("td", { class: value ? field : "none" }, typeof value === "number" ? figures(value) : value);
  // A narrow screen has no columns, so each figure names itself.
  cell.dataset.label = noun ? `${noun}${value === 1 ? "" : "s"}` : field;
  cell.dataset.value = value;
  return cell;
}

function sortBy({ value: field, dataset: { noun } }) {
  const [first, second] = noun || field === "unsupported" ? [`-${field}`, field] : [field, `-${field}`];
  order = order === first ? second : first;
  list();
}

function focusRow(at) {
  listMore(at + 1);
  ($("listing").rows[at]?.querySelector("a") ?? $("search")).focus();
}

$("search").oninput = list;
redrawForPaper(() => printing && !current && listMore(listed.length));
$("more").onclick = () => listMore();
for (const button of sorters) button.onclick = () => sortBy(button);
