// The editor's commands, and the bar that offers those which fit the selection.

const TYPES = [
  ["t", "Thesis", "major_claim"],
  ["c", "Claim", "claim"],
  ["p", "Premise", "premise"],
];
const LABELS = [
  ["s", "Support", "support"],
  ["a", "Attack", "attack"],
];

const onProposition = () => held?.matches(".node");
const onLink = () => held?.matches(".link");
const onStatement = () => words || onProposition();
const inText = () => view && !held;
const heldLabel = () => held && current.parts[keyOf(held)].label;
const edit = (action, parameters) => change(action, { id: idOf(held), ...parameters });
const hasOwnType = () => onProposition() && !TYPES.some(([, , type]) => type === heldLabel());

function setLabel(label) {
  if (held) return edit("relabel", { label });
  const [start, end] = toCodePoints(words);
  return change("add", { start, end, label });
}

function askForLabel() {
  const known = onLink() ? session.labels : session.types;
  $("asked").textContent = onLink() ? "Label" : "Type";
  $("labels").replaceChildren(...known.map((label) => new Option(label)));
  $("label").value = "";
  $("label").form.onsubmit = () => {
    if (!known.includes($("label").value.trim())) known.push($("label").value.trim());
    setLabel($("label").value);
  };
  $("naming").showModal();
}

function moveEdge(edge, by, granularity) {
  if (words) selectWords(moved(words, edge, by, granularity));
  else resize(moved(heldWords(), edge, by, granularity));
}

function letGoOfWords() {
  clearWords();
  showActions();
}

let linksOf = null; // The proposition whose links L is going through.

function nextLink() {
  const around = (key) => ["data-sources~", "data-target"].flatMap((end) => all(`.link[${end}="${key}"]`, view));
  if (onProposition()) linksOf = keyOf(held);
  else if (!around(linksOf).includes(held)) linksOf = sourcesOf(held)[0];
  const links = around(linksOf);
  if (links.length) hold(links[(links.indexOf(held) + 1) % links.length]);
  else notify("It has no links.", "warning");
}

const TIME_TO_SEE = 1000; // Milliseconds. Any sooner, accepting an untouched document is a double tap.
let unseenUntil = 0;
let cameFromAccepting = null; // The document whose acceptance led here, until something changes.

async function acceptAndGoOn() {
  if (performance.now() < unseenUntil) {
    unseenUntil = performance.now() + TIME_TO_SEE;
    return notify("This document has only just opened, so it was not accepted.", "warning");
  }
  const doc = current;
  if (!(await change("accept")) || doc !== current) return;
  const at = listed.indexOf(doc);
  const next = [...listed.slice(at + 1), ...listed.slice(0, at + 1)].find((other) => other.status !== "accepted");
  if (next) await go(next);
  if (current === next) cameFromAccepting = doc;
  notify(`Accepted ${doc.name.slice(0, 40)}.${next ? "" : " That was the last in the list."}`);
  showActions();
}

async function undo() {
  const doc = cameFromAccepting ?? current;
  if (doc !== current) await go(doc);
  if (doc === current) change("undo");
}

function startOver() {
  if (confirm("Start over, and drop all your corrections to this document?")) change("reset");
}

function deleteHeld() {
  lastPlace = boundsOf(onLink() ? partOf(sourcesOf(held)[0]) : held) ?? lastPlace;
  edit("delete");
}

const ARROWS = Object.entries({ ArrowDown: 1, ArrowUp: -1, ArrowRight: 1, ArrowLeft: -1 });
const unitOf = (arrow) => (/Down|Up/.test(arrow) ? "sentence" : "word");

// While a target is being chosen, these are the only commands.
const aimingCommands = [
  ...[...ARROWS, ["j", 1], ["k", -1]].map(([key, by]) => ({ key, run: () => stepAim(by) })),
  ...[..."0123456789"].map((key) => ({ key, run: () => typeAim(key) })),
  { key: "Enter", label: "Link them", run: () => stopAiming(aim.key) },
  { key: "Escape", label: "Cancel", run: () => stopAiming() },
];

// Those with a `label` get a button.
const editingCommands = [
  { key: "Escape", when: () => drag, run: stopDragging },
  { key: "Escape", when: () => words, run: letGoOfWords },
  ...ARROWS.flatMap(([arrow, by]) => [
    { key: arrow, when: inText, run: () => stepInWords(by, unitOf(arrow)) },
    ...["Alt+Shift", "Shift"].map((keys, edge) => ({
      key: `${keys}+${arrow}`,
      when: () => words || boundsOf(held),
      run: () => moveEdge(edge, by, unitOf(arrow)),
    })),
  ]),
  ...TYPES.map(([key, label, value]) => ({ key, label, value, when: onStatement, run: () => setLabel(value) })),
  ...LABELS.map(([key, label, value]) => ({ key, label, value, when: onLink, run: () => setLabel(value) })),
  { key: "o", label: "Other…", when: () => words || held, run: askForLabel },
  { key: "m", label: "Claim or not", when: hasOwnType, run: () => edit("mark") },
  { key: "m", when: onProposition, run: () => edit("mark") },
  ...LABELS.map(([key, name, label]) => ({
    key,
    label: `${name}s…`,
    when: onProposition,
    run: () => startAiming(`${label}s`, (target) => edit("link", { target, label })),
  })),
  {
    key: "w",
    label: "Joins link…",
    when: () => onProposition() && linkKeys().length,
    run: () => startAiming("joins", (target) => edit("join", { target }), linkKeys()),
  },
  { key: "f", label: "Flip", when: onLink, run: () => edit("flip") },
  { key: "r", label: "Redirect…", when: onLink, run: () => startAiming("goes to", (target) => edit("aim", { target })) },
  { key: "u", label: "Split", when: () => onLink() && sourcesOf(held).length > 1, run: () => edit("split") },
  { key: "l", when: () => held, run: nextLink },
  { key: "e", when: () => boundsOf(held), run: () => selectWords(heldWords()) },
  { key: "Delete", label: "Delete", when: () => held, run: deleteHeld },
  { key: "Backspace", when: () => held, run: deleteHeld },
  { key: "Ctrl+z", when: () => view, run: undo },
  ...["Ctrl+Shift+z", "Ctrl+y"].map((key) => ({ key, when: () => view, run: () => change("redo") })),
  { key: "Ctrl+Enter", when: () => view, run: acceptAndGoOn },
  // These two have a button and no key.
  { key: "reopen", when: () => view, run: () => change("reopen") },
  { key: "reset", label: "Start over", when: () => inText() && !words && current.status !== "new", run: startOver },
];

const freeCommands = [...editingCommands, ...commands.splice(0)];
commands.push(
  ...aimingCommands.map((command) => ({ ...command, when: () => aim })),
  ...freeCommands.map((command) => ({ ...command, when: () => !aim && command.when() })),
);

// The second click of a double one would hit whichever button has taken the place of the first.
const once = (key) => (event) => event.detail < 2 && submit(key);

function buttonFor({ key, label, value }) {
  const shortcut = { Escape: "Esc", Delete: "Del", reset: "" }[key] ?? key.replace(/^./, (c) => c.toUpperCase());
  const button = h("button", { value: key, click: once(key) }, label, shortcut && h("kbd", {}, shortcut));
  if (value && held) button.ariaPressed = value === heldLabel();
  return button;
}

// The first target that is offered may be out of sight.
function wordsOf(key) {
  const text = all(`mark[data-keys~="${key}"]`, view).map((mark) => mark.textContent).join(" ");
  const [, end] = widened(text, [0, 0], 50);
  return text && `“${text.slice(0, end).trim()}${end < text.length ? "…" : ""}” `;
}

// What is selected, and a hint on what to do next.
function situation() {
  const name = held && (onLink() ? `Link ${current.parts[keyOf(held)].route}` : `Proposition ${keyOf(held)}`);
  if (aim) return [`${name} ${aim.prompt} ${nameOf(aim.key)}?`, `${wordsOf(aim.key)}Click the target, type its number, or use ↑ ↓.`];
  if (held) return [name, ""];
  if (words) return ["Make these words a", "Shift ← → moves the end."];
  return ["", "Select words to make a proposition (↓ and → do too), or a box to change it (J). Drag a box onto another to link them."];
}

function showActions() {
  $("editor").hidden = $("history").hidden = !view;
  if (!view) return;
  [$("subject").textContent, $("hint").textContent] = situation();
  $("hint").className = words || aim ? "" : "needed";
  $("editor").className = aim ? "aiming" : "";
  $("actions").replaceChildren(...commands.filter((command) => command.label && command.when()).map(buttonFor));
  $("cycle").value = current.cycle ? `These argue in a circle: ${current.cycle}` : "";
  $("undo").disabled = !current.undo && !cameFromAccepting;
  $("redo").disabled = !current.redo;
  const accepted = current.status === "accepted";
  $("accept").ariaPressed = accepted;
  $("accept").textContent = accepted ? "✓ Accepted" : "Accept";
  $("accept").title = accepted ? "Click to take that back" : "The map is right: use it for training (Ctrl+Enter)";
}

function selectionMoved() {
  aim = null;
  markTarget(null);
  if (held) clearWords();
  words = null;
  notify("");
  placeGrips();
  showActions();
}

document.addEventListener("held", () => {
  unseenUntil = 0;
  selectionMoved();
  keepSelection();
});
document.addEventListener("shown", () => {
  unseenUntil = performance.now() + TIME_TO_SEE;
  cameFromAccepting = null;
  selectionMoved();
  if (!current) list();
});
// A button must not take the focus, or with it the selected words.
for (const bar of [$("editor"), $("history")]) bar.onmousedown = (event) => event.preventDefault();
$("undo").onclick = () => submit("Ctrl+z");
$("redo").onclick = () => submit("Ctrl+y");
$("accept").onclick = (event) => once(current.status === "accepted" ? "reopen" : "Ctrl+Enter")(event);
$("previous").onclick = () => submit("[");
$("next").onclick = () => submit("]");
$("back").onclick = () => inTurn(() => go(undefined));
$("cancel").onclick = () => $("naming").close();

addFacet("status", "Status", (doc) => doc.status, ["new", "edited", "accepted"]);
showProgress();
if (!location.hash && session.place) writeAddress(addressWith({ doc: session.place }));
start();
