// The address holds all that a reader has chosen, so a link or a reload brings it back.

const framed = window.self !== window.top; // A notebook's address is not ours to change.
const FIRST_VIEW = hasGold ? "Differences" : "Map";
let remembering;

const listChoices = () => ({
  q: $("search").value,
  sort: order,
  ...Object.fromEntries(facets.map(({ menu }) => [menu.name, menu.value])),
});

function addressOf(doc) {
  const choices = {
    doc: doc?.address,
    view: viewName !== FIRST_VIEW && viewName,
    at: doc === current && held && keyOf(held),
    min: $("threshold").valueAsNumber,
    ...listChoices(),
  };
  return `#${new URLSearchParams(Object.entries(choices).filter(([, value]) => value))}`;
}

// Browsers limit how often the address may change, and a slider would pass that limit.
function remember() {
  clearTimeout(remembering);
  if (!framed) remembering = setTimeout(() => history.replaceState(null, "", addressOf(current)), 100);
}

function go(doc) {
  if (!framed) {
    history.replaceState(null, "", addressOf(current));
    history.pushState(null, "", addressOf(doc));
  }
  return show(doc);
}

async function followAddress() {
  const asked = new URLSearchParams(framed ? "" : location.hash.slice(1));
  const before = JSON.stringify(listChoices());
  $("search").value = asked.get("q") ?? "";
  order = asked.get("sort") ?? "";
  for (const { menu } of facets) {
    menu.value = asked.get(menu.name) ?? "";
    menu.selectedIndex = Math.max(menu.selectedIndex, 0);
  }
  if (listed === documents || JSON.stringify(listChoices()) !== before) list();
  $("threshold").value = Number(asked.get("min")) || 0;
  viewName = hasGold && ["Predicted", "Gold"].includes(asked.get("view")) ? asked.get("view") : FIRST_VIEW;
  const named = documents.find((doc) => doc.address === asked.get("doc"));
  const numbered = documents[location.hash.slice(1) - 1]; // As in map.html#12.
  await show(documents.length === 1 ? documents[0] : (named ?? numbered));
  if (asked.has("doc") && !current) explain(`No document is called “${asked.get("doc")}”.`);
  if (view && /^L?\d+$/.test(asked.get("at"))) hold(partOf(asked.get("at")));
}

function start() {
  addColumnFacets();
  $("tools").hidden = false;
  window.onhashchange = followAddress;
  return followAddress();
}
