// Dragging: a box onto another to link them, a badge to redirect its link, a handle to move an end.

const DRAG_AFTER = 6; // Pixels. A click may wobble by less.
let drag = null;

const heldWords = () => fromCodePoints(boundsOf(held));

function resize(range) {
  const [start, end] = toCodePoints(range);
  return change("resize", { id: idOf(held), start, end });
}

function placeGrips() {
  for (const grip of all(".grip")) grip.remove();
  if (!boundsOf(held)) return;
  const pane = view.querySelector(".text");
  const frame = pane.getBoundingClientRect();
  const lines = [...domRange(heldWords()).getClientRects()].filter((line) => line.width);
  const sides = getComputedStyle(held.querySelector("p, text + text:not(.corner)")).direction === "rtl" ? ["right", "left"] : ["left", "right"];
  for (const [edge, line] of lines.length ? [lines[0], lines.at(-1)].entries() : []) {
    const name = edge ? "end" : "start";
    const grip = h("span", { class: `grip ${name}`, title: `Drag to move the ${name}` });
    grip.style.left = `${line[sides[edge]] - frame.left + pane.scrollLeft}px`;
    grip.style.top = `${line.top - frame.top + pane.scrollTop}px`;
    grip.style.height = `${line.height}px`;
    grip.onpointerdown = (event) => dragEdge(event, edge);
    pane.append(grip);
  }
}

function dragEdge(event, edge) {
  event.preventDefault();
  const before = heldWords();
  let range = before;
  drag = {
    move({ clientX, clientY }) {
      for (const grip of all(".grip")) grip.style.visibility = "hidden";
      const caret = document.caretPositionFromPoint(clientX, clientY);
      if (!passage().contains(caret?.offsetNode ?? null)) return;
      const [start, end] = before.with(edge, offsetOf(caret.offsetNode, caret.offset));
      const snapped = start < end && wholeWords([start, end]);
      if (snapped) highlightWords((range = before.with(edge, snapped[edge])));
    },
    drop: () => range[edge] !== before[edge] && resize(range),
  };
}

function dragPart(source, { clientX: x1, clientY: y1 }) {
  let target, label;
  drag = {
    move({ clientX: x2, clientY: y2, shiftKey }) {
      if (!label && Math.hypot(x2 - x1, y2 - y1) < DRAG_AFTER) return;
      if (held !== source) hold(source, source);
      target = document.elementFromPoint(x2, y2)?.closest("[data-keys], .link");
      if (target && keyOf(target) === keyOf(source)) target = null;
      const attacks = source.matches(".link") ? source.matches(".attack") : shiftKey || target?.matches(".link");
      label = attacks ? "attack" : "support";
      markTarget(target);
      $("band").setAttribute("class", `drawn ${label}`);
      for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) $("band").firstChild.setAttribute(name, value);
    },
    drop() {
      if (!target) return;
      const ends = { id: idOf(source), target: idOf(target) };
      if (source.matches(".link")) change("aim", ends);
      else change("link", { ...ends, label });
    },
  };
}

function stopDragging() {
  drag = null;
  $("band").removeAttribute("class");
  markTarget(null);
  clearWords();
  placeGrips();
}

$("reader").addEventListener("pointerdown", (event) => {
  // A finger that drags a box means to scroll.
  const source = event.pointerType !== "touch" && !event.button && !aim && event.target.closest(".node, .link");
  if (source) dragPart(source, event);
});
document.addEventListener("pointermove", (event) => drag?.move(event));
document.addEventListener("pointercancel", () => drag && stopDragging());
document.addEventListener("pointerup", () => {
  const finished = drag;
  if (!finished) return;
  stopDragging();
  finished.drop();
});
window.addEventListener("resize", placeGrips);
