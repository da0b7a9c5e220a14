// Talking to the server. It saves a change before it answers, and only then is the page redrawn.

const session = JSON.parse($("session").textContent);
let busy = 0;
let waiting = []; // Keys that were pressed while a request was under way.

async function ask(path, body) {
  document.body.ariaBusy = Boolean(++busy);
  try {
    return await request(path, body);
  } catch (error) {
    waiting = []; // They were meant for a state that did not come about.
    throw error;
  } finally {
    setTimeout(() => {
      busy--; // Not before the caller has drawn the reply.
      while (!busy && waiting.length) replay(waiting.shift());
      document.body.ariaBusy = busy > 0;
    });
  }
}

function submit(key, typed = "") {
  if (busy) waiting.push({ key, typed });
  else commandFor(key)?.run();
}

// A key that waited may have opened the dialog for a label, which the keys after it then type.
function replay({ key, typed }) {
  if (!$("naming").open) commandFor(key)?.run();
  else if (key === "Enter") $("label").form.requestSubmit();
  else if (key === "Escape") $("naming").close();
  else if (key === "Backspace") $("label").value = $("label").value.slice(0, -1);
  else $("label").value += typed;
}

function notify(message, className = "") {
  Object.assign($("notice"), { value: message, className });
}

function takeIn(doc, { html, row, parts, revision, undo, redo }) {
  Object.assign(doc, row, { facts: doc.facts, parts, revision, undo, redo });
  showProgress();
  return parsed(html);
}

async function articleOf(doc) {
  try {
    const article = takeIn(doc, await ask("open", { address: doc.address }));
    alarm("");
    return article;
  } catch (error) {
    alarm(error.message);
    return null;
  }
}

// Put a new version of the open document in the place of the old, without losing the reader's place.
function redraw(article, selected) {
  const panes = () => all(".pane, .outline ol", view).reverse();
  const places = panes().map(({ scrollTop, scrollLeft }) => ({ scrollTop, scrollLeft }));
  const chosenZoom = zoom !== Math.max(fittingZoom(), SMALLEST_FIT) && zoom;
  const bounds = heldBounds;
  clearWords();
  held = heldBounds = view = null;
  $("reader").replaceChildren(article);
  showView(viewName);
  if (chosenZoom) zoomTo(chosenZoom);
  panes().forEach((pane, i) => Object.assign(pane, places[i]));
  const key = Object.keys(current.parts).find((key) => current.parts[key].id === selected);
  hold(key ? partOf(key) : bounds && nodeWithin(bounds));
  if (!held) view.querySelector(".text").focus({ preventScroll: true, focusVisible: false });
}

// Whether the change was saved.
async function change(action, parameters = {}) {
  const doc = current;
  if (busy) return false;
  try {
    const reply = await ask("change", { address: doc.address, revision: doc.revision, action, arguments: parameters });
    const article = takeIn(doc, reply);
    if (doc === current) redraw(article, reply.selected);
    alarm("");
    notify(`Saved in ${session.file}`);
    return true;
  } catch (error) {
    if (error.status === 422) {
      notify(error.message, "warning");
      return false;
    }
    if (error.status === 409) await catchUp();
    const advice = error.status === 409 ? " You now see its newest version; make your change again." : "";
    notify("");
    alarm(`Your last change was not saved. ${error.message}${advice}`);
    return false;
  }
}

// Take in what another tab has done.
async function catchUp() {
  const [doc, revision] = [current, current?.revision];
  try {
    const statuses = new Map(Object.entries(await ask("statuses")));
    const stale = documents.filter((other) => other.status !== (statuses.get(other.address) ?? "new"));
    for (const other of stale) other.status = statuses.get(other.address) ?? "new";
    showProgress();
    if (!current && stale.length) list();
    const article = doc && takeIn(doc, await ask("open", { address: doc.address }));
    if (article && doc === current && doc.revision !== revision) redraw(article);
  } catch (error) {
    alarm(error.message);
  }
}

function showProgress() {
  const accepted = documents.filter((doc) => doc.status === "accepted").length;
  Object.assign($("done"), { max: documents.length, value: accepted });
  $("tally").value = `${figures(accepted)} of ${figures(documents.length)} accepted`;
}

document.addEventListener("visibilitychange", () => document.hidden || catchUp());
window.addEventListener(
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
