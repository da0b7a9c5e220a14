// Pointing at a proposition or link, holding it, and moving on from it.

let held = null; // A box or link. It stays lit wherever the pointer goes.
let heldBounds = null; // Its place in the text, which outlasts a view that lacks it.
let lastPlace = null; // Where in the text the keys go on from, once nothing is held.
let cameFrom = null; // The key of the proposition whose reasons the arrow keys are going through.

const keyOf = (part) => part.dataset.link ?? part.dataset.keys.split(" ")[0];
const sourcesOf = (link) => link.dataset.sources.split(" ");
const boundsOf = (node) => node?.dataset.bounds?.split(" ").map(Number);
const nodes = () => all(".node", view).sort((a, b) => keyOf(a) - keyOf(b));
const copiesOf = (key) => all(`.node[data-keys="${key}"], .link[data-link="${key}"]`, view);

// A box on a cut stands in several parts of the map. Stay in the held one's part, if possible.
function partOf(key) {
  const copies = copiesOf(key);
  return copies.find((copy) => copy.closest("svg") === held?.closest("svg")) ?? copies[0];
}

function nextCopy(node) {
  const copies = copiesOf(keyOf(node));
  return copies[(copies.indexOf(node) + 1) % copies.length];
}

function nodeWithin([start, end]) {
  const likeness = (node) => {
    const [from, to] = boundsOf(node) ?? [0, 0];
    return (Math.min(end, to) - Math.max(start, from)) / (Math.max(end, to) - Math.min(start, from));
  };
  return nodes().reduce((best, node) => (likeness(node) > (best ? likeness(best) : 0) ? node : best), null);
}

// Give a class to a proposition and its links, or to a link and its ends, and to nothing else.
function paint(name, target) {
  for (const painted of all(`.${name}`, view)) painted.classList.remove(name);
  if (!target) return;
  const key = keyOf(target);
  const selectors = target.matches(".link")
    ? [`[data-link="${key}"]`, ...[...sourcesOf(target), target.dataset.target].map((end) => `[data-keys~="${end}"]`)]
    : [`[data-keys~="${key}"]`, `[data-sources~="${key}"]`, `[data-target="${key}"]`];
  for (const found of all(selectors.join(), view)) found.classList.add(name);
}

// Scroll its pane alone: scrollIntoView would move a notebook too.
function bringIn(target, pane = target?.closest?.(".pane, .outline ol")) {
  if (!target) return;
  const [inner, outer] = [target.getBoundingClientRect(), pane.getBoundingClientRect()];
  const shift = (start, end) =>
    inner[start] < outer[start] || inner[end] > outer[end]
      ? (inner[start] + inner[end] - outer[start] - outer[end]) / 2
      : 0;
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
  pane.scrollBy({ top: shift("top", "bottom"), left: shift("left", "right"), behavior });
}

// Bring a box or link into sight in each pane, but for one that holds `origin` or lies in it.
function reveal(part, origin) {
  const key = part.matches(".link") ? sourcesOf(part)[0] : keyOf(part);
  const twins = [".text", ".outline"].map((pane) => view.querySelector(`${pane} [data-keys~="${key}"]`));
  for (const twin of [part.matches(".link") ? part.querySelector("rect") : part, ...twins]) {
    const pane = twin?.closest(".pane, .outline");
    if (pane && !pane.contains(origin ?? null) && !origin?.contains(pane)) bringIn(twin);
  }
}

const targetOf = (event) => event.target.closest("[data-keys], .link");
const inMap = (target) => (target.matches(".node, .link") ? target : partOf(keyOf(target)));

function point(event) {
  if (view) paint(held ? "near" : "lit", event.type === "mouseover" && targetOf(event));
}

function hold(target, origin) {
  held?.classList.remove("held");
  held = target ? inMap(target) : null;
  heldBounds = boundsOf(held);
  lastPlace = heldBounds ?? lastPlace;
  paint("near", null);
  paint("lit", held);
  if (held) {
    for (const other of all('.map [tabindex="0"]', view)) other.tabIndex = -1;
    held.classList.add("held");
    held.tabIndex = 0;
    held.focus({ preventScroll: true });
    reveal(held, origin);
  }
  remember();
  emit("held");
}

function click(event) {
  const target = targetOf(event);
  if (event.target.closest(".also")) hold(nextCopy(target));
  else if (event.target.matches(".jumps button")) stepInOutline(Number(event.target.value));
  else if (event.target.closest("summary") || !getSelection().isCollapsed) return;
  else hold(target, target);
}

// Each proposition with the ones that it argues about. An undercut argues about its link's source.
function parents() {
  const links = new Map(all(".link", view).map((link) => [keyOf(link), link]));
  const found = new Map(nodes().map((node) => [keyOf(node), []]));
  for (const link of links.values()) {
    const aim = links.get(link.dataset.target);
    const parent = aim ? sourcesOf(aim)[0] : link.dataset.target;
    if (found.has(parent)) for (const source of sourcesOf(link)) found.get(source)?.push(parent);
  }
  return found;
}

// `direction` is "parent", "child", or -1 or 1 for a sibling. Conclusions are each other's siblings.
function walk(direction) {
  const above = parents();
  const childrenOf = (parent) =>
    [...above].filter(([, its]) => (parent ? its.includes(parent) : !its.length)).map(([key]) => key);
  const own = keyOf(held);
  const parent = above.get(own)?.includes(cameFrom) ? cameFrom : above.get(own)?.[0];
  let key;
  if (held.matches(".link")) key = direction === "parent" ? held.dataset.target : sourcesOf(held)[0];
  else if (direction === "parent") key = parent;
  else if (direction === "child") key = childrenOf((cameFrom = own))[0];
  else key = childrenOf(parent)[childrenOf(parent).indexOf(own) + direction];
  if (key) hold(partOf(key));
}

function stepInText(by) {
  const from = held && Number(held.matches(".link") ? sourcesOf(held)[0] : keyOf(held));
  const beyond = nodes().filter((node) => !lastPlace || by * (boundsOf(node)?.[0] - lastPlace[0]) >= 0);
  const node = from ? partOf(from + by) : beyond.at(by > 0 ? 0 : -1);
  if (node) hold(node);
}

function stepInOutline(by) {
  const keys = all(".outline li", view).map(keyOf);
  const own = held && keyOf(held);
  const nearest = by > 0 ? keys.find((key) => +key > own) : keys.findLast((key) => +key < own);
  const key = keys.includes(own) ? keys.at((keys.indexOf(own) + by) % keys.length) : (nearest ?? keys.at(by > 0 ? 0 : -1));
  if (key) hold(copiesOf(key)[0]);
}

$("reader").onmouseover = $("reader").onmouseleave = point;
$("reader").onclick = click;
// Coming back to the window focuses a box again, which must not take hold of it again.
let leftOn = null;
addEventListener("blur", () => (leftOn = document.activeElement));
$("reader").addEventListener("focusin", ({ target }) => {
  if (target !== held && target !== leftOn && target.matches(".node:focus-visible")) hold(target);
  leftOn = null;
});
