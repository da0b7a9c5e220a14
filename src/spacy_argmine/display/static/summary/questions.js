// The dialog that asks what a change needs. It stays open, with what was typed, until that is saved.

function ask({ title, fields = [], hint, button, submit }) {
  const problem = h("p", { class: "problem", role: "alert" });
  const send = async (event) => {
    event.preventDefault();
    if (busy) return;
    problem.textContent = "";
    problem.textContent = (await change(...submit())) ?? "";
    if (!$("question").open) alarm(problem.textContent);
  };
  const confirm = h("button", { class: "primary" }, button);
  const cancel = h("button", { type: "button", click: () => $("question").close() }, "Cancel");
  // Enter alone makes a new line in a box of several lines, and does nothing in a list.
  const keydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.target.matches("select"))) return;
    event.preventDefault();
    confirm.click();
  };
  const footer = h("footer", {}, note(hint), cancel, confirm);
  $("question").replaceChildren(h("form", { submit: send, keydown }, h("h2", { id: "question-title" }, title), fields, problem, footer));
  $("question").showModal();
  const first = $("question").querySelector("input, textarea") ?? confirm;
  first.focus();
  if (first.matches("input")) first.select();
}

const labelled = (label, field) => h("label", {}, h("span", {}, label), field);
const line = (value = "") => h("input", { value, required: true, maxlength: 300, autocomplete: "off" });

// A list that typing narrows. `choice()` gives { id }, or { text } for what was typed, if `fresh` words that.
function picker(label, options, fresh) {
  const list = h("select", { size: 8, required: true, "aria-label": label, dblclick: () => list.form.requestSubmit() });
  const fill = () => {
    const typed = field.value.trim();
    const words = fold(typed).split(/\s+/);
    const fitting = options.filter(({ text }) => words.every((word) => fold(text).includes(word)));
    const isNew = fresh && typed && !options.some(({ text }) => fold(text) === fold(typed));
    list.replaceChildren(...fitting.map(({ id, text }) => new Option(text, id)), ...(isNew ? [new Option(`${fresh}: ${typed}`, "+")] : []));
    list.selectedIndex = 0;
  };
  const keydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    list.selectedIndex = Math.min(Math.max(list.selectedIndex + step, 0), list.length - 1);
  };
  const field = h("input", { input: fill, keydown, maxlength: 300, autocomplete: "off" });
  fill();
  const choice = () => (list.value === "+" ? { text: field.value } : { id: list.value });
  return { fields: [labelled(label, field), list], choice };
}
