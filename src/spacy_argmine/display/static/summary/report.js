// The report, which is also what the list of points becomes on paper.

function chapterHead(tag, entry, prefix = "") {
  const { item, check } = entry;
  const status = check ? h("span", { class: "good" }, `✓ ${checkedOn(check)}`) : h("small", {}, "not checked");
  return [h(tag, {}, prefix, itemLink(item)), h("p", {}, sideOf(item), countInWords(entry), " · ", status)];
}

function chapter({ item }) {
  const [voices] = varied(keptQuotes(item.quotes).map((quote) => ({ ...entryOf(quote), point: item })));
  // A quote that only repeats the heading adds nothing, so those that say more come first.
  const saysMore = ({ comment }) => comment.text.length > item.text.length + 20;
  const shown = voices.slice(0, 12).sort((a, b) => saysMore(b) - saysMore(a)).slice(0, 2);
  return [h("div", { class: "columns" }, arguing(item, 3)), h("ul", { class: "comments" }, shown.map((entry) => h("li", {}, commentLink(entry, EXCERPT))))];
}

function reportView() {
  const entries = ranking();
  const row = itemRows(flattened(entries));
  const part = (entry) => [
    h("article", { class: "broad" }, chapterHead("h2", entry, `${entry.rank}. `), !isTheme(entry.item) && chapter(entry)),
    entry.under.map((point) => h("article", {}, chapterHead("h3", point), chapter(point))),
  ];
  const shown = flattened(entries).filter(({ item }) => !isTheme(item)).length;
  return h(
    "section",
    { class: "report" },
    h("h2", {}, totalFound(shown, points.length, "key point")),
    h("ol", { class: "themes" }, entries.map((entry) => h("li", {}, row(entry), h("ol", { class: "under" }, entry.under.map((point) => h("li", {}, row(point))))))),
    comparisons(flattened(entries)),
    columns.length > 0 && note(CHANCE),
    entries.map(part),
    h("h2", {}, "How this was counted"),
    note(
      `A model matched each comment with the key points, and a comment may make several. ${$("view").dataset.meaning} In the lists, ~ stands for “about”. Shares are of the ${counted(answers, "answer")}, which leave out filler. The quotes are examples from the surest matches.`,
      summary.campaigns.length > 0 && (state.has("once") ? " Each campaign counts once." : " Every copy of a campaign letter counts; copies are the hatched part of a bar."),
    ),
  );
}
