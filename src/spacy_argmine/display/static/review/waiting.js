// What the user does while a request is under way waits, and is then done in the same order.
// So a key acts on what was selected when it was pressed, however slow the disk is.

let busy = 0;
let waiting = []; // Functions.
let isDrawing = false; // The selection is being moved by a reply, and not by the user.
let pressed = null; // While a button of the mouse is down: who waits for its release.

// Wait for `work`, and hold back the user's input until the caller has drawn the result.
async function whileBusy(work) {
  document.body.ariaBusy = Boolean(++busy);
  try {
    const result = await work;
    // Drawing would pull the page from under a drag. A click ends just after its release.
    while (pressed) await new Promise((resume) => pressed.push(() => setTimeout(resume)));
    return result;
  } catch (error) {
    waiting = []; // They were meant for a state that did not come about.
    throw error;
  } finally {
    setTimeout(() => {
      busy--;
      while (!busy && waiting.length) waiting.shift()();
      document.body.ariaBusy = busy > 0;
    });
  }
}

const inTurn = (act) => (busy ? waiting.push(act) : act());
const submit = (key, typed = "") => inTurn(Object.assign(() => replay(key, typed), { key }));

// A key that waited may have opened the dialog for a label, which the keys after it then type.
function replay(key, typed) {
  if (!$("naming").open) commandFor(key)?.run();
  else if (key === "Enter") $("label").form.requestSubmit();
  else if (key === "Escape") $("naming").close();
  else if (key === "Backspace") $("label").value = $("label").value.slice(0, -1);
  else $("label").value += typed;
}

// The reply will select what it changed, so what the user has just selected is selected again.
function keepSelection() {
  if (!busy || isDrawing) return;
  const [id, range] = [held && idOf(held), words];
  waiting.push(() => {
    if (id && !keyWithId(id)) {
      waiting = [];
      hold(null);
      notify("What you selected went with the change before.", "warning");
    } else if (aim) stopAiming(aim.choices.includes(keyWithId(id)) && keyWithId(id));
    else if (range) selectWords(range);
    else hold(id && partOf(keyWithId(id)), view);
  });
}

function release() {
  for (const resume of pressed ?? []) resume();
  pressed = null;
}

$("reader").addEventListener("pointerdown", ({ button }) => button || (pressed ??= []), { capture: true });
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, release);
addEventListener("pointermove", ({ buttons }) => buttons || release());
// Whatever was typed before a document appeared was not meant for it.
document.addEventListener("shown", () => (waiting = waiting.filter(({ key }) => key === "[" || key === "]")));
addEventListener(
  "keydown",
  (event) => {
    const key = keyName(event);
    const isUnwanted = event.repeat && (key === "Ctrl+Enter" || busy);
    const typed = key && event.key.length === 1 && !event.ctrlKey && !event.metaKey ? event.key : "";
    if (!(busy || isUnwanted) || !(typed || commands.some((command) => command.key === key))) return;
    event.preventDefault();
    event.stopPropagation();
    if (!isUnwanted) submit(key, typed);
  },
  { capture: true },
);
