// What every view is made of: counts, bars, lists that unfold, and comments.

const PAGE = 40;
const EXCERPT = 320;
const lengths = new Map(); // How far each list has been unfolded.
// The live page fills these in with its controls.
const tools = { item: () => null, match: () => null, key: () => false };

const note = (...text) => h("p", { class: "note" }, text);
const nothing = (text) => h("p", { class: "empty" }, text);
const wording = (text) => h("span", { class: "wording" }, search.marked(text));
const sideOf = (point) => point.side && h("span", { class: `side ${point.side}` }, point.side);
const largest = (sizes) => sizes.reduce((a, b) => Math.max(a, b), 0) || 1;
const heading = (title, hint) => h("h3", {}, title, hint && h("small", {}, hint));
const itemLink = (item) => h("a", { href: place({ point: item.id }) }, wording(item.text));

function percent(part, whole) {
  const share = whole ? (100 * part) / whole : 0;
  // A decimal would only feign precision where one comment is a large part of a per cent.
  const decimals = whole > 200 && share > 0 && share < 0.95 ? 1 : 0;
  return share > 0 && share < 0.05 ? "<0.1%" : `${share.toFixed(decimals)}%`;
}

// A bare 5 would be read as a count.
function groupName(column, value) {
  if (/\p{L}.|.\p{L}|\P{ASCII}/u.test(value)) return value;
  return `${column.length <= 20 ? column : "group"} ${value}`;
}

const interval = (check) => `${figures(check.low)} to ${figures(check.high)}`;
const checkedOn = (check) => `checked on ${figures(check.checked)}`;

function countInWords({ count, check }) {
  const share = `${percent(count, answers)} of ${counted(answers, "answer")}`;
  if (!check) return [h("b", {}, `About ${counted(count, "comment")}`), `, about ${share}`];
  return [h("b", {}, counted(count, "comment")), ` (${interval(check)}), ${share}`];
}

// A list that shows its first entries, and a button for more.
function unfolding(name, className, entries, draw, first = PAGE, noun = "") {
  const length = printing ? Infinity : Math.max(lengths.get(name) ?? 0, first);
  const more = () => {
    lengths.set(name, length + 2 * PAGE);
    render();
    all("[data-list]").find((list) => list.dataset.list === name).children[length].querySelector("a").focus();
  };
  const left = entries.length - length;
  return [
    h("ol", { class: className, "data-list": name }, entries.slice(0, length).map((entry) => h("li", {}, draw(entry)))),
    left > 0 && h("button", { class: "more", click: more }, noun ? counted(left, `more ${noun}`) : `${figures(left)} more`),
  ];
}

// `scale` turns a count into a part of the bar. `tick` marks another count on it.
function barRow({ href, current, id, kind, rank, label, count, check, share, scale, copies = 0, tick, remarks = [] }) {
  const width = (n) => `${Math.min(100 * n * scale, 100)}%`;
  const piece = (n, name) => n > 0 && h("i", { class: name, style: `width:${width(n)}` });
  const shown = remarks.filter(Boolean);
  return h(
    "a",
    { class: `row ${kind ?? ""} ${check ? "checked" : ""}`, href, "data-id": id, "aria-current": current && "true" },
    h("span", { class: "rank" }, rank),
    h("span", {}, label),
    h("span", { class: "figure" }, h("b", {}, !check && "~", figures(count)), " ", share && h("small", {}, share)),
    h(
      "span",
      { class: "bar" },
      piece(count - copies),
      piece(copies, "copies"),
      check && h("span", { class: "whisker", style: `left:${width(check.low)};width:${width(check.high - check.low)}` }),
      tick !== undefined && h("span", { class: "tick", style: `left:${width(tick)}` }),
    ),
    shown.length > 0 && h("span", { class: "note" }, shown.map((remark, i) => [i > 0 && " · ", remark])),
  );
}

// Offsets count code points, which JavaScript's strings do not.
function inUnits(text, spans) {
  const letters = /[\ud800-\udbff]/.test(text) && Array.from(text);
  const at = (offset) => (letters ? letters.slice(0, offset).join("").length : offset);
  return spans.map(({ start, end, kind }) => ({ start: at(start), end: at(end), kind })).sort((a, b) => a.start - b.start);
}

// A text with its spans marked. Past `limit`, only the words around what matters are shown.
function marked(text, quotes, limit = Infinity) {
  if (!text.trim()) return h("span", { class: "said" }, h("small", {}, "(empty)"));
  const spans = inUnits(text, quotes);
  let [at, stop] = [0, text.length];
  if (text.length > limit) {
    const [start, end] = search.ranges(text)[0] ?? (spans.length ? [spans[0].start, spans[0].end] : [0, limit / 2]);
    [at, stop] = widened(text, [start, end], Math.max((limit - end + start) >> 1, 30));
  }
  const upTo = (end) => search.marked(text.slice(at, (at = Math.min(Math.max(at, end), stop))));
  const parts = [at > 0 && "… "];
  for (const { start, end, kind } of spans) {
    if (end > at && start < stop) parts.push(upTo(start), h("mark", { class: kind }, upTo(end)));
  }
  return h("span", { class: "said" }, parts, upTo(stop), stop < text.length && " …");
}

const factsOf = (comment) =>
  [
    `#${comment.id}`,
    ...columns.map((column) => valuesOf(comment, column).map((value) => groupName(column, value)).join(", ")),
    comment.campaign && `campaign ${comment.campaign.number}`,
    comment.note,
  ].filter(Boolean);

function commentLink({ comment, spans = [], point }, limit = printing ? Infinity : EXCERPT) {
  const confirmed = point?.verdicts.some(({ document, makes }) => makes && document === comment.id);
  const facts = h("small", {}, factsOf(comment).join(" · "), confirmed && [" · ", h("span", { class: "good" }, "✓ confirmed")]);
  const attributes = { href: address({ comment: comment.id }), "data-comment": comment.id, "data-point": point?.id };
  return h("a", attributes, marked(comment.text, spans, limit), facts);
}

const entryOf = (quote, kind) => ({ comment: commentOf(quote), spans: [{ ...quote, kind }] });

// The entries that bring a new text or campaign, and the others: copies must not crowd out voices.
function varied(entries) {
  const seen = new Set();
  const firsts = new Set(entries.filter(({ comment }) => seen.size < seen.add(comment.campaign ?? comment.text).size));
  return [[...firsts], entries.filter((entry) => !firsts.has(entry))];
}

function commentList(name, entries, first) {
  const draw = (entry) => [commentLink(entry), tools.match(entry.comment, entry.point)];
  return entries.length ? unfolding(name, "comments", entries, draw, first) : nothing("No comments here.");
}
