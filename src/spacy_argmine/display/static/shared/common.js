"use strict";
// A page's scripts are joined into one, after those of shared/, and share its scope.
// Users' words enter a page as text nodes alone, or in markup that the server has escaped.

const $ = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const figures = (n) => n.toLocaleString("en");
const counted = (n, noun) => `${figures(n)} ${noun}${n === 1 ? "" : "s"}`;
const byName = new Intl.Collator("en", { numeric: true }).compare;

// An element. A function listens for the event of its name. What is false or empty is left out.
function h(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value || value === 0) made.setAttribute(name, value);
  }
  made.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return made;
}
