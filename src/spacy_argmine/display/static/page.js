"use strict";
// Maps arrive laid out and escaped. This script only finds, shows and lights them, and it puts
// users' words into the page as text nodes alone.

const ROWS_AT_ONCE = 250;
const MOST_PRINTED = 500;
const PAPER = { width: 688, height: 920, scale: 0.8 }; // What page.css leaves of A4 and Letter.
const SMALLEST_FIT = 0.75; // Any smaller is hard to read, so the map scrolls instead.

const $ = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const fold = (text) => text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "");

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

// ---- Documents

const documents = [];
for (const script of all("script.rows")) {
  JSON.parse(script.textContent).forEach((row, slot) => {
    const [name, lead, text, claims, propositions, supports, attacks, errors] = row;
    const [number, batch] = [documents.length + 1, script.nextElementSibling];
    documents.push({ number, batch, slot, name, lead, text, claims, propositions, supports, attacks, errors });
  });
}
const hasGold = documents.some((doc) => doc.errors !== null);
let unpacked = {};

async function articleOf(doc) {
  if (unpacked.batch !== doc.batch) {
    const bytes = Uint8Array.from(atob(doc.batch.textContent), (c) => c.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    unpacked = { batch: doc.batch, articles: new Response(stream).json() };
  }
  return element("div", { innerHTML: (await unpacked.articles)[doc.slot] }).firstElementChild;
}

// ---- Index

let listed = documents;
let order = null;
const queryWords = () => fold($("search").value).split(/\s+/).filter(Boolean);

function list() {
  const words = queryWords();
  listed = documents.filter((doc) =>
    words.every((word) => (doc.folded ??= fold(`${doc.name} ${doc.text}`)).includes(word)),
  );
  if (order) {
    const { field, sign } = order;
    const compare = field === "name" ? new Intl.Collator("en", { numeric: true }).compare : (a, b) => a - b;
    listed.sort((a, b) => sign * compare(a[field], b[field]));
  }
  const total = counted(documents.length, "document");
  $("found").value = words.length ? `${listed.length.toLocaleString("en")} of ${total}` : total;
  $("nothing").textContent = documents.length ? "No document has all these words." : "There are no documents.";
  $("nothing").hidden = listed.length > 0;
  $("listing").replaceChildren();
  listMore();
  $("index").scrollTop = 0;
  labelPrint();
}

function listMore() {
  const from = $("listing").rows.length;
  $("listing").append(...listed.slice(from, from + ROWS_AT_ONCE).map(rowOf));
  $("more").hidden = $("listing").rows.length === listed.length;
}

function rowOf(doc) {
  const counts = [doc.claims, doc.propositions, doc.supports, doc.attacks, ...(hasGold ? [doc.errors] : [])];
  const link = element("a", { href: `#${doc.number}`, dir: "auto" }, doc.name);
  const row = element(
    "tr",
    {},
    element("td", {}, link),
    element("td", { dir: "auto", className: doc.propositions ? "" : "none" }, doc.lead, excerpt(doc)),
    ...counts.map((n) => element("td", { className: n ? "" : "none" }, n.toLocaleString("en"))),
  );
  row.onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(doc);
  };
  return row;
}

function excerpt(doc) {
  const [word] = queryWords();
  const tokens = word ? doc.text.split(" ") : [];
  const at = tokens.findIndex((token) => fold(token).includes(word));
  if (at < 0) return "";
  const before = tokens.slice(Math.max(at - 7, 0), at).join(" ");
  const after = tokens.slice(at + 1, at + 9).join(" ");
  return element("small", {}, `… ${before} `, element("mark", {}, tokens[at].slice(0, 120)), ` ${after} …`);
}

function sortBy(button) {
  const field = button.value;
  order = { field, sign: order?.field === field ? -order.sign : field === "name" ? 1 : -1 };
  for (const heading of all("#index th")) heading.removeAttribute("aria-sort");
  button.parentNode.setAttribute("aria-sort", order.sign > 0 ? "ascending" : "descending");
  list();
}

// ---- Moving between the index and the documents

const framed = window.self !== window.top; // A notebook's address is not ours to change.
let current = null;
let viewName = hasGold ? "Differences" : "Map";
let view = null;

function go(doc) {
  if (framed) show(doc);
  else location.hash = doc ? doc.number : "";
}

function followAddress() {
  return show(documents.length === 1 ? documents[0] : documents[location.hash.slice(1) - 1]);
}

async function show(doc) {
  const left = current;
  current = doc;
  const article = doc && (await articleOf(doc));
  if (doc !== current) return; // Another was opened meanwhile.
  const wasInside = document.activeElement.closest("main, #finder");
  $("reader").replaceChildren(article ?? "");
  $("index").hidden = $("finder").hidden = Boolean(doc);
  $("reader").hidden = $("zoom").hidden = !doc;
  $("steps").hidden = !doc || documents.length === 1;
  $("views").hidden = !doc || !hasGold;
  document.title = doc ? `${doc.name} – Argument map` : "Argument map";
  labelPrint();
  if (doc) {
    const at = listed.indexOf(doc);
    $("place").value = at < 0 ? "" : `${(at + 1).toLocaleString("en")} of ${listed.length.toLocaleString("en")}`;
    $("previous").disabled = at <= 0;
    $("next").disabled = at === listed.length - 1;
    showView(viewName);
    if (wasInside) view.querySelector(".text").focus({ focusVisible: false });
  } else {
    view = null;
    $("filter").hidden = true;
    if (left) ($("listing").rows[listed.indexOf(left)]?.querySelector("a") ?? $("search")).focus();
  }
  fitFrame();
}

function step(by) {
  const doc = listed[listed.indexOf(current) + by];
  if (doc) go(doc);
}

function chooseView(article) {
  for (const section of all(".view", article)) section.hidden = section.dataset.view !== viewName;
  return article.querySelector(".view:not([hidden])");
}

function showView(name) {
  viewName = name;
  view = chooseView($("reader"));
  for (const button of all("#views button")) button.setAttribute("aria-pressed", button.value === name);
  nodes().forEach((node, i) => (node.tabIndex = i ? -1 : 0));
  $("filter").hidden = !isFilterable(view);
  held = [];
  light(held);
  filter();
  zoomTo(Math.max(fittingZoom(), SMALLEST_FIT));
}

// ---- Pointing

let held = []; // The keys that stay lit when the pointer is elsewhere.
let revealing;
const keysOf = (node) => node.dataset.keys.split(" ");
const endsOf = (link) => [...link.dataset.sources.split(" "), link.dataset.target];
const nodes = () => all(".node", view).sort((a, b) => a.dataset.keys - b.dataset.keys);
const nodeOf = (key) => view.querySelector(`.node[data-keys="${key}"]`);

function light(keys, links) {
  for (const lit of all(".lit", view)) lit.classList.remove("lit");
  for (const key of keys) {
    const touching = links ? "" : `, [data-sources~="${key}"], [data-target="${key}"]`;
    for (const found of all(`[data-keys~="${key}"]${touching}`, view)) found.classList.add("lit");
  }
  for (const link of links ?? []) link.classList.add("lit");
}

function reveal(origin, key) {
  const pane = view?.querySelector(origin.closest(".map") ? ".text" : ".map");
  const twin = pane?.querySelector(`[data-keys~="${key}"]`);
  if (twin) bringIn(twin);
}

// Scroll its pane alone: scrollIntoView would move a notebook too.
function bringIn(twin) {
  const pane = twin.closest(".pane");
  const [inner, outer] = [twin.getBoundingClientRect(), pane.getBoundingClientRect()];
  const shift = (start, end) =>
    inner[start] < outer[start] || inner[end] > outer[end]
      ? (inner[start] + inner[end] - outer[start] - outer[end]) / 2
      : 0;
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
  pane.scrollBy({ top: shift("top", "bottom"), left: shift("left", "right"), behavior });
}

function point(event) {
  clearTimeout(revealing);
  if (!view) return;
  const target = event.type === "mouseover" && event.target.closest("[data-keys], .link");
  if (!target) return light(held);
  if (target.matches(".link")) return light(endsOf(target), [target]);
  const [key] = keysOf(target);
  light([key]);
  // Wait for the pointer to rest, so that crossing one pane does not shake the other.
  if (!held.length) revealing = setTimeout(reveal, 350, target, key);
}

function hold(target) {
  held = target ? keysOf(target).slice(0, 1) : [];
  light(held);
  if (!target) return;
  const node = target.matches(".node") ? target : nodeOf(held[0]);
  for (const other of all('.node[tabindex="0"]', view)) other.tabIndex = -1;
  node.tabIndex = 0;
  reveal(target, held[0]);
}

function click(event) {
  const target = event.target.closest("[data-keys]");
  if (!event.target.closest(".also")) return hold(target);
  nextCopy(target).focus();
}

// A box on a cut stands in several parts of the map.
function nextCopy(node) {
  const copies = all(`.node[data-keys="${node.dataset.keys}"]`, view);
  return copies[(copies.indexOf(node) + 1) % copies.length];
}

function neighbour(node, key) {
  const own = node.dataset.keys;
  if (key === "ArrowUp" || key === "ArrowDown") return nodeOf(Number(own) + (key === "ArrowUp" ? -1 : 1));
  if (key === "ArrowRight") {
    // Its own reasons come first, then whatever undercuts its link.
    const out = view.querySelector(`[data-sources~="${own}"]`);
    const link = [own, out?.dataset.link].map((k) => view.querySelector(`[data-target="${k}"]`)).find(Boolean);
    return link && nodeOf(endsOf(link)[0]);
  }
  const link = key === "ArrowLeft" && view.querySelector(`[data-sources~="${own}"]`);
  if (!link) return null;
  const undercut = view.querySelector(`[data-link="${link.dataset.target}"]`);
  return nodeOf(undercut ? endsOf(undercut)[0] : link.dataset.target);
}

// ---- Confidence, zoom and printing

const isFilterable = (section) => section.dataset.view !== "Differences" && section.querySelector("[data-score]");

function fade(section) {
  const least = isFilterable(section) ? $("threshold").valueAsNumber : 0;
  for (const scored of all("[data-score]", section)) scored.classList.toggle("below", scored.dataset.score < least);
  section.toggleAttribute("data-threshold", least > 0);
  section.style.setProperty("--threshold", `"${least.toFixed(2)}"`);
}

function filter() {
  fade(view);
  // A large map repeats what lies on its cuts, so keys are counted and not elements.
  const count = (selector, name) => new Set(all(selector, view).map((found) => found.dataset[name])).size;
  const share = (selector, name, noun) =>
    `${count(`${selector}:not(.below)`, name)} of ${counted(count(selector, name), noun)}`;
  const least = $("threshold").valueAsNumber.toFixed(2);
  $("kept").value = `≥ ${least}: ${share(".node", "keys", "proposition")}, ${share(".link", "link", "link")}`;
}

let zoom = 1;

function fittingZoom() {
  const widths = all(".figures svg", view).map((svg) => svg.viewBox.baseVal.width);
  return Math.min((view.querySelector(".map").offsetWidth - 46) / Math.max(...widths, 1), 1);
}

function zoomTo(factor) {
  zoom = Math.min(Math.max(factor, 0.1), 3);
  view.style.setProperty("--zoom", zoom);
}

function fitFrame() {
  const frame = window.frameElement;
  if (!frame || !innerWidth) return;
  frame.style.height = "640px";
  if (documents.length !== 1) return;
  const spare = (pane) => pane.getBoundingClientRect().bottom - pane.lastElementChild.getBoundingClientRect().bottom;
  frame.style.height = `${Math.min(innerHeight - Math.min(...all(".pane", view).map(spare)) + 20, 760)}px`;
}

function labelPrint() {
  const refused = !current && (listed.length > MOST_PRINTED || !listed.length);
  $("print").textContent = current || refused ? "Print" : `Print ${counted(listed.length, "map")}`;
  $("print").disabled = refused;
  $("print").title = refused ? `Search for at most ${MOST_PRINTED} documents to print their maps` : "";
}

async function printMaps() {
  const articles = [];
  for (const doc of current ? [] : listed) articles.push(await articleOf(doc));
  articles.map(chooseView).forEach(fade);
  $("paper").replaceChildren(...articles);
  window.print();
}

// A browser would cut a tall figure anywhere, and one shrunk to a page cannot be read.
function slice(svg) {
  const { width, height } = svg.viewBox.baseVal;
  const room = PAPER.height / Math.min(PAPER.scale, PAPER.width / width);
  if (height <= room * 1.15) return; // A little shrinking is better than a second page.
  const down = (node) => (node === svg ? 0 : (node.transform.baseVal[0]?.matrix.f ?? 0) + down(node.parentNode));
  const boxes = all(".node", svg).map((node) => {
    const top = down(node);
    return [top - 4, top + node.querySelector("rect").height.baseVal.value + 8];
  });
  const crossing = (y) => boxes.filter(([top, bottom]) => top < y && y < bottom);
  const slices = [];
  for (let from = 0; from < height; ) {
    const limit = Math.min(from + room, height);
    const gaps = boxes.map(([, y]) => y).filter((y) => y > from + room / 2 && y <= limit && !crossing(y).length);
    const to = limit < height && gaps.length ? Math.max(...gaps) : limit;
    const copy = svg.cloneNode(true);
    copy.classList.add("slice");
    copy.setAttribute("viewBox", `0 ${from} ${width} ${to - from}`);
    slices.push(copy);
    // Where there is no gap, the boxes that were cut come again, whole.
    from = to < height ? Math.max(Math.min(to, ...crossing(to).map(([top]) => top)), from + room / 2) : height;
  }
  svg.classList.add("sliced");
  svg.after(...slices);
}

function beforePrint() {
  for (const svg of all(".view:not([hidden]) .figures svg:not(.slice, .sliced)")) slice(svg);
}

function afterPrint() {
  $("paper").replaceChildren();
  for (const copy of all(".slice")) copy.remove();
  for (const svg of all(".sliced")) svg.classList.remove("sliced");
}

// ---- Keyboard

async function search() {
  if (current) {
    go(undefined);
    await show(undefined);
  }
  $("search").focus();
}

function moveInIndex(target, by) {
  const row = target.closest("#listing tr");
  const next = $("listing").rows[row ? row.sectionRowIndex + by : 0];
  (next?.querySelector("a") ?? (by < 0 ? $("search") : $("more"))).focus();
}

function press(event) {
  const { key, target } = event;
  // AltGr, which many layouts need for brackets, reports both Ctrl and Alt.
  const chord = event.metaKey || event.ctrlKey !== event.altKey;
  if ((chord && key !== "[" && key !== "]") || event.metaKey || $("keys").open) return;
  const many = documents.length > 1;
  const node = target.closest(".node");
  if (!current && (key === "ArrowDown" || key === "ArrowUp")) moveInIndex(target, key === "ArrowUp" ? -1 : 1);
  else if (target === $("search") && key === "Enter" && listed.length) go(listed[0]);
  else if (target === $("search")) return;
  else if (node && key.startsWith("Arrow")) neighbour(node, key)?.focus();
  else if (node && key === "Enter") nextCopy(node).focus();
  else if (key === "Escape" && view && held.length) hold(null);
  else if (key === "Escape" && current && many) go(undefined);
  else if ((key === "[" || key === "]") && current) step(key === "[" ? -1 : 1);
  else if (key === "/" && many) search();
  else if (key === "?") $("keys").showModal();
  else return;
  event.preventDefault();
}

// ---- Wiring

const reader = $("reader");
reader.onmouseover = reader.onmouseleave = point;
reader.onclick = click;
reader.addEventListener("focusin", (event) => event.target.matches(".node") && hold(event.target));
$("search").oninput = list;
$("more").onclick = listMore;
$("back").onclick = () => go(undefined);
$("previous").onclick = () => step(-1);
$("next").onclick = () => step(1);
$("threshold").oninput = filter;
$("smaller").onclick = () => zoomTo(zoom / 1.2);
$("larger").onclick = () => zoomTo(zoom * 1.2);
$("fit").onclick = () => zoomTo(fittingZoom());
$("print").onclick = printMaps;
$("help").onclick = () => $("keys").showModal();
for (const button of all("#index th button")) button.onclick = () => sortBy(button);
for (const button of all("#views button")) {
  button.onclick = () => {
    showView(button.value);
    fitFrame();
  };
}
document.onkeydown = press;
window.onhashchange = followAddress;
window.onbeforeprint = beforePrint;
window.onafterprint = afterPrint;

$("errors").hidden = !hasGold;
$("tools").hidden = false;
list();
followAddress();
