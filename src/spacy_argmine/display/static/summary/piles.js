// Lists of comments: by what became of them, and by campaign.

const PILES = {
  matched: [(c) => c.pile === "matched", "Comments that make at least one key point."],
  unmatched: [(c) => c.pile === "unmatched", "These make no key point. Read them for what is rare or new, and add a point if one is missing."],
  filler: [(c) => c.pile === "filler", "Empty answers, and those such as “n/a” or “see above”. They are left out of every share."],
  answers: [isAnswer, "Every comment that is not filler."],
  comments: [() => true, "Every comment, with the words that make a key point marked."],
};

// Comments that make no point are on no side.
const hasSides = () => !["unmatched", "filler"].includes(viewName());
const takesSide = (comment) => !state.has("side") || !hasSides() || comment.makes.some(({ point }) => isOnSide(point));
const isPassed = (comment) => kept.has(comment) && found.has(comment) && takesSide(comment);

const itemLinks = (title, list) => list.length > 0 && [heading(title), h("ul", {}, list.map((item) => h("li", {}, itemLink(item))))];

function pileView(name) {
  const [belongs, explanation] = PILES[name];
  const members = [...kept].filter(belongs);
  const entries = members.filter(isPassed).map((comment) => ({ comment, spans: comment.makes.map(({ quote }) => quote) }));
  const total = h("b", {}, `${totalFound(entries.length, members.length, "comment")}. `);
  return h("section", { class: "pile" }, note(total, explanation), commentList(name, entries));
}

function campaignsView() {
  const chosen = comments.get(state.get("campaign"))?.campaign;
  const copiesOf = (campaign) => campaign.documents.map((id) => comments.get(id)).filter(isPassed);
  const card = (campaign) => {
    const copies = copiesOf(campaign);
    const href = place({ view: "campaigns", campaign: copies[0].id });
    return [
      h("h2", {}, `Campaign ${campaign.number}: `, h("a", { href }, counted(copies.length, "comment"))),
      marked(campaign.text, [], printing ? Infinity : 3 * EXCERPT),
      itemLinks("Counted under", [...new Set(copies.flatMap((c) => c.makes.map(({ point }) => point)))]),
    ];
  };
  const shown = (chosen ? [chosen] : summary.campaigns).filter((campaign) => copiesOf(campaign).length);
  return h(
    "section",
    { class: "pile" },
    note("Copies of one letter, exact or lightly changed. Each copy counts, unless you choose to count each campaign once."),
    shown.length ? unfolding("campaigns", "campaigns", shown, card) : nothing("No campaigns here."),
    chosen && commentList("copies", copiesOf(chosen).map((comment) => ({ comment }))),
  );
}
