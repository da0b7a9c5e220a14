// Sending changes to the server, one at a time, and taking in what it has made of them.

// Nobody reads a comment faster, so a key or click that comes sooner was meant for the one before.
const GLANCE_MS = 450;
const session = JSON.parse($("session").textContent);
// Undo takes back only this tab's changes, also after a reload.
const tab = (sessionStorage.tab ??= String(Math.random()));
let busy = false;
let changedAt = -Infinity;
let fading;

const isSettled = () => !busy && performance.now() - changedAt > GLANCE_MS;

function tell(...message) {
  clearTimeout(fading);
  $("news").replaceChildren(...message);
  if (!busy) fading = setTimeout(() => $("news").replaceChildren(), 9000);
}

function setBusy(value) {
  busy = value;
  document.body.setAttribute("aria-busy", value);
  for (const action of ["undo", "redo"]) {
    $(action).disabled = !session[action];
    $(action).title = session[action] ?? "";
  }
}

// The server sends only the points that differ from those of this tab's revision.
function takeIn({ changed, order, themes, filler, ...rest }) {
  const known = new Map([...summary.key_points, ...changed].map((point) => [point.id, point]));
  Object.assign(summary, { themes, filler, key_points: order.map((id) => known.get(id)) });
  Object.assign(session, rest);
  index();
}

// Draw the page again, with the focus where it was, or else on what has taken that place.
function redraw(id) {
  const from = document.activeElement;
  const region = from.closest("#points, #detail, .pile");
  const stop = from.closest("li")?.querySelector(STOPS);
  const position = region ? all(STOPS, region).indexOf(stop) : -1;
  const left = state.has("point") && !chosenItem();
  if (id || left) writeAddress(place({ point: id, view: id === state.get("point") && state.get("view") }));
  readChoices();
  render();
  showComment();
  changedAt = performance.now();
  if (document.activeElement !== document.body) return;
  const stops = position < 0 ? [] : all(STOPS, $(region.id) ?? $("view"));
  const same = stop?.dataset.comment && stops.find((other) => other.dataset.comment === stop.dataset.comment);
  [id && rowOf(id), same, stops[position], stops.at(-1), $("point-title")].find(isShown)?.focus();
}

const seen = () => ({ revision: session.revision, checking: viewName() === "check" ? chosenItem()?.id : undefined });

// Fetch what another tab has changed, and the comment to check.
async function refresh() {
  if (busy) return;
  setBusy(true);
  try {
    const reply = await request("/state", seen());
    if (reply.revision === session.revision && (!reply.checking || reply.checking === session.checking)) return;
    takeIn(reply);
    redraw();
  } catch (error) {
    alarm(error.message);
  } finally {
    setBusy(false);
  }
}

// Resolves to why the change was not made, or to nothing if it is saved.
async function change(action, values = {}) {
  if (busy) return "The last change is still being saved. Try again in a moment.";
  setBusy(true);
  const slow = setTimeout(tell, 300, "Counting and saving…");
  try {
    const { message, focus, ...reply } = await request("/change", { ...seen(), tab, action, arguments: values });
    takeIn(reply);
    $("question").close();
    setBusy(false);
    alarm("");
    redraw(items.has(focus) && focus);
    tell(message);
  } catch (error) {
    setBusy(false);
    tell();
    if (error.status === 409) await refresh();
    return `Nothing was changed. ${error.message}`;
  } finally {
    clearTimeout(slow);
  }
}

// For a change that no dialog stands behind.
const changeNow = async (action, values) => busy || alarm((await change(action, values)) ?? "");
