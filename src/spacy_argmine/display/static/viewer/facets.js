// Finding documents: by their words, and by the columns of the table that they came from.

const MOST_CHOICES = 500;
const BLANK = " "; // No column's value is this, as they are trimmed.

const facets = [];

// `parameter` is the menu's name in the address.
function addFacet(parameter, label, valueOf, values) {
  const options = values.map((value) => new Option(value, value));
  const menu = h("select", { name: parameter, change: list }, new Option("all", ""), ...options);
  $("facets").append(h("label", {}, h("span", {}, label), menu));
  facets.push({ label, menu, valueOf });
}

// A column gets a menu if its values are short and recur.
function addColumnFacets() {
  for (const name of new Set(documents.flatMap((doc) => [...doc.facts.keys()]))) {
    const valueOf = (doc) => doc.facts.get(name) ?? BLANK;
    const values = [...new Set(documents.map(valueOf))];
    const most = Math.min(Math.max(documents.length / 2, 20), MOST_CHOICES);
    if (values.length > 1 && values.length <= most && values.every((value) => value.length <= 120)) {
      addFacet(`by.${name}`, name, valueOf, values.sort(byName));
    }
  }
}

const passes = (doc, { menu, valueOf }) => !menu.value || valueOf(doc) === menu.value;

// The documents that fit the search and the menus. Each menu counts what its choices would leave.
function matching(search) {
  const found = documents.filter((doc) => search.finds((doc.searched ??= [doc.text, ...doc.facts.values()].join(" · ")), doc.name));
  const chosen = facets.filter(({ menu }) => menu.value);
  for (const facet of facets) {
    const counts = new Map();
    for (const doc of found) {
      if (!chosen.every((other) => other === facet || passes(doc, other))) continue;
      counts.set(facet.valueOf(doc), (counts.get(facet.valueOf(doc)) ?? 0) + 1);
    }
    for (const option of [...facet.menu.options].slice(1)) {
      option.text = `${option.value === BLANK ? "blank" : option.value} (${figures(counts.get(option.value) ?? 0)})`;
    }
    facet.menu.classList.toggle("chosen", chosen.includes(facet));
  }
  return found.filter((doc) => chosen.every((facet) => passes(doc, facet)));
}
