// Finding documents: by their words, and by the columns of the table that they came from.

const MOST_CHOICES = 500;
const BLANK = " "; // No column's value is this, as they are trimmed.

const fold = (text) => text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "");

// The English words of which this may be a regular form, and itself.
function baseForms(word) {
  const endings = [
    [/ie[sd]$/, "y"],
    [/(ss|[xzo]|[cs]h|us)es$/, "$1"],
    [/([^s])s$/, "$1"],
    [/(ed|ing)$/, ""],
    [/(ed|ing)$/, "e"],
    [/(.)\1(ed|ing)$/, "$1"],
  ];
  return [word, ...endings.map(([ending, base]) => word.replace(ending, base)).filter((base) => base.length > 2)];
}

function inflections(base) {
  if (base.endsWith("e")) return `${base.slice(0, -1)}(e[sd]?|ing)`;
  if (/[^aeiou]y$/.test(base)) return `${base.slice(0, -1)}(y|ie[sd]|ying)`;
  return `${base}(${/([sxzo]|[cs]h)$/.test(base) ? "e?s" : "s"}|${base.at(-1)}?(ed|ing))?`;
}

// A word is found as any part of a word, or as a whole word with another ending.
function patternOf(word) {
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  if (!/^[a-z]{3,}$/.test(word)) return new RegExp(literal);
  return new RegExp(`${literal}|\\b(${[...new Set(baseForms(word))].map(inflections).join("|")})\\b`);
}

const queryPatterns = () => fold($("search").value).split(/\s+/).filter(Boolean).map(patternOf);

function excerpt(doc, pattern) {
  const words = pattern ? doc.text.split(" ") : [];
  const at = words.findIndex((word) => pattern.test(fold(word)));
  if (at < 0) return "";
  const before = words.slice(Math.max(at - 7, 0), at).join(" ");
  const after = words.slice(at + 1, at + 9).join(" ");
  return element("small", {}, `… ${before} `, element("mark", {}, words[at].slice(0, 120)), ` ${after} …`);
}

const facets = [];

// `parameter` is the menu's name in the address.
function addFacet(parameter, label, valueOf, values) {
  const options = values.map((value) => new Option(value, value));
  const menu = element("select", { name: parameter, onchange: list }, new Option("all", ""), ...options);
  $("facets").append(element("label", {}, element("span", {}, label), menu));
  facets.push({ menu, valueOf });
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
function matching() {
  const patterns = queryPatterns();
  const found = documents.filter((doc) =>
    patterns.every((pattern) => pattern.test((doc.folded ??= fold([doc.name, doc.text, ...doc.facts.values()].join(" "))))),
  );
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
