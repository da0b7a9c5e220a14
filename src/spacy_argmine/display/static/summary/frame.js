// The heading, tabs and filters around a view, and following the address.

const VIEWS = new Map([
  ["points", pointsView],
  ["groups", groupsView],
  ["campaigns", campaignsView],
  ["report", reportView],
  ...Object.keys(PILES).map((name) => [name, () => pileView(name)]),
]);
const viewName = () => (VIEWS.has(state.get("view")) ? state.get("view") : "points");
const isShown = (element) => Boolean(element?.offsetParent);

function drawCoverage(sizes) {
  const meanings = { matched: `make a key point (${percent(sizes.matched, answers)} of ${counted(answers, "answer")})`, unmatched: "unmatched", filler: "filler" };
  const piles = Object.entries(sizes).filter(([, size]) => size);
  const key = ([pile, size]) => h("li", { class: pile }, h("a", { href: place({ view: pile }) }, pile !== "filler" && "~", figures(size)), ` ${meanings[pile]}`);
  const done = points.filter((point) => point.check).length;
  const progress = h("li", { id: "progress", class: done && "good" }, done ? `✓ ${done} of ${counted(points.length, "point")} checked` : "No count is checked");
  $("coverage").replaceChildren(
    h("div", { class: "stack" }, piles.map(([pile, size]) => h("i", { class: pile, style: `flex:${size}` }))),
    h("ul", { class: "legend" }, piles.map(key), progress),
  );
}

function drawTabs(sizes) {
  const tabs = [
    ["points", "Key points", points.length],
    columns.length > 0 && ["groups", "Compare groups"],
    summary.campaigns.length > 0 && ["campaigns", "Campaigns", summary.campaigns.length],
    ["unmatched", "Unmatched", sizes.unmatched],
    ["filler", "Filler", sizes.filler],
    ["comments", "All comments", kept.size],
    ["report", "Report"],
  ];
  const tab = ([name, title, count]) => {
    const href = place({ view: name !== "points" && name });
    return h("a", { href, "aria-current": name === viewName() && "page" }, title, count !== undefined && h("small", {}, figures(count)));
  };
  $("tabs").replaceChildren(...tabs.filter(Boolean).map(tab));
  $("tabs").scrollLeft = ($("tabs").querySelector("[aria-current]")?.offsetLeft ?? 0) - 100;
}

function drawFilters() {
  for (const field of $("filters").elements) {
    if (field.type === "checkbox") field.checked = state.has(field.name);
    else field.value = state.get(field.name) ?? "";
    if (field.name === "side") field.parentElement.hidden = !hasSides();
  }
  const total = () => h("a", { href: place({ view: "comments", side: null }) }, totalFound(among([...found]).length, kept.size, "comment"));
  const active = [
    ...chosenGroups().map(([column, value]) => `${column}: ${value}`),
    state.has("side") && hasSides() && `side: ${state.get("side")}`,
    state.has("once") && "each campaign counted once",
    search.active && [`search: ${state.get("q").trim()}, in `, total()],
  ].filter(Boolean);
  const clear = h("a", { class: "clear", href: address(Object.fromEntries(FILTERS.map((key) => [key, null]))) }, "Clear");
  $("status").replaceChildren(...(active.length ? [h("span", {}, "Showing ", active.map((part, i) => [i > 0 && " · ", part])), clear] : []));
}

function render() {
  const before = $("detail");
  const scrolled = before?.scrollTop;
  const sizes = { matched: 0, unmatched: 0, filler: 0 };
  for (const comment of kept) sizes[comment.pile] += 1;
  drawCoverage(sizes);
  drawTabs(sizes);
  drawFilters();
  const name = printing && viewName() === "points" && !chosenItem() ? "report" : viewName();
  document.body.dataset.view = name;
  $("view").replaceChildren(h("div", {}, VIEWS.get(name)()));
  if (before && before.dataset.id === $("detail")?.dataset.id) $("detail").scrollTop = scrolled;
}

const rowOf = (id) => all("#points .row").find((row) => row.dataset.id === id);

// Drawing replaces the links, so the focus is put where the reader is.
function navigate() {
  const previous = state;
  const focused = document.activeElement;
  const region = focused.closest("#tabs, #points")?.id;
  readChoices();
  const opensComment = previous?.get("comment") !== state.get("comment");
  if (previous && opensComment && address({ comment: null }) === addressWith({ comment: null }, previous)) return showComment();
  render();
  showComment();
  if (!previous || state.has("comment") || (focused.isConnected && isShown(focused))) return;
  const target = [
    region && $(region)?.querySelector("[aria-current]"),
    state.has("only") && $("quotes"),
    state.has("point") && $("point-title"),
    rowOf(previous.get("point")),
    $("tabs").querySelector("[aria-current]"),
  ].find(isShown);
  target?.focus();
  if (target?.id === "quotes") target.scrollIntoView({ block: "center" });
}

function go(where, how = "push") {
  writeAddress(where, how);
  navigate();
}

function buildFilters() {
  const set = (changes) => go(address(changes), "replace");
  const menu = (name, label, values) => {
    const change = ({ target }) => set({ [name]: target.value });
    return h("label", {}, label, h("select", { name, change }, new Option("All", ""), values.map((value) => new Option(value, value))));
  };
  const change = ({ target }) => set({ once: target.checked && 1 });
  const fields = [
    ...columns.map((column) => menu(groupKey(column), column, summary.groups[column].map((group) => group.value))),
    summary.topic && menu("side", "side", ["for", "against", "neither"]),
    summary.campaigns.length > 0 && h("label", {}, h("input", { type: "checkbox", name: "once", change }), "Count each campaign once"),
  ];
  $("filters").append(...fields.filter(Boolean));
  $("filters").addEventListener("submit", (event) => event.preventDefault());
  $("search").addEventListener("input", ({ target }) => set({ q: target.value, point: null, only: null, that: null }));
}

function start() {
  index();
  buildFilters();
  $("print").addEventListener("click", () => print());
  addEventListener("keydown", onKey);
  addEventListener("hashchange", navigate);
  redrawForPaper(render);
  navigate();
}
