// What the address chooses. It names things by id or by text, never by a rank that a recount moves.

let state, search, kept, answers, found;
const groupKey = (column) => `by.${column}`;
const FILTERS = ["q", "side", "once", ...columns.map(groupKey)];

const address = (changes) => addressWith(changes, state);
// The address of another place, under the same filters.
const place = (changes) => addressWith(changes, [...state].filter(([key]) => FILTERS.includes(key)));
const chosenItem = () => items.get(state.get("point"));
const chosenGroups = () => columns.filter((c) => state.has(groupKey(c))).map((c) => [c, state.get(groupKey(c))]);
const otherGroups = (column) => chosenGroups().filter(([other]) => other !== column);

function readChoices() {
  const before = state?.get("q");
  state = readAddress();
  if (!found || before !== state.get("q")) {
    search = searchFor(state.get("q") ?? "");
    found = new Set(everyone.filter((c) => search.finds(c.text, c.id)));
  }
  kept = population(chosenGroups());
  answers = [...kept].filter(isAnswer).length;
}

// The comments in these groups; of a campaign only the first, if campaigns count once.
function population(groups) {
  const seen = new Set();
  const repeats = (c) => c.campaign && seen.size === seen.add(c.campaign).size;
  const members = everyone.filter((c) => groups.every(([column, value]) => valuesOf(c, column).includes(value)));
  return new Set(state.has("once") ? members.filter((c) => !repeats(c)) : members);
}

const among = (members, group = kept) => members.filter((comment) => group.has(comment));
const keptQuotes = (quotes) => quotes.filter((quote) => kept.has(commentOf(quote)));

// The answers outside the chosen groups, or null if none is chosen.
function theRest() {
  if (!chosenGroups().length) return null;
  const inside = (c) => chosenGroups().every(([column, value]) => valuesOf(c, column).includes(value));
  return new Set([...population([])].filter((c) => isAnswer(c) && !inside(c)));
}

// A check speaks of all comments, so under a filter the count is that of the listed matches.
function countOf(item) {
  const listed = among(item.members).length;
  if (kept.size < everyone.length) return { count: listed };
  if (item.check || !isTheme(item)) return { check: item.check, count: item.check?.estimate ?? listed };
  // A theme that is partly checked follows the corrections of its points.
  const counts = item.points.map((point) => countOf(point).count);
  const corrected = counts.reduce((sum, count, i) => sum + count - item.points[i].members.length, listed);
  return { count: Math.min(Math.max(corrected, ...counts), answers) };
}

const isOnSide = (point) => !state.has("side") || point.side === state.get("side");
const isNamed = (item) => search.finds([item.text, ...(item.wordings ?? [])].join(" "));
const isSought = (item) => isNamed(item) || item.members.some((c) => kept.has(c) && found.has(c));
const isListed = (point) => isOnSide(point) && (isSought(point) || (point.theme && isNamed(point.theme)));

// The themes with their points, largest first. Search and side hide points, and change no count.
function ranking() {
  const ranked = (list) => list.map((item) => ({ item, ...countOf(item) })).sort((a, b) => b.count - a.count);
  const isCatchAll = ({ item }) => item.text === "Other points";
  return ranked(themes)
    .sort((a, b) => isCatchAll(a) - isCatchAll(b))
    .map((entry, i) => ({ ...entry, rank: i + 1, under: ranked(entry.item.points?.filter(isListed) ?? []) }))
    .filter(({ item, under }) => (isTheme(item) ? under.length : isListed(item)));
}

const flattened = (entries) => entries.flatMap((entry) => [entry, ...entry.under]);
