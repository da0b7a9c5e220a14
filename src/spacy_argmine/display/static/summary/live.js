// The live page's keys and buttons.

// What a key does where the focus is, if anything.
function actionOf({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const dialog = document.querySelector("dialog[open]");
  const letter = key.toLowerCase();
  const click = (button) => button && (() => button.click());
  const buttonIn = (root) => root && all("[data-key]", root).find((button) => button.dataset.key === letter);
  if (altKey || (dialog && dialog.id !== "comment")) return null;
  if (ctrlKey || metaKey) return click({ z: $(shiftKey ? "redo" : "undo"), y: $("redo") }[letter]);
  if (letter === "u") return click($(shiftKey ? "redo" : "undo"));
  const near = buttonIn(target.closest(".comments > li, .made > li")) ?? buttonIn(dialog?.querySelector("div > .tools") ?? $("check"));
  if (near || dialog) return click(near);
  const item = items.get(target.closest(".row[data-id]")?.dataset.id ?? $("detail")?.dataset.id);
  const edit = item && editsOf(item).find((own) => own.key === letter);
  if (edit) return () => edit.start(item);
  return { a: () => add(item), "?": click($("help")), escape: click($("leave")) }[letter];
}

tools.key = (event) => {
  const action = actionOf(event);
  if (action && !event.repeat) action();
  return Boolean(action);
};
$("add").addEventListener("click", () => add(chosenItem()));
$("help").addEventListener("click", () => $("keys").showModal());
$("downloads").addEventListener("click", () => $("files").showModal());
for (const action of ["undo", "redo"]) $(action).addEventListener("click", () => changeNow(action));
for (const link of all("#files a")) link.href = withToken(`/download/${link.dataset.suffix}`);
// An open dialog speaks of the summary as it was, and the server must know that.
addEventListener("focus", () => $("question").open || refresh());
addEventListener("beforeunload", (event) => busy && event.preventDefault());
setBusy(false);
start();
