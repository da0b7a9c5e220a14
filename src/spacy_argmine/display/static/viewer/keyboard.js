// Keys. The first command that has the key, and whose time it is, runs.

const focusIsOn = (selector) => document.activeElement.matches(selector);
const severalDocuments = () => documents.length > 1;

async function focusSearch() {
  if (current) await go(undefined);
  $("search").focus();
}

function stepInIndex(by) {
  const at = document.activeElement.closest("#listing tr")?.sectionRowIndex ?? -1;
  if (at + by < listed.length) focusRow(Math.max(at + by, -1));
}

const commands = [
  { key: "ArrowDown", when: () => !current, run: () => stepInIndex(1) },
  { key: "ArrowUp", when: () => !current, run: () => stepInIndex(-1) },
  { key: "Enter", when: () => focusIsOn("#search") && listed.length, run: () => go(listed[0]) },
  { key: "ArrowDown", when: () => held, run: () => walk(1) },
  { key: "ArrowUp", when: () => held, run: () => walk(-1) },
  { key: "ArrowLeft", when: () => held, run: () => walk("parent") },
  { key: "ArrowRight", when: () => held, run: () => walk("child") },
  { key: "Enter", when: () => held, run: () => hold(nextCopy(held)) },
  { key: "j", when: () => view, run: () => stepInText(1) },
  { key: "k", when: () => view, run: () => stepInText(-1) },
  { key: "n", when: () => view, run: () => stepInOutline(1) },
  { key: "Shift+n", when: () => view, run: () => stepInOutline(-1) },
  { key: "Escape", when: () => held, run: () => hold(null) },
  { key: "Escape", when: () => current && severalDocuments(), run: () => go(undefined) },
  { key: "[", when: () => current, run: () => step(-1) },
  { key: "]", when: () => current, run: () => step(1) },
  { key: "/", when: severalDocuments, run: focusSearch },
  { key: "?", when: () => true, run: () => $("keys").showModal() },
];

// A press as the commands name it, such as "Ctrl+Shift+z". Null if it belongs to a control.
function keyName({ key = "", code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (document.querySelector("dialog[open]")) return null;
  if (focusIsOn("#search") && !["ArrowDown", "ArrowUp", "Enter"].includes(key)) return null;
  if (focusIsOn("select") || (focusIsOn("#threshold") && key.startsWith("Arrow"))) return null;
  if (focusIsOn("button, a, summary") && key === "Enter" && !ctrlKey && !metaKey) return null;
  const isLetter = /^\p{L}$/u.test(key);
  // A sign may need Shift, Option or AltGr, which reports both Ctrl and Alt.
  if (key.length === 1 && !isLetter) return metaKey || (ctrlKey && !altKey) ? null : key;
  // On a keyboard of another alphabet, a letter goes by its place.
  const name = !isLetter ? key : (/[a-z]/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift", name].filter(Boolean).join("+");
}

const commandFor = (key) => commands.find((command) => command.key === key && command.when());

document.onkeydown = (event) => {
  const command = commandFor(keyName(event));
  if (!command) return;
  event.preventDefault();
  command.run();
};
$("help").onclick = () => $("keys").showModal();
