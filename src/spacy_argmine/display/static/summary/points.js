// The themes with their points, and one of them in detail.

const FIRST_POINTS = 3;
const SPAN_KINDS = { reasons: "reasons", remarks: "reasons", objections: "objections", opponents: "objections" };

// Returns what draws the row of one of these entries, all on one scale.
function itemRows(entries, current) {
  const rest = theRest();
  const elsewhere = (item) => rest && among(item.members, rest).length;
  const tickOf = (item) => (rest?.size ? (elsewhere(item) * answers) / rest.size : undefined);
  const scale = 1 / largest(entries.map(({ item, count, check }) => Math.max(check?.high ?? count, tickOf(item) ?? 0)));
  return ({ item, count, check, rank }) => {
    const members = among(item.members);
    const copies = state.has("once") ? 0 : Math.min(members.filter((c) => c.campaign).length, count);
    const higher = rest ? [] : columns.flatMap((column) => groupsAbove(item, column));
    const opposed = keptQuotes(item.opponents ?? []).length;
    const sought = search.active && among(members, found).length;
    const done = item.points?.filter((point) => point.check).length;
    const remarks = [
      check && h("span", { class: "good" }, `✓ ${interval(check)}, ${checkedOn(check)}`),
      !item.check && done > 0 && `${done} of ${counted(item.points.length, "point")} checked`,
      item.side !== "neither" && sideOf(item),
      rest?.size && `the rest: ~${percent(elsewhere(item), rest.size)}`,
      opposed && `~${figures(opposed)} opposed`,
      higher.length && `▲ ${higher.join(", ")}`,
      copies && `~${figures(copies)} from campaigns`,
      sought && `${figures(sought)} with your search`,
    ];
    const kind = `${item.side ?? ""} ${item.theme ? "" : "broad"}`;
    const row = { id: item.id, kind, rank, count, check, scale, copies, remarks, tick: tickOf(item) };
    const share = [chosenGroups().map((group) => difference(item, ...group)), !check && "~", percent(count, answers)];
    return barRow({ ...row, share, href: place({ point: item.id }), current: item === current, label: wording(item.text) });
  };
}

function pointsView() {
  const entries = ranking();
  const chosen = chosenItem();
  const item = chosen ?? entries[0]?.item;
  if (!item) return nothing(points.length ? "No key point fits. Try Unmatched, or All comments." : "There are no key points. The comments are under Unmatched and Filler.");
  const row = itemRows(flattened(entries), item);
  const reach = (list, wanted) => list.findIndex((entry) => entry.item === wanted) + 1;
  const theme = (entry) => {
    const { under } = entry;
    const whole = entry.item === (chosen?.theme ?? chosen) || search.active || under.length === FIRST_POINTS + 1;
    if (whole && !search.active) lengths.set(entry.item.id, under.length);
    return [row(entry), under.length > 0 && unfolding(entry.item.id, "under", under, row, whole ? under.length : FIRST_POINTS, "point")];
  };
  const list = unfolding("themes", "themes", entries, theme, Math.max(PAGE, reach(entries, item.theme ?? item)));
  const gone = state.has("point") && !chosen;
  return [
    gone && h("p", { class: "notice" }, "This address names a point that is not in this summary. It may have been merged or dropped."),
    h(
      "div",
      { class: chosen ? "split open" : "split" },
      h("section", { id: "points", "aria-label": "Key points" }, list, note("~ marks a model's count that nobody has checked.")),
      detail(item),
    ),
  ];
}

// What recurs among a point's reasons or objections, as [{ reason, count }].
const recurring = (point, kind) =>
  point[kind]
    .map((reason) => ({ reason, count: keptQuotes(reason.quotes).length }))
    .filter(({ reason, count }) => count && reason.count > 1)
    .sort((a, b) => b.count - a.count);

function reasonList(point, kind, first) {
  const entries = recurring(point, kind);
  const scale = 1 / largest([among(point.members).length, ...entries.map(({ count }) => count)]);
  const row = ({ reason, count }) => {
    const current = state.get("only") === kind && state.get("that") === reason.text;
    const href = place({ point: point.id, ...(!current && { only: kind, that: reason.text }) });
    return barRow({ href, current, kind, count, scale, label: wording(reason.text) });
  };
  return entries.length > 0 && unfolding(`${kind}-${point.id}`, "compact", entries, row, first);
}

// A summary of version 1 lists the reasons that one person gave among the others.
const remarksOf = (point) => [...point.remarks, ...point.reasons.filter((r) => r.count < 2).flatMap((r) => r.quotes)];

function arguing(point, first) {
  const [remarks, opposed] = [remarksOf(point), point.opponents].map((quotes) => keptQuotes(quotes).length);
  const only = (kind, text) => h("a", { href: place({ point: point.id, only: kind }) }, text);
  const [reasons, objections] = ["reasons", "objections"].map((kind) => reasonList(point, kind, first));
  return [
    h(
      "div",
      { class: "why" },
      heading("Reasons"),
      reasons,
      (!reasons || remarks > 0) && note(!reasons && "No reason recurs. ", remarks > 0 && only("remarks", `${counted(remarks, "reason")} that only one person gave`)),
    ),
    h(
      "div",
      { class: "opposition" },
      heading("Opposed"),
      note(opposed ? [only("opponents", `About ${counted(opposed, "comment")}`), " against it. ", !objections && "No objection recurs."] : "No comment was found to oppose it."),
      objections,
    ),
  ];
}

// The comments that the detail lists, and what they are.
function commentsUnder(item) {
  if (isTheme(item)) {
    const spans = (comment) => comment.makes.filter(({ point }) => point.theme === item).map(({ quote }) => quote);
    return [among(item.members).map((comment) => ({ comment, spans: spans(comment) }))];
  }
  const only = item === chosenItem() && state.get("only");
  const reason = ["reasons", "objections"].includes(only) && item[only].find(({ text }) => text === state.get("that"));
  const [quotes, what] =
    (reason && [reason.quotes, `that say “${reason.text}”`]) ||
    (only === "remarks" && [remarksOf(item), "with a reason of their own"]) ||
    (only === "opponents" && [item.opponents, "against it"]) || [item.quotes];
  const kind = what && SPAN_KINDS[only];
  return [keptQuotes(quotes).map((quote) => ({ ...entryOf(quote, kind), point: kind === "objections" ? null : item })), what];
}

function standing(item) {
  const { check } = countOf(item);
  if (check) {
    const mark = h("span", { class: "good" }, `✓ Checked on ${counted(check.checked, "comment")}.`);
    return note(mark, " The range is a 95% interval. The count allows for wrong and missed matches, so the list below may differ from it.");
  }
  if (item.check) return note(`Not checked for this choice. Of all comments, ${figures(item.check.estimate)} (${interval(item.check)}), ${checkedOn(item.check)}.`);
  return note(isTheme(item) ? "Not checked: a theme is checked when all its points are." : "Not checked: this is the model's count.");
}

function detail(item) {
  const [entries, what] = commentsUnder(item);
  const listed = entries.filter(({ comment }) => found.has(comment) || isNamed(item) || (item.theme && isNamed(item.theme)));
  const under = item.points?.map((point) => ({ item: point, ...countOf(point) })).sort((a, b) => b.count - a.count);
  const quoted = (texts) => texts.map((text) => `“${text}”`).join(", ");
  return h(
    "section",
    { id: "detail", "aria-labelledby": "point-title", "data-id": item.id },
    h("a", { class: "back", href: place({}) }, "← All key points"),
    h("p", { class: "crumb" }, isTheme(item) && "Theme", item.theme && itemLink(item.theme), sideOf(item)),
    h("h2", { id: "point-title", tabindex: "-1" }, wording(item.text)),
    item.description && note(item.description),
    h("p", { class: "count" }, countInWords(countOf(item))),
    standing(item),
    item.wordings?.length > 0 && note(`${item.renamed ? "Counted as" : "Also counted"}: ${quoted(item.wordings)}`),
    tools.item(item),
    under ? [heading("Points", "a comment may make several"), unfolding(`in-${item.id}`, "compact", under, itemRows(under), 8, "point")] : arguing(item, 4),
    columns.map((column) => groupList(item, column)),
    h(
      "h3",
      { id: "quotes", tabindex: "-1" },
      totalFound(listed.length, entries.length, "comment"),
      h("small", {}, what ? [`${what} · `, h("a", { href: place({ point: item.id }) }, "show all")] : "listed, the surest first"),
    ),
    commentList(`quotes-${item.id}`, varied(listed).flat(), 10),
  );
}
