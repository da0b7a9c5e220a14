// Moving about by keyboard.

const STOPS = ".row, a[data-comment], button.more";

// The next stop above or below, in the same half of the page.
function neighbour(from, step) {
  const stops = all(STOPS, from.closest("#points, #detail") ?? $("view")).filter(isShown);
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const beyond = stops.filter((stop) => from.compareDocumentPosition(stop) & side);
  return from === document.body ? stops[0] : beyond.at(step > 0 ? 0 : -1);
}

function onKey(event) {
  const from = event.target;
  if (from.closest("input:not([type=checkbox]), select, textarea")) {
    if (from.id === "search" && event.key === "ArrowDown") neighbour(from, 1)?.focus();
    return;
  }
  if (tools.key(event)) return event.preventDefault();
  if (from.closest("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = {
    "/": () => $("search"),
    ArrowDown: () => viewName() !== "report" && neighbour(from, 1),
    ArrowUp: () => viewName() !== "report" && neighbour(from, -1),
    ArrowLeft: () => from.closest("#detail") && $("points").querySelector("[aria-current]"),
    ArrowRight() {
      if (!from.closest("#points .row")) return null;
      go(from.getAttribute("href"));
      return $("detail").querySelector("a[data-comment]") ?? $("point-title");
    },
  }[event.key]?.();
  if (!isShown(target)) return;
  event.preventDefault();
  target.focus();
}
