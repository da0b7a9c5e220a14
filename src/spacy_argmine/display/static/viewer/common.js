"use strict";
// The files of viewer/ are joined into one script, and share its scope. The page that runs them
// adds `articleOf(doc)`, which gives a document's element, and calls `start()`.
//
// Maps arrive laid out and escaped. Scripts put users' words into the page as text nodes alone.

const $ = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const figures = (n) => n.toLocaleString("en");
const counted = (n, noun) => `${figures(n)} ${noun}${n === 1 ? "" : "s"}`;
const byName = new Intl.Collator("en", { numeric: true }).compare;

// The viewer says "shown" when the index or a document appears, and "held" when the selection moves.
const emit = (name) => document.dispatchEvent(new Event(name));

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const parsed = (html) => element("div", { innerHTML: html }).firstElementChild;

const documents = all("script.rows").flatMap((script) =>
  JSON.parse(script.textContent).map((row, slot) => ({
    ...row,
    facts: new Map(Object.entries(row.facts)),
    script,
    slot,
  })),
);
const hasGold = documents.some((doc) => doc.errors !== null);
