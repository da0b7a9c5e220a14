// Selecting words of the text, by mouse or by keyboard.
//
// Ranges here are [start, end] in UTF-16 units, as the DOM counts. The graph counts code points.

let words = null; // The selected range.
let segmented = {};

const passage = () => view.querySelector(".passage");
const toCodePoints = (range) => range.map((at) => [...passage().textContent.slice(0, at)].length);
const fromCodePoints = (range) => range.map((at) => [...passage().textContent].slice(0, at).join("").length);

// The ranges of the text's words or sentences, without white space.
function units(granularity) {
  const text = passage().textContent;
  if (segmented.text !== text) segmented = { text };
  // "it.because" is two words, and a line break alone ends no sentence.
  const prepared = granularity === "word" ? text.replace(/[.:]/g, "!") : text.replace(/(?<!\n *)\n(?! *\n)/g, " ");
  return (segmented[granularity] ??= Array.from(new Intl.Segmenter("en", { granularity }).segment(prepared), (unit) => [
    unit.index + unit.segment.length - unit.segment.trimStart().length,
    unit.index + unit.segment.trimEnd().length,
  ]).filter(([start, end]) => start < end));
}

function wholeWords([start, end]) {
  const touched = units("word").filter(([from, to]) => to > start && from < end);
  return touched.length ? [touched[0][0], touched.at(-1)[1]] : null;
}

// The range with one edge, 0 or 1, moved by a word or sentence. It never becomes empty.
function moved(range, edge, by, granularity = "word") {
  const stops = units(granularity).map((unit) => unit[edge]);
  const stop = by > 0 ? stops.find((at) => at > range[edge]) : stops.findLast((at) => at < range[edge]);
  const [start, end] = range.with(edge, stop ?? range[edge]);
  return start < end ? [start, end] : range;
}

function offsetOf(node, offset) {
  const before = new Range();
  before.setStart(passage(), 0);
  before.setEnd(node, offset);
  return before.toString().length;
}

function domRange([start, end]) {
  const found = new Range();
  const walker = document.createTreeWalker(passage(), NodeFilter.SHOW_TEXT);
  for (let at = 0, node; (node = walker.nextNode()) && at < end; at += node.length) {
    if (at <= start) found.setStart(node, Math.min(start - at, node.length));
    found.setEnd(node, Math.min(end - at, node.length));
  }
  return found;
}

function highlightWords(range) {
  const { startContainer, startOffset, endContainer, endOffset } = domRange(range);
  getSelection().setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
}

function setWords(range) {
  if (held) hold(null);
  words = range;
  lastPlace = toCodePoints(range);
  keepSelection();
  showActions();
}

function selectWords(range) {
  if (!range) return;
  view.querySelector(".text").focus({ preventScroll: true, focusVisible: false });
  setWords(range);
  highlightWords(range);
  bringIn(domRange(range), view.querySelector(".text"));
}

function clearWords() {
  words = null;
  getSelection().removeAllRanges();
}

function stepInWords(by, granularity) {
  const from = words ?? (lastPlace && fromCodePoints(lastPlace));
  const choices = units(granularity);
  if (!from) return selectWords(choices.at(by > 0 ? 0 : -1));
  // From several words, a step by word goes to the last or the first of them.
  const inside = choices.filter(([start, end]) => start >= from[0] && end <= from[1]);
  if (granularity === "word" && inside.length > 1) return selectWords(inside.at(by > 0 ? -1 : 0));
  selectWords(by > 0 ? choices.find(([, end]) => end > from[1]) : choices.findLast(([start]) => start < from[0]));
}

function readSelection() {
  const selection = getSelection();
  if (!view || aim || drag || selection.isCollapsed || !passage().contains(selection.anchorNode)) return;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const range = wholeWords([offsetOf(startContainer, startOffset), offsetOf(endContainer, endOffset)]);
  if (range && String(range) !== String(words)) setWords(range);
}

document.addEventListener("selectionchange", readSelection);
document.addEventListener("mouseup", () => {
  readSelection();
  if (words && !getSelection().isCollapsed) highlightWords(words);
});
// A press on selected words would otherwise start to drag them, and not a new selection.
$("reader").addEventListener("mousedown", (event) => event.button || event.shiftKey || getSelection().removeAllRanges());
