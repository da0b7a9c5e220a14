// One comment, whole.

const SPAN_NAMES = [[undefined, "key point"], ["reasons", "reason"], ["objections", "opposition"]];

function spansIn(comment) {
  const own = (quotes, kind) => quotes.filter(({ document }) => document === comment.id).map((quote) => ({ ...quote, kind }));
  const given = (statements) => statements.flatMap(({ quotes }) => quotes);
  return [
    ...comment.makes.flatMap(({ point }) => own([...given(point.reasons), ...point.remarks], "reasons")),
    ...comment.makes.map(({ quote }) => quote),
    ...points.flatMap((point) => own([...point.opponents, ...given(point.objections)], "objections")),
  ];
}

// What the reader has selected, or else the words that brought the comment into the open list.
function quotation(comment) {
  const selection = getSelection();
  const selected = $("comment").querySelector(".said").contains(selection.anchorNode) && String(selection).trim();
  const listed = chosenItem() && commentsUnder(chosenItem())[0].find((entry) => entry.comment === comment)?.spans;
  const opened = comment.makes.find(({ point }) => [point.id, point.theme?.id].includes($("detail")?.dataset.id));
  const [span] = inUnits(comment.text, listed ?? [(opened ?? comment.makes[0])?.quote].filter(Boolean));
  const words = selected && comment.text.includes(selected) ? selected : comment.text.slice(span?.start, span?.end);
  return `“${words.trim()}” (#${comment.id})`;
}

function showComment() {
  const comment = comments.get(state.get("comment"));
  const dialog = $("comment");
  if (!comment) return dialog.close();
  const spans = spansIn(comment);
  const copy = async ({ target }) => {
    const words = quotation(comment);
    await navigator.clipboard.writeText(words);
    target.previousElementSibling.textContent = `Copied: ${words}`;
  };
  const made = ({ point }) => h("li", {}, itemLink(point), tools.match(comment, point));
  const facts = [...columns.map((column) => [column, valuesOf(comment, column).join(", ")]), ...(comment.note ? [["note", comment.note]] : [])];
  const letter = comment.campaign && place({ view: "campaigns", campaign: comment.id });
  dialog.replaceChildren(
    h(
      "div",
      { "data-comment": comment.id },
      h("header", {}, h("h2", { id: "comment-title" }, `Comment #${comment.id}`), h("button", { click: () => dialog.close() }, "Close")),
      marked(comment.text, spans),
      note(SPAN_NAMES.filter(([kind]) => spans.some((span) => span.kind === kind)).map(([kind, name]) => [h("mark", { class: kind }, name), " "])),
      comment.makes.length > 0 && [heading("Counted under"), h("ul", { class: "made" }, comment.makes.map(made))],
      tools.match(comment),
      itemLinks("Opposes", points.filter((point) => point.opponents.some(({ document }) => document === comment.id))),
      h("dl", {}, facts.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)])),
      letter && h("p", {}, h("a", { href: letter }, `Part of campaign ${comment.campaign.number}`)),
      navigator.clipboard && h("footer", {}, note("Copies the words that were matched, or those that you select."), h("button", { id: "copy", click: copy }, "Copy as a quote")),
    ),
  );
  if (!dialog.open) dialog.showModal();
  else dialog.querySelector("button").focus();
}

$("comment").addEventListener("close", () => {
  if (!state.has("comment") || $("comment").open) return;
  const id = state.get("comment");
  writeAddress(address({ comment: null }));
  readChoices();
  if (document.activeElement === document.body) all("a[data-comment]").find((link) => link.dataset.comment === id)?.focus();
});
$("comment").addEventListener("mousedown", ({ target, offsetX, offsetY }) => {
  const outside = offsetX < 0 || offsetY < 0 || offsetX > target.offsetWidth || offsetY > target.offsetHeight;
  if (target === $("comment") && outside) target.close();
});
