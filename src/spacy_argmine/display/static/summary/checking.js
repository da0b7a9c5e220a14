// Checking a point's count: one drawn comment at a time. Whether the model matched it is not shown.

const ROUND = 25;
const goingOn = new Map(); // For a point, the number of verdicts at which she chose to go on.

const drawnOf = (point) => point.verdicts.filter(({ drawn }) => drawn).length;
const inOrder = () => themes.flatMap((theme) => theme.points ?? [theme]);
const isUnfinished = (point) => drawnOf(point) < ROUND && !(point.check && point.check.low === point.check.high);

const refreshWhenFree = () => (busy ? setTimeout(refreshWhenFree, 100) : refresh());

function check(item) {
  const point = item.points?.find(isUnfinished) ?? item.points?.[0] ?? item;
  goingOn.set(point.id, drawnOf(point));
  go(addressWith({ view: "check", point: point.id }));
}

function question(point, { document: id, start, end }) {
  const comment = comments.get(id);
  const answer = (makes) => () => isSettled() && changeNow("verdict", { id: point.id, document: id, makes });
  return [
    h("div", { id: "asked", "data-document": id }, marked(comment.text, [{ start, end }].filter(() => comment.text.length > EXCERPT)), h("small", {}, `#${id}`)),
    h(
      "div",
      { class: "answers" },
      keyButton("y", ["Yes, it does ", h("kbd", {}, "Y")], answer(true)),
      keyButton("n", ["No ", h("kbd", {}, "N")], answer(false)),
      note("Count it if any part makes the point. One that opposes it is a no."),
    ),
  ];
}

function pause(point, asked) {
  const order = inOrder();
  const at = order.indexOf(point);
  const next = [...order.slice(at + 1), ...order.slice(0, at)].find(isUnfinished);
  const goOn = () => {
    goingOn.set(point.id, drawnOf(point));
    redraw();
  };
  return [
    h("p", { id: "finished" }, asked ? `That makes ${drawnOf(point)}. More would narrow the interval further.` : "You have seen every comment, so this count is exact."),
    h(
      "div",
      { class: "answers" },
      next && keyButton("c", [`Check ${named(next)} `, h("kbd", {}, "C")], () => check(next), "primary"),
      asked && keyButton("m", [`${ROUND} more `, h("kbd", {}, "M")], goOn),
    ),
  ];
}

function checkView() {
  const point = chosenItem();
  if (!point || isTheme(point)) return nothing("Choose a key point to check.");
  const done = drawnOf(point);
  const known = session.checking === point.id;
  if (!known) setTimeout(refreshWhenFree);
  const resting = done > 0 && done % ROUND === 0 && goingOn.get(point.id) !== done;
  const goal = resting ? done : done - (done % ROUND) + ROUND;
  const wanted = Math.max(session.fewest - done, 1);
  return h(
    "section",
    { id: "check" },
    h("a", { id: "leave", href: place({ point: point.id }) }, "← Back to the point"),
    h("p", { class: "crumb" }, "Does this comment make the point?"),
    h("h2", { id: "point-title", tabindex: "-1" }, wording(point.text)),
    point.description && note(point.description),
    point.wordings.length > 0 && !point.renamed && note(`Or: ${point.wordings.join("; ")}`),
    h("p", { class: "meter" }, h("progress", { max: goal, value: done, "aria-label": "Comments checked" }), h("small", {}, `${done} of ${goal}`)),
    !known ? nothing("Drawing a comment…") : session.asked && !resting ? question(point, session.asked) : pause(point, session.asked),
    h("p", { class: "count" }, countInWords(countOf(point))),
    note(point.check ? `Checked on ${counted(done, "comment")}. The range is a 95% interval.` : `Not checked: ${counted(wanted, "more comment")} will give a corrected count.`),
  );
}

VIEWS.set("check", checkView);
