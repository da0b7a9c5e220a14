// The open document: its views, the confidence slider and the zoom.

const SMALLEST_FIT = 0.75; // Any smaller is hard to read, so the map scrolls instead.
const TWO_BOXES = 580; // The width of a claim with its reason, which even a phone shows whole.
const TITLE = document.title;

let current;
let view = null;
let viewName = FIRST_VIEW;
let zoom = 1;
let outlineIsOpen = innerWidth > 700;

async function show(doc) {
  const left = current;
  current = doc;
  clearTimeout(replacing);
  const article = doc && (await articleOf(doc));
  if (doc !== current) return; // Another was opened meanwhile.
  if (doc && !article) {
    current = left; // It could not be fetched, and `articleOf` has said so.
    return remember();
  }
  const wasInside = document.activeElement.closest("main, #finder");
  held = heldBounds = lastPlace = view = null;
  $("reader").replaceChildren(article ?? "");
  $("index").hidden = $("finder").hidden = Boolean(doc);
  $("reader").hidden = $("zoom").hidden = $("filter").hidden = !doc;
  $("steps").hidden = !doc || documents.length === 1;
  $("views").hidden = !doc || !hasGold;
  document.title = doc ? `${doc.name} – ${TITLE}` : TITLE;
  labelPrint();
  if (doc) {
    const at = listed.indexOf(doc);
    $("place").value = at < 0 ? "" : `${figures(at + 1)} of ${figures(listed.length)}`;
    $("previous").disabled = at <= 0;
    $("next").disabled = at === listed.length - 1;
    showView(viewName);
    if (wasInside) view.querySelector(".text").focus({ focusVisible: false });
  }
  emit("shown");
  if (left && !doc) focusRow(listed.indexOf(left));
  remember();
  fitFrame();
}

function step(by) {
  const doc = listed[listed.indexOf(current) + by];
  return doc && go(doc);
}

function chooseView(article) {
  for (const section of all(".view", article)) section.hidden = section.dataset.view !== viewName;
  return article.querySelector(".view:not([hidden])");
}

function showView(name) {
  const bounds = heldBounds;
  if (view) hold(null);
  viewName = name;
  view = chooseView($("reader"));
  for (const button of all("#views button")) button.setAttribute("aria-pressed", button.value === name);
  for (const part of all(".node, .link", view)) part.tabIndex = -1;
  nodes()[0]?.setAttribute("tabindex", 0);
  const outline = view.querySelector(".outline details");
  Object.assign(outline, { open: outlineIsOpen, ontoggle: () => (outlineIsOpen = outline.open) });
  $("filter").hidden = !isFilterable(view);
  filter();
  zoomTo(firstZoom());
  // Each view has its own numbers, so the selection is found again by its place in the text.
  if (bounds) hold(nodeWithin(bounds));
  heldBounds = bounds;
}

const isFilterable = (section) => section.dataset.view !== "Differences" && section.querySelector("[data-score]");

function fade(section) {
  const least = isFilterable(section) ? $("threshold").valueAsNumber : 0;
  for (const scored of all("[data-score]", section)) scored.classList.toggle("below", scored.dataset.score < least);
  if (least > 0 || section.hasAttribute("data-threshold")) followSlider(section);
  section.toggleAttribute("data-threshold", least > 0);
  section.style.setProperty("--threshold", `"${least.toFixed(2)}"`);
}

function filter() {
  fade(view);
  // A large map repeats what lies on its cuts, so keys are counted and not elements.
  const count = (selector) => new Set(all(selector, view).map(keyOf)).size;
  const share = (selector, noun) => `${count(`${selector}:not(.below)`)} of ${counted(count(selector), noun)}`;
  const least = $("threshold").valueAsNumber.toFixed(2);
  $("kept").value = `≥ ${least}: ${share(".node", "proposition")}, ${share(".link", "link")}`;
  remember();
}

function zoomToFit(width) {
  const map = view.querySelector(".map");
  const scrollbar = innerWidth > 700 ? 18 : 4;
  return Math.min((map.offsetWidth - 2 * parseFloat(getComputedStyle(map).paddingLeft) - scrollbar) / width, 1);
}

const fittingZoom = () => zoomToFit(Math.max(...all(".figures svg", view).map((svg) => svg.viewBox.baseVal.width), 1));
const firstZoom = () => Math.max(fittingZoom(), Math.min(SMALLEST_FIT, zoomToFit(TWO_BOXES)));

function zoomTo(factor) {
  zoom = Math.min(Math.max(factor, 0.1), 3);
  view.style.setProperty("--zoom", zoom);
}

// In a notebook, one document takes no more height than it needs.
function fitFrame() {
  const frame = window.frameElement;
  if (!frame || !innerWidth) return;
  frame.style.height = "640px";
  if (documents.length !== 1) return;
  const spare = (pane) => pane.getBoundingClientRect().bottom - pane.lastElementChild.getBoundingClientRect().bottom;
  frame.style.height = `${Math.min(innerHeight - Math.min(...all(".pane", view).map(spare)) + 20, 760)}px`;
}

$("back").onclick = () => go(undefined);
$("previous").onclick = () => step(-1);
$("next").onclick = () => step(1);
$("threshold").oninput = filter;
$("smaller").onclick = () => zoomTo(zoom / 1.2);
$("larger").onclick = () => zoomTo(zoom * 1.2);
$("fit").onclick = () => zoomTo(fittingZoom());
for (const button of all("#views button")) {
  button.onclick = () => {
    showView(button.value);
    fitFrame();
  };
}
