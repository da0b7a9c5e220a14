"use strict";
// The address holds the whole view, and every control is a link or a field that changes it.
// Users' text only ever enters the page as text nodes.

const $ = (id) => document.getElementById(id);
const summary = JSON.parse($("summary").textContent);
const points = summary.key_points;
const columns = Object.keys(summary.groups);
const PAGE = 40;
const EXCERPT = 320;

// The data, indexed

const comments = new Map(summary.documents.map((d) => [d.id, { ...d, makes: [] }]));
const all = [...comments.values()];
points.forEach((point, index) => {
  point.number = index + 1;
  for (const quote of point.quotes) comments.get(quote.document).makes.push({ point, quote });
});
for (const comment of all) comment.pile = "matched";
for (const pile of ["unmatched", "filler"]) {
  for (const id of summary[pile]) comments.get(id).pile = pile;
}
summary.campaigns.forEach((campaign, index) => {
  for (const id of campaign.documents) comments.get(id).campaign = index + 1;
});

// The address

let state, kept, answers, terms;
const lengths = new Map(); // How far each list has been unfolded.
const groupKey = (column) => `by.${column}`;
const FILTERS = ["q", "side", "once", ...columns.map(groupKey)];

function address(changes, from = state) {
  const next = new URLSearchParams(from);
  for (const [key, value] of Object.entries(changes)) {
    if (value === null || value === "") next.delete(key);
    else next.set(key, value);
  }
  return `#${next}`;
}

/** The address of another place, under the same filters. */
const place = (changes) => address(changes, [...state].filter(([key]) => FILTERS.includes(key)));

function readAddress() {
  state = new URLSearchParams(location.hash.slice(1));
  terms = fold(state.get("q") ?? "").split(/\s+/).filter(Boolean);
  kept = population(chosenGroups());
  answers = [...kept].filter(isAnswer).length;
}

const chosenGroups = () =>
  columns.filter((c) => state.has(groupKey(c))).map((c) => [c, state.get(groupKey(c))]);

/** The comments in these groups; of a campaign only the first, if campaigns count once. */
function population(groups) {
  const seen = new Set();
  const repeats = (c) => c.campaign && seen.size === seen.add(c.campaign).size;
  const members = all.filter((c) => groups.every(([column, value]) => c.groups[column] === value));
  return new Set(state.has("once") ? members.filter((c) => !repeats(c)) : members);
}

const isAnswer = (comment) => comment.pile !== "filler";
const commentOf = (quote) => comments.get(quote.document);
const counted = (item, among = kept) => item.quotes.filter((q) => among.has(commentOf(q)));
const copiesAmong = (quotes) => (state.has("once") ? 0 : quotes.filter((q) => commentOf(q).campaign).length);
const fold = (text) => text.toLowerCase().replaceAll("’", "'");
const hasTerms = (text) => terms.every((term) => text.includes(term));
const isFound = (c) => !terms.length || hasTerms((c.folded ??= fold(`${c.text} ${c.id}`)));
const namesTerms = (point) => hasTerms(fold([point.text, ...point.wordings].join(" ")));

/** The points that pass the filters, largest first. A search hides points, and changes no count. */
function ranking() {
  return points
    .filter((point) => !state.has("side") || point.side === state.get("side"))
    .map((point) => ({ point, quotes: counted(point) }))
    .filter(({ point, quotes }) => quotes.length || !point.count)
    .sort((a, b) => b.quotes.length - a.quotes.length)
    .map((entry, index) => ({ ...entry, rank: index + 1 }))
    .filter(({ point, quotes }) => namesTerms(point) || quotes.map(commentOf).some(isFound));
}

// Small parts

function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value || value === 0) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const number = (n) => n.toLocaleString("en");
const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const note = (...text) => h("p", { class: "note" }, text);
const nothing = (text) => h("p", { class: "empty" }, text);
const wording = (text) => h("span", { class: "wording" }, highlighted(text));
const sideOf = (point) => point.side && h("span", { class: `side ${point.side}` }, point.side);
const largest = (sizes) => sizes.reduce((a, b) => Math.max(a, b), 0) || 1;

function percent(part, whole) {
  const share = whole ? (100 * part) / whole : 0;
  // A decimal would only feign precision where one comment is a large part of a per cent.
  const decimals = whole > 200 && share > 0 && share < 9.95 ? 1 : 0;
  return share > 0 && share < 0.05 ? "<0.1%" : `${share.toFixed(decimals)}%`;
}

/** The text, with what was searched for marked. */
function highlighted(text) {
  if (!terms.length) return text;
  const escaped = terms.map((t) => t.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("'", "['’]"));
  const parts = text.split(new RegExp(`(${escaped.join("|")})`, "i"));
  return parts.map((part, i) => (i % 2 ? h("mark", { class: "found" }, part) : part));
}

/** A comment with its spans marked. Offsets count code points, which JavaScript's strings do not. */
function marked(comment, spans, limit = Infinity) {
  const letters = Array.from(comment.text);
  const slice = (start, end) => highlighted(letters.slice(start, end).join(""));
  spans = [...spans].sort((a, b) => a.start - b.start);
  let at = letters.length > limit && spans[0]?.end > limit ? Math.max(0, spans[0].start - 80) : 0;
  const stop = Math.max(at + limit, spans.at(-1)?.end ?? 0);
  const parts = [at > 0 && "… "];
  for (const { start, end, kind } of spans) {
    if (end <= at) continue;
    parts.push(slice(at, Math.max(at, start)), h("mark", { class: kind }, slice(Math.max(at, start), end)));
    at = end;
  }
  parts.push(slice(at, stop), stop < letters.length && " …");
  return h("span", { class: "said" }, comment.text.trim() ? parts : h("small", {}, "(empty)"));
}

/** A list that shows its first items, and a button for more. */
function unfolding(name, className, items, draw, first = PAGE) {
  const length = lengths.get(name) ?? first;
  const more = () => {
    lengths.set(name, length + 2 * PAGE);
    render();
    document.querySelector(`[data-list="${CSS.escape(name)}"]`).children[length].querySelector("a").focus();
  };
  return [
    h("ol", { class: className, "data-list": name }, items.slice(0, length).map((item) => h("li", {}, draw(item)))),
    items.length > length &&
      h("button", { class: "more", click: more }, `${number(items.length - length)} more`),
  ];
}

function barRow({ href, current, rank, label, count, share, size, copies = 0, tone = "", remark }) {
  const piece = (part, kind) => part > 0 && h("i", { class: kind, style: `width:${(100 * size * part) / count}%` });
  return h(
    "a",
    { class: `row ${tone ?? ""}`, href, "aria-current": current && "true" },
    h("span", { class: "rank" }, rank),
    h("span", {}, label),
    h("span", { class: "figure" }, h("b", {}, number(count)), " ", share && h("small", {}, share)),
    h("span", { class: "bar" }, piece(count - copies), piece(copies, "copies")),
    remark?.some(Boolean) && h("span", { class: "note" }, remark),
  );
}

function commentLink({ comment, spans = [] }) {
  const facts = [
    `#${comment.id}`,
    ...columns.map((column) => comment.groups[column]),
    comment.campaign && `campaign ${comment.campaign}`,
    comment.note,
  ];
  const href = address({ comment: comment.id });
  return h("a", { href }, marked(comment, spans, EXCERPT), h("small", {}, facts.filter(Boolean).join(" · ")));
}

const entryOf = (quote, kind) => ({ comment: commentOf(quote), spans: [{ ...quote, kind }] });

/** The entries, with each text or campaign in front once, so that copies do not crowd out voices. */
function varied(entries) {
  const seen = new Set();
  const fresh = (c) => seen.size < seen.add(c.campaign ?? fold(c.text)).size;
  const firsts = new Set(entries.filter(({ comment }) => fresh(comment)));
  return [[...firsts], entries.filter((entry) => !firsts.has(entry))];
}

const commentList = (name, entries, first) =>
  entries.length ? unfolding(name, "comments", entries, commentLink, first) : nothing("No comments here.");

// Marks of significance were computed on all comments, so another filter switches them off.
function difference(point, column, value) {
  const filtered = chosenGroups().some(([other]) => other !== column);
  const differs = !filtered && point.by[column].find((share) => share.value === value)?.differs;
  const meaning = `${differs} than in the other groups, beyond chance`;
  const arrow = h("span", { "aria-hidden": "true" }, differs === "higher" ? "▲ " : "▼ ");
  return differs && h("span", { class: differs, title: meaning }, arrow, h("span", { class: "unseen" }, `${meaning}: `));
}

/** Each group of a column, under the filters on the other columns. */
function groupsOf(column) {
  const others = chosenGroups().filter(([other]) => other !== column);
  return summary.groups[column].map(({ value }) => {
    const members = population([...others, [column, value]]);
    return { value, members, size: [...members].filter(isAnswer).length };
  });
}

// Key points

function pointRows(entries, current) {
  const most = largest(entries.map((entry) => entry.quotes.length));
  return ({ point, quotes, rank }) => {
    const members = quotes.map(commentOf);
    const copies = copiesAmong(quotes);
    const marks = chosenGroups().length ? [] : columns.flatMap((column) => point.by[column]);
    const higher = marks.filter((share) => share.differs === "higher").map((share) => share.value);
    const found = terms.length && !namesTerms(point) && members.filter(isFound).length;
    const remarks = [higher.length && `▲ ${higher.join(", ")}`, copies && `${number(copies)} from campaigns`, found && `${number(found)} with your search`];
    return barRow({
      href: place({ point: point.number }),
      current: point === current,
      rank,
      label: wording(point.text),
      count: quotes.length,
      share: percent(quotes.length, answers),
      size: quotes.length / most,
      copies,
      tone: point.side,
      remark: [sideOf(point), remarks.filter(Boolean).join(" · ")],
    });
  };
}

function pointsView() {
  const entries = ranking();
  const chosen = points[state.get("point") - 1];
  const point = chosen ?? entries[0]?.point;
  if (!point) {
    return nothing(points.length ? "No key point fits. Try Unmatched, or All comments." : "No point is made by several comments. They are under Unmatched and Filler.");
  }
  const position = entries.findIndex((entry) => entry.point === point);
  lengths.set("points", Math.max(lengths.get("points") ?? PAGE, position + 2));
  return h(
    "div",
    { class: chosen ? "split open" : "split" },
    h("section", { id: "points", "aria-label": "Key points" }, unfolding("points", "", entries, pointRows(entries, point))),
    detail(point),
  );
}

function reasonList(point, kind, first, unfolds = true) {
  const entries = point[kind]
    .map((reason, index) => ({ reason, key: `${kind}-${index + 1}`, count: counted(reason).length }))
    .filter((entry) => entry.count)
    .sort((a, b) => b.count - a.count);
  const whole = counted(point).length;
  const row = ({ reason, key, count }) => {
    const current = state.get("only") === key;
    const copies = copiesAmong(counted(reason));
    const href = place({ point: point.number, only: current ? null : key });
    return barRow({ href, current, label: wording(reason.text), count, size: count / whole, copies, tone: kind });
  };
  if (!entries.length) return null;
  if (unfolds) return unfolding(`${kind}-${point.number}`, "compact", entries, row, first);
  return h("ol", { class: "compact" }, entries.slice(0, first).map((entry) => h("li", {}, row(entry))));
}

function groupList(point, column) {
  const groups = groupsOf(column).map((group) => ({ ...group, count: counted(point, group.members).length }));
  const most = largest(groups.map(({ count, size }) => count / (size || 1)));
  const row = ({ value, count, size }) => {
    const current = state.get(groupKey(column)) === value;
    return barRow({
      href: place({ point: point.number, [groupKey(column)]: current ? null : value }),
      current,
      label: [difference(point, column, value), value, " ", h("small", {}, `of ${number(size)}`)],
      count,
      share: percent(count, size),
      size: count / (size || 1) / most,
    });
  };
  return [h("h3", {}, `By ${column}`), unfolding(`by-${column}`, "compact", groups, row, 8)];
}

function detail(point) {
  const quotes = counted(point);
  const [, kind, position] = /^(reasons|objections)-(\d+)$/.exec(state.get("only")) ?? [];
  const reason = point[kind]?.[position - 1];
  const listed = (reason ? counted(reason) : quotes)
    .map((quote) => entryOf(quote, reason && kind))
    .filter(({ comment }) => namesTerms(point) || isFound(comment));
  const section = (title, hint, list) => list && [h("h3", {}, title, h("small", {}, hint)), list];
  const toComments = () => $("quotes").focus();
  return h(
    "section",
    { id: "detail", "aria-labelledby": "point-title", "data-point": point.number },
    h("a", { class: "back", href: place({}) }, "← All key points"),
    sideOf(point),
    h("h2", { id: "point-title", tabindex: "-1" }, wording(point.text)),
    h(
      "p",
      {},
      h("a", { href: place({ point: point.number }), click: () => setTimeout(toComments) }, plural(quotes.length, "comment")),
      `, ${percent(quotes.length, answers)} of ${plural(answers, "answer")}`,
    ),
    point.wordings.length > 0 && note(`Also counted: ${point.wordings.map((text) => `“${text}”`).join(", ")}`),
    section("Reasons", "that these writers give", reasonList(point, "reasons", 4)),
    section("Objections", "that they raise or concede", reasonList(point, "objections", 2)),
    columns.map((column) => groupList(point, column)),
    h(
      "h3",
      { id: "quotes", tabindex: "-1" },
      plural(listed.length, "comment"),
      h("small", {}, reason ? [`that say “${reason.text}” · `, h("a", { href: place({ point: point.number }) }, "show all")] : "closest first"),
    ),
    commentList(`quotes-${point.number}`, varied(listed).flat(), 10),
  );
}

// The other views

const CHANCE = "▲ and ▼ mark a share that differs from the other groups' by more than chance would explain.";

function comparison(column, entries) {
  const groups = groupsOf(column);
  const counts = entries.map(({ point }) => groups.map(({ members }) => counted(point, members).length));
  const most = largest(counts.flatMap((row) => row.map((count, i) => count / (groups[i].size || 1))));
  const heading = ({ value, size }) => {
    const href = place({ view: "answers", [groupKey(column)]: value });
    return h("th", { scope: "col" }, value, h("small", {}, h("a", { href }, plural(size, "answer"))));
  };
  const cell = (point, count, { value, size }) =>
    h(
      "td",
      { style: `--heat:${((0.4 * count) / (size || 1) / most).toFixed(2)}` },
      h("a", { href: place({ point: point.number, [groupKey(column)]: value }) }, difference(point, column, value), percent(count, size), " ", h("small", {}, number(count))),
    );
  const row = ({ point }, r) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("a", { href: place({ point: point.number }) }, wording(point.text))),
      groups.map((group, g) => cell(point, counts[r][g], group)),
    );
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Key point"), groups.map(heading)));
  return [h("h2", {}, `By ${column}`), h("div", { class: "scroll" }, h("table", {}, head, h("tbody", {}, entries.map(row))))];
}

function groupsView() {
  const entries = ranking();
  const tables = columns.map((column) => comparison(column, entries));
  return h("section", { class: "compare" }, note(`The share of each group's answers that make a point, and their number. ${CHANCE}`), tables);
}

function campaignsView() {
  const chosen = summary.campaigns[state.get("campaign") - 1];
  const members = (campaign) => campaign.documents.map((id) => comments.get(id)).filter((c) => kept.has(c) && isFound(c));
  const card = (campaign, index) => {
    const copies = members(campaign);
    if (!copies.length || (chosen && chosen !== campaign)) return null;
    const href = place({ view: "campaigns", campaign: index + 1 });
    const made = new Set(copies.flatMap((c) => c.makes.map(({ point }) => point)));
    return h(
      "article",
      { class: "campaign" },
      h("h2", {}, `Campaign ${index + 1}: `, h("a", { href }, plural(copies.length, "comment"))),
      marked(campaign, [], 3 * EXCERPT),
      pointLinks([...made], "Counted under"),
    );
  };
  return h(
    "section",
    { class: "pile" },
    note("Copies of one letter, exact or lightly changed. Each copy counts, unless you choose to count each campaign once."),
    summary.campaigns.map(card),
    chosen && commentList("copies", members(chosen).map((comment) => ({ comment }))),
  );
}

const pointLinks = (made, title) =>
  made.length > 0 && [
    h("h3", {}, title),
    h("ul", {}, made.map((point) => h("li", {}, h("a", { href: place({ point: point.number }) }, wording(point.text))))),
  ];

const PILES = {
  matched: [(c) => c.pile === "matched", "Comments that make at least one key point."],
  unmatched: [(c) => c.pile === "unmatched", "These say something, but no key point fits. Read them for what is rare or new, and add a point if one is missing."],
  filler: [(c) => c.pile === "filler", "Empty answers, and those such as “n/a” or “see above”. They are left out of every share."],
  answers: [isAnswer, "Every comment that is not filler."],
  comments: [() => true, "Every comment, with the words that make a key point marked."],
};

function pileView(name) {
  const [belongs, explanation] = PILES[name];
  const members = [...kept].filter((c) => belongs(c) && isFound(c));
  const entries = members.map((comment) => ({ comment, spans: comment.makes.map(({ quote }) => quote) }));
  return h("section", { class: "pile" }, note(h("b", {}, `${plural(members.length, "comment")}. `), explanation), commentList(name, entries));
}

function reportView() {
  const everything = ranking();
  const entries = everything.slice(0, Number(state.get("top")) || 10);
  const chapter = ({ point, quotes, rank }) => {
    const part = (title, list) => list && h("div", {}, h("h3", {}, title), list);
    const [voices] = varied(quotes.map((quote) => entryOf(quote)));
    // A quote that only repeats the heading adds nothing, so those that say more come first.
    const saysMore = ({ comment }) => comment.text.length > point.text.length + 20;
    const shown = voices.slice(0, 12).sort((a, b) => saysMore(b) - saysMore(a)).slice(0, 2);
    return h(
      "article",
      {},
      h("h2", {}, wording(`${rank}. ${point.text[0].toUpperCase()}${point.text.slice(1)}`)),
      h("p", {}, sideOf(point), " ", h("a", { href: place({ point: point.number }) }, plural(quotes.length, "comment")), `, ${percent(quotes.length, answers)} of answers`),
      h("div", { class: "columns" }, part("Reasons", reasonList(point, "reasons", 3, false)), part("Objections", reasonList(point, "objections", 3, false))),
      h("ul", { class: "comments" }, shown.map((entry) => h("li", {}, commentLink(entry)))),
    );
  };
  const sizes = [10, 20, 50].filter((size) => size < everything.length).concat(everything.length);
  const choice = (size) => [" ", h("a", { href: address({ top: size }) }, size === everything.length ? "all" : size)];
  const row = pointRows(entries);
  return h(
    "section",
    { class: "report" },
    sizes.length > 1 && h("p", { class: "more note" }, "Points in this report:", sizes.map(choice)),
    h("h2", {}, entries.length < everything.length ? `The ${entries.length} largest of ${plural(everything.length, "key point")}` : plural(entries.length, "key point")),
    h("ol", {}, entries.map((entry) => h("li", {}, row(entry)))),
    columns.map((column) => comparison(column, entries)),
    columns.length > 0 && note(CHANCE),
    entries.map(chapter),
    h("h2", {}, "How this was counted"),
    note(
      `A model matched each comment's statements to the key points, so counts are estimates: check the comments behind any that you publish. A comment may make several points. Shares are of the ${plural(answers, "answer")}, which leave out filler.`,
      summary.campaigns.length > 0 && (state.has("once") ? " Each campaign counts once." : " Every copy of a campaign letter counts; copies are the hatched part of a bar."),
    ),
  );
}

const VIEWS = new Map([
  ["points", pointsView],
  ["groups", groupsView],
  ["campaigns", campaignsView],
  ["report", reportView],
  ...Object.keys(PILES).map((name) => [name, () => pileView(name)]),
]);
const viewName = () => (VIEWS.has(state.get("view")) ? state.get("view") : "points");

// One comment, whole

function showComment() {
  const comment = comments.get(state.get("comment"));
  const dialog = $("comment");
  if (!comment) return dialog.close();
  const spans = comment.makes.flatMap(({ point, quote }) => [
    quote,
    ...["reasons", "objections"].flatMap((kind) =>
      point[kind].flatMap((reason) => reason.quotes.filter((q) => q.document === comment.id).map((q) => ({ ...q, kind }))),
    ),
  ]);
  const kinds = [[undefined, "key point"], ["reasons", "reason"], ["objections", "objection"]];
  const legend = kinds.filter(([kind]) => spans.some((span) => span.kind === kind));
  const copy = async ({ target }) => {
    await navigator.clipboard.writeText(`“${comment.text}” (#${comment.id})`);
    target.textContent = "Copied";
  };
  const facts = Object.entries({ ...comment.groups, ...(comment.note && { note: comment.note }) });
  dialog.replaceChildren(
    h(
      "div",
      {},
      h("header", {}, h("h2", { id: "comment-title" }, `Comment #${comment.id}`), h("button", { click: () => dialog.close() }, "Close")),
      marked(comment, spans),
      note(legend.map(([kind, name]) => [h("mark", { class: kind }, name), " "])),
      pointLinks(comment.makes.map(({ point }) => point), "Counted under"),
      h("dl", {}, facts.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)])),
      h(
        "footer",
        {},
        h("p", {}, comment.campaign && h("a", { href: place({ view: "campaigns", campaign: comment.campaign }) }, `Part of campaign ${comment.campaign}`)),
        navigator.clipboard && h("button", { click: copy }, "Copy as a quote"),
      ),
    ),
  );
  if (!dialog.open) dialog.showModal();
}

// The frame

function drawFrame() {
  const sizes = { matched: 0, unmatched: 0, filler: 0 };
  for (const comment of kept) sizes[comment.pile] += 1;
  const meanings = { matched: `make a key point (${percent(sizes.matched, answers)} of ${plural(answers, "answer")})`, unmatched: "unmatched", filler: "filler" };
  const piles = Object.entries(sizes).filter(([, size]) => size);
  $("coverage").replaceChildren(
    h("div", { class: "stack" }, piles.map(([pile, size]) => h("i", { class: pile, style: `flex:${size}` }))),
    h("ul", { class: "legend" }, piles.map(([pile, size]) => h("li", { class: pile }, h("a", { href: place({ view: pile }) }, number(size)), ` ${meanings[pile]}`))),
  );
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
    const href = place({ view: name === "points" ? null : name });
    return h("a", { href, "aria-current": name === viewName() && "page" }, title, count !== undefined && h("small", {}, number(count)));
  };
  $("tabs").replaceChildren(...tabs.filter(Boolean).map(tab));
  $("tabs").scrollLeft = ($("tabs").querySelector("[aria-current]")?.offsetLeft ?? 0) - 100;
  for (const field of $("filters").elements) {
    if (field.type === "checkbox") field.checked = state.has(field.name);
    else field.value = state.get(field.name) ?? "";
  }
  const active = [
    ...chosenGroups().map(([column, value]) => `${column}: ${value}`),
    state.has("side") && `side: ${state.get("side")}`,
    state.has("once") && "each campaign counted once",
    terms.length > 0 && `search: “${state.get("q").trim()}”`,
  ].filter(Boolean);
  const clear = h("a", { href: address(Object.fromEntries(FILTERS.map((key) => [key, null]))) }, "Clear");
  $("status").replaceChildren(...(active.length ? [`Showing ${active.join(" · ")} `, clear] : []));
}

function render(view = viewName()) {
  const before = $("detail");
  const scrolled = before?.scrollTop;
  drawFrame();
  $("view").replaceChildren(VIEWS.get(view)());
  if (before && before.dataset.point === $("detail")?.dataset.point) $("detail").scrollTop = scrolled;
}

const isShown = (element) => Boolean(element?.offsetParent);
const linkTo = (href) => [...document.querySelectorAll("a")].find((a) => a.getAttribute("href") === href && isShown(a));

/** Follow the address. Drawing replaces the links, so the focus is put where the reader is. */
function navigate() {
  const previous = state;
  const focused = document.activeElement;
  const region = focused.closest("#tabs, #points")?.id;
  readAddress();
  if (previous && address({ comment: null }) === address({ comment: null }, previous)) return showComment();
  render();
  showComment();
  if (!previous || state.has("comment") || (focused.isConnected && isShown(focused))) return;
  const left = previous.has("point") && !state.has("point") && linkTo(place({ point: previous.get("point") }));
  const target = [
    region && $(region)?.querySelector("[aria-current]"),
    state.has("only") && $("quotes"),
    state.has("point") && $("point-title"),
    left,
    $("tabs").querySelector("[aria-current]"),
  ].find(isShown);
  target?.focus();
  if (target?.id === "quotes") target.scrollIntoView({ block: "center" });
}

function buildFilters() {
  const set = (changes) => {
    history.replaceState(null, "", address(changes));
    navigate();
  };
  const menu = (name, label, values) => {
    const change = ({ target }) => set({ [name]: target.value });
    const options = values.map((value) => new Option(value, value));
    return h("label", {}, label, h("select", { name, change }, new Option("All", ""), options));
  };
  const change = ({ target }) => set({ once: target.checked ? 1 : null });
  const fields = [
    ...columns.map((column) => menu(groupKey(column), column, summary.groups[column].map((group) => group.value))),
    summary.topic && menu("side", "side", ["for", "against", "neither"]),
    summary.campaigns.length > 0 && h("label", {}, h("input", { type: "checkbox", name: "once", change }), "Count each campaign once"),
  ];
  $("filters").append(...fields.filter(Boolean));
  $("filters").addEventListener("submit", (event) => event.preventDefault());
  $("search").addEventListener("input", ({ target }) => set({ q: target.value, point: null, only: null }));
}

function buildEditor() {
  const line = (point) => [point.text, ...point.wordings].map((text) => text.replaceAll("|", "\\|")).join(" | ");
  $("lines").value = points.map((point) => `${line(point)}\n`).join("");
  $("edit").addEventListener("click", () => $("editor").showModal());
  $("download").addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([$("lines").value], { type: "text/plain" }));
    h("a", { href, download: "key-points.txt" }).click();
  });
}

function onKey(event) {
  if (event.target.closest("input, select, dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
  const item = event.target.closest("li");
  const step = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  const target = {
    "/": $("search"),
    ArrowRight: event.target.closest("#points") && $("point-title"),
    ArrowLeft: event.target.closest("#detail") && $("points").querySelector("[aria-current]"),
  }[event.key] ?? step?.querySelector("a");
  if (!isShown(target)) return;
  event.preventDefault();
  target.focus();
}

buildFilters();
buildEditor();
$("print").addEventListener("click", () => print());
$("comment").addEventListener("close", () => {
  if (state.has("comment")) history.replaceState(null, "", address({ comment: null }));
  readAddress();
});
$("comment").addEventListener("mousedown", ({ target, offsetX, offsetY }) => {
  const outside = offsetX < 0 || offsetY < 0 || offsetX > target.offsetWidth || offsetY > target.offsetHeight;
  if (target === $("comment") && outside) target.close();
});
addEventListener("keydown", onKey);
addEventListener("hashchange", navigate);
// On paper, the list of points is the report.
addEventListener("beforeprint", () => viewName() === "points" && !state.has("point") && render("report"));
addEventListener("afterprint", () => render());
navigate();
