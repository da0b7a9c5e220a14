// The list of documents.

const ROWS_AT_ONCE = 250;

if (!hasGold) document.querySelector("#index [value=errors]")?.parentNode.remove();
const sorters = all("#index th button");
let listed = documents;
let order = ""; // A field, after a minus sign for descending order.

function list() {
  listed = matching();
  const [field, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  for (const button of sorters) {
    button.parentNode.ariaSort = button.value !== field ? null : sign > 0 ? "ascending" : "descending";
  }
  const compare = (a, b) => (typeof a === "string" ? byName(a, b) : a - b);
  if (sorters.some((button) => button.value === field)) listed.sort((a, b) => sign * compare(a[field], b[field]));
  const total = counted(documents.length, "document");
  $("found").value = listed.length < documents.length ? `${figures(listed.length)} of ${total}` : total;
  const why = facets.some(({ menu }) => menu.value) ? "fits all these choices" : "has all these words";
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
  const [pattern] = queryPatterns();
  $("listing").append(...listed.slice($("listing").rows.length, upTo).map((doc) => rowOf(doc, pattern)));
  $("more").hidden = $("listing").rows.length === listed.length;
}

function rowOf(doc, pattern) {
  const link = element("a", { href: `#${new URLSearchParams({ doc: doc.address })}`, dir: "auto" }, doc.name);
  const facts = [...doc.facts].map(([name, value]) => element("span", {}, element("i", {}, name), ` ${value.slice(0, 60)}`));
  const summary = element(
    "td",
    {},
    ...conclusionsOf(doc),
    excerpt(doc, pattern),
    facts.length ? element("small", { className: "facts" }, ...facts) : "",
  );
  const row = element("tr", {}, element("td", {}, link), summary, ...sorters.slice(1).map((button) => cellOf(doc, button)));
  row.onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(doc);
  };
  return row;
}

function conclusionsOf({ heading, conclusions, unlisted }) {
  if (!conclusions.length) return [element("span", { className: "none" }, heading)];
  const items = conclusions.map((text) => element("li", { dir: "auto" }, text));
  if (unlisted) items.push(element("li", { className: "none" }, `and ${figures(unlisted)} more`));
  return [element("b", { className: heading === "Thesis" ? "thesis" : "" }, heading), element("ul", {}, ...items)];
}

function cellOf(doc, { value: field, dataset: { noun } }) {
  const value = doc[field] ?? "";
  const cell = element("td", { className: value ? field : "none" }, typeof value === "number" ? figures(value) : value);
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
$("more").onclick = () => listMore();
for (const button of sorters) button.onclick = () => sortBy(button);
