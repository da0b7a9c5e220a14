// Talking to the server. It saves a change before it answers, and only then is the page redrawn.

const session = JSON.parse($("session").textContent);
// A tab undoes its own changes alone. Its name outlasts a reload, but is not there to be duplicated.
const tab = sessionStorage.tab ?? String(Math.random());
delete sessionStorage.tab;
addEventListener("pagehide", () => (sessionStorage.tab = tab));

const ask = (path, body) => whileBusy(request(path, body && { ...body, tab }));

function notify(message, className = "") {
  Object.assign($("notice"), { value: message, className });
}

function takeIn(doc, { html, row, parts, cycle, revision, undo, redo }) {
  Object.assign(doc, row, { facts: doc.facts, parts, cycle, revision, undo, redo });
  showProgress();
  return parsed(html);
}

async function articleOf(doc) {
  $("reader").classList.add("leaving");
  try {
    const article = takeIn(doc, await ask("open", { address: doc.address }));
    alarm("");
    return article;
  } catch (error) {
    alarm(error.message);
    return null;
  } finally {
    $("reader").classList.remove("leaving");
  }
}

// Put a new version of the open document in the place of the old, without losing the reader's place.
// The text moves only to show what was undone or redone, which comes with a `notice`.
function redraw(article, { selected, words: lost, notice } = {}) {
  const panes = () => all(".pane, .outline ol", view).reverse();
  const places = panes().map(({ scrollTop, scrollLeft }) => ({ scrollTop, scrollLeft }));
  const chosenZoom = zoom !== firstZoom() && zoom;
  isDrawing = true;
  clearWords();
  held = heldBounds = view = null;
  $("reader").replaceChildren(article);
  showView(viewName);
  if (chosenZoom) zoomTo(chosenZoom);
  panes().forEach((pane, i) => Object.assign(pane, places[i]));
  hold(selected && partOf(keyWithId(selected)), notice ? null : view.querySelector(".side"));
  if (lost) selectWords(fromCodePoints(lost));
  isDrawing = false;
  if (!held) view.querySelector(".text").focus({ preventScroll: true, focusVisible: false });
}

// Whether the change was saved.
async function change(action, parameters = {}) {
  const doc = current;
  cameFromAccepting = null;
  try {
    const reply = await ask("change", { address: doc.address, revision: doc.revision, action, arguments: parameters });
    const article = takeIn(doc, reply);
    if (doc === current) redraw(article, reply);
    alarm("");
    notify(reply.notice ?? `Saved in ${session.file}`, reply.notice && "retraced");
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
