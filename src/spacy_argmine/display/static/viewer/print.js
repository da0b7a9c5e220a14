// Printing the open document, or those that the index lists.

const MOST_PRINTED = 500;
const PAPER = { width: 688, height: 920, scale: 0.8 }; // What page.css leaves of A4 and Letter.

const printsMaps = () => !current && listed.length > 0 && listed.length <= MOST_PRINTED;

function labelPrint() {
  $("print").textContent = current ? "Print" : `Print ${printsMaps() ? counted(listed.length, "map") : "the list"}`;
  $("print").title = current || printsMaps() ? "" : `Search for at most ${MOST_PRINTED} documents to print their maps`;
}

async function printMaps() {
  const articles = [];
  for (const doc of printsMaps() ? listed : []) articles.push(await articleOf(doc));
  articles.map(chooseView).forEach(fade);
  $("paper").replaceChildren(...articles);
  window.print();
}

// A browser would cut a tall figure anywhere, and one shrunk to a page cannot be read.
function slice(svg) {
  const { width, height } = svg.viewBox.baseVal;
  const room = PAPER.height / Math.min(PAPER.scale, PAPER.width / width);
  if (height <= room * 1.15) return; // A little shrinking is better than a second page.
  const down = (node) => (node === svg ? 0 : (node.transform.baseVal[0]?.matrix.f ?? 0) + down(node.parentNode));
  const boxes = all(".node", svg).map((node) => {
    const top = down(node);
    return [top - 4, top + node.querySelector("rect").height.baseVal.value + 8];
  });
  const crossing = (y) => boxes.filter(([top, bottom]) => top < y && y < bottom);
  const slices = [];
  for (let from = 0; from < height; ) {
    const limit = Math.min(from + room, height);
    const gaps = boxes.map(([, y]) => y).filter((y) => y > from + room / 2 && y <= limit && !crossing(y).length);
    const to = limit < height && gaps.length ? Math.max(...gaps) : limit;
    const copy = svg.cloneNode(true);
    copy.classList.add("slice");
    copy.setAttribute("viewBox", `0 ${from} ${width} ${to - from}`);
    slices.push(copy);
    // Where there is no gap, the boxes that were cut come again, whole.
    from = to < height ? Math.max(Math.min(to, ...crossing(to).map(([top]) => top)), from + room / 2) : height;
  }
  svg.classList.add("sliced");
  svg.after(...slices);
}

function beforePrint() {
  for (const svg of all(".view:not([hidden]) .figures svg:not(.slice, .sliced)")) slice(svg);
}

function afterPrint() {
  $("paper").replaceChildren();
  for (const copy of all(".slice")) copy.remove();
  for (const svg of all(".sliced")) svg.classList.remove("sliced");
}

$("print").onclick = printMaps;
redrawForPaper(() => (printing ? beforePrint() : afterPrint()));
