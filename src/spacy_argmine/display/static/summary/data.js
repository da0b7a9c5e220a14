// The summary, indexed. Points and themes are `items`, and each has its comments as `members`.

const summary = JSON.parse($("summary").textContent);
const columns = Object.keys(summary.groups);
const comments = new Map(summary.documents.map((d) => [d.id, { ...d }]));
const everyone = [...comments.values()];
let points, themes, items;

const commentOf = (quote) => comments.get(quote.document);
const isAnswer = (comment) => comment.pile !== "filler";
const isTheme = (item) => Boolean(item.points);
// A question that allows several answers puts a comment in several groups.
const valuesOf = (comment, column) => [comment.groups[column]].flat();

summary.campaigns.forEach((campaign, index) => {
  campaign.number = index + 1;
  for (const id of campaign.documents) comments.get(id).campaign = campaign;
});

// A point under no heading is listed among the `themes` as itself.
function index() {
  for (const comment of everyone) Object.assign(comment, { makes: [], pile: "unmatched" });
  for (const id of summary.filler) comments.get(id).pile = "filler";
  points = summary.key_points.map((point) => ({ ...point, members: point.quotes.map(commentOf) }));
  items = new Map(points.map((point) => [point.id, point]));
  for (const point of points) {
    point.members.forEach((comment, i) => {
      comment.pile = "matched";
      comment.makes.push({ point, quote: point.quotes[i] });
    });
  }
  themes = summary.themes.map((entry) => {
    if (items.has(entry.id)) return items.get(entry.id);
    const theme = { ...entry, points: entry.key_points.map((id) => items.get(id)) };
    theme.members = [...new Set(theme.points.flatMap((point) => point.members))];
    for (const point of theme.points) point.theme = theme;
    items.set(theme.id, theme);
    return theme;
  });
}

// For each group of a column, how many of these comments are in it.
function tally(members, column) {
  const counts = new Map(summary.groups[column].map(({ value }) => [value, 0]));
  for (const comment of members) {
    for (const value of valuesOf(comment, column)) counts.set(value, counts.get(value) + 1);
  }
  return counts;
}
