// The viewer's documents. The page that runs the viewer adds `articleOf(doc)`, which gives a
// document's element, and calls `start()`.

// The viewer says "shown" when the index or a document appears, and "held" when the selection moves.
const emit = (name) => document.dispatchEvent(new Event(name));

// Maps arrive laid out and escaped.
const parsed = (html) => Object.assign(h("div", {}), { innerHTML: html }).firstElementChild;

const documents = all("script.rows").flatMap((script) =>
  JSON.parse(script.textContent).map((row, slot) => ({
    ...row,
    facts: new Map(Object.entries(row.facts)),
    script,
    slot,
  })),
);
const hasGold = documents.some((doc) => doc.errors !== null);
