// Choosing the target of a link: by a click, by the arrow keys, or by typing its number.

let aim = null;

const idOf = (part) => current.parts[keyOf(part)].id;
const keyWithId = (id) => Object.keys(current.parts).find((key) => current.parts[key].id === id);
const linkKeys = () => Object.keys(current.parts).filter((key) => key.startsWith("L"));
const nameOf = (key) => (key.startsWith("L") ? `link ${current.parts[key].route}` : key);

// `finish` is given the id of the one of `keys` that is chosen.
function startAiming(prompt, finish, keys = Object.keys(current.parts)) {
  const from = held.matches(".link") ? held.dataset.target : keyOf(held);
  const choices = keys.filter((key) => key !== keyOf(held));
  if (!choices.length) return notify("There is nothing to link it to yet.", "warning");
  aim = { prompt, finish, choices, typed: "" };
  const claims = choices.filter((key) => current.parts[key].label.endsWith("claim"));
  const likeliest = (keys) => keys.findLast((key) => +key < +from) ?? keys[0];
  // The reader has not asked to go there, so nothing scrolls.
  aimAt(likeliest(claims) ?? likeliest(choices), view);
}

function aimAt(key, origin) {
  markTarget(partOf((aim.key = key)));
  reveal(partOf(key), origin);
  showActions();
}

function markTarget(part) {
  for (const marked of all(".aimed")) marked.classList.remove("aimed");
  const key = part && keyOf(part);
  for (const twin of key ? all(`[data-keys~="${key}"], [data-link="${key}"]`, view) : []) twin.classList.add("aimed");
}

function stepAim(by) {
  aim.typed = "";
  aimAt(aim.choices.at((aim.choices.indexOf(aim.key) + by) % aim.choices.length));
}

function typeAim(digit) {
  const begins = (typed) => aim.choices.some((key) => key.startsWith(typed));
  aim.typed = begins(aim.typed + digit) ? aim.typed + digit : digit;
  if (aim.choices.includes(aim.typed)) aimAt(aim.typed);
}

function stopAiming(chosen) {
  const { finish } = aim;
  aim = null;
  markTarget(null);
  showActions();
  if (chosen) finish(current.parts[chosen].id);
}

$("reader").addEventListener(
  "click",
  (event) => {
    if (!aim) return;
    event.stopPropagation();
    const target = targetOf(event);
    if (!target || aim.choices.includes(keyOf(target))) stopAiming(target && keyOf(target));
  },
  { capture: true },
);
