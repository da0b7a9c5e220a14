// The live page's keys and buttons.

function onEditKey(event) {
  const dialog = all("dialog[open]").at(-1);
  const key = event.key.toLowerCase();
  const from = event.target;
  const command = event.ctrlKey || event.metaKey;
  if ((dialog && dialog.id !== "comment") || event.altKey || (command && !["z", "y"].includes(key))) return false;
  const press = (root) => all("[data-key]", root ?? h("p", {})).find((button) => button.dataset.key === key);
  const item = items.get(from.closest(".row[data-id]")?.dataset.id ?? $("detail")?.dataset.id);
  const [, [, edit] = []] = (item && !dialog && editsOf(item).find(([own]) => own === key)) || [];
  const stepping = (command || key === "u") && $(event.shiftKey || key === "y" ? "redo" : "undo");
  const button =
    stepping ||
    press($("check")) ||
    press(from.closest(".comments > li, .made > li") ?? dialog?.querySelector("div > .tools")) ||
    (!dialog && { "?": $("help"), escape: $("leave") }[key]);
  const action = button ? () => button.click() : edit ? () => edit(item) : key === "a" && !dialog && (() => add(item));
  if (action && !event.repeat) action();
  return Boolean(action);
}

tools.key = onEditKey;
$("add").addEventListener("click", () => add(chosenItem()));
$("help").addEventListener("click", () => $("keys").showModal());
$("downloads").addEventListener("click", () => $("files").showModal());
for (const action of ["undo", "redo"]) $(action).addEventListener("click", () => changeNow(action));
for (const link of all("#files a")) link.href = withToken(`/download/${link.dataset.suffix}`);
addEventListener("focus", refresh);
addEventListener("beforeunload", (event) => busy && event.preventDefault());
setBusy(false);
start();
