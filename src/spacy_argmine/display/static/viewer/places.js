// The viewer's part of the address: the open document, and the choices made in it and in the index.

const FIRST_VIEW = hasGold ? "Differences" : "Map";

const listChoices = () => ({
  q: $("search").value,
  sort: order,
  ...Object.fromEntries(facets.map(({ menu }) => [menu.name, menu.value])),
});

const addressOf = (doc) =>
  addressWith({
    doc: doc?.address,
    view: viewName !== FIRST_VIEW && viewName,
    at: doc === current && held && keyOf(held),
    min: $("threshold").valueAsNumber,
    ...listChoices(),
  });

const remember = () => writeAddressSoon(addressOf(current));

function go(doc) {
  writeAddress(addressOf(current));
  writeAddress(addressOf(doc), "push");
  return show(doc);
}

async function followAddress() {
  const asked = readAddress();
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
