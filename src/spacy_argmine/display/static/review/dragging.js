// Dragging: a box onto another to link them, a badge to redirect its link, a handle to move an end.

const DRAG_AFTER = 6; // Pixels. A click may wobble by less.
const SCROLL_EDGE = 32; // This near to the edge of a pane, a drag scrolls it.
let drag = null;
let hasDropped = false;

const heldWords = () => fromCodePoints(boundsOf(held));

function resize(range, id = idOf(held)) {
  const [start, end] = toCodePoints(range);
  return change("resize", { id, start, end });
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
    grip.style.top = `${line[edge ? "bottom" : "top"] - frame.top + pane.scrollTop}px`;
    grip.style.setProperty("--line", `${line.height}px`);
    grip.onpointerdown = (event) => dragEdge(event, edge);
    pane.append(grip);
  }
}

function dragEdge(event, edge) {
  event.preventDefault();
  const [id, before] = [idOf(held), heldWords()];
  let range = before;
  drag = {
    pane: view.querySelector(".text"),
    move({ clientX, clientY }) {
      for (const grip of all(".grip")) grip.style.visibility = "hidden";
      // The handle lies between two lines, and means the one that it points at.
      const caret = document.caretPositionFromPoint(clientX, clientY + (edge ? -6 : 6));
      if (!passage().contains(caret?.offsetNode ?? null)) return;
      const [start, end] = before.with(edge, offsetOf(caret.offsetNode, caret.offset));
      const snapped = start < end && wholeWords([start, end]);
      if (snapped) highlightWords((range = before.with(edge, snapped[edge])));
    },
    drop: () => range[edge] !== before[edge] && inTurn(() => resize(range, id)),
  };
}

function dragPart(source, { clientX, clientY }) {
  const first = source.getBoundingClientRect();
  let target, label;
  drag = {
    move({ clientX: x2, clientY: y2, shiftKey }) {
      if (!label && Math.hypot(x2 - clientX, y2 - clientY) < DRAG_AFTER) return;
      if (held !== source) hold(source, view);
      // Once the pointer has left the panes, the one that it was last in goes on scrolling.
      const under = document.elementFromPoint(x2, y2);
      this.pane = under?.closest(".pane") ?? this.pane ?? source.closest(".pane");
      const now = source.getBoundingClientRect();
      const [x1, y1] = [clientX + now.x - first.x, clientY + now.y - first.y];
      target = under?.closest("[data-keys], .link");
      if (target && keyOf(target) === keyOf(source)) target = null;
      const attacks = source.matches(".link") ? source.matches(".attack") : shiftKey || target?.matches(".link");
      label = attacks ? "attack" : "support";
      markTarget(target);
      $("band").setAttribute("class", `drawn ${label}`);
      for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) $("band").firstChild.setAttribute(name, value);
    },
    drop() {
      if (!target) return false;
      const ends = { id: idOf(source), target: idOf(target) };
      return inTurn(() => (source.matches(".link") ? change("aim", ends) : change("link", { ...ends, label })));
    },
  };
}

function scrollWith(dragged) {
  if (!drag || drag !== dragged) return;
  const { pane, pointer } = drag;
  const frame = pane?.getBoundingClientRect();
  const push = (at, low, high) => (Math.min(at - low - SCROLL_EDGE, 0) + Math.max(at - high + SCROLL_EDGE, 0)) / 3;
  pane?.scrollBy(push(pointer.clientX, frame.left, frame.right), push(pointer.clientY, frame.top, frame.bottom));
  drag.move(pointer);
  requestAnimationFrame(() => scrollWith(dragged));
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
document.addEventListener("pointermove", (event) => {
  if (!drag) return;
  if (!drag.pointer) requestAnimationFrame(() => scrollWith(drag));
  drag.move((drag.pointer = event));
});
document.addEventListener("pointercancel", () => drag && stopDragging());
document.addEventListener("pointerup", () => {
  const finished = drag;
  if (!finished) return;
  stopDragging();
  hasDropped = Boolean(finished.drop());
  setTimeout(() => (hasDropped = false));
});
// The release that ends a drag is a click too, which would let go of what was dragged.
addEventListener("click", (event) => hasDropped && event.stopPropagation(), { capture: true });
window.addEventListener("resize", placeGrips);
