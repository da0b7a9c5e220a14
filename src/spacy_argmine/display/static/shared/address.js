// The address holds all that a reader has chosen, so a link or a reload brings it back.

const framed = window.self !== window.top; // A notebook's address is not ours to change.
let replacing;

const readAddress = () => new URLSearchParams(framed ? "" : location.hash.slice(1));

// The address with these choices, on top of those in `base`. An empty choice is left out.
function addressWith(choices, base = "") {
  const parameters = new URLSearchParams(base);
  for (const [name, value] of Object.entries(choices)) {
    if (value) parameters.set(name, value);
    else parameters.delete(name);
  }
  return `#${parameters}`;
}

// `how` is "push" for a place that Back should leave again. Neither fires `hashchange`.
function writeAddress(address, how = "replace") {
  clearTimeout(replacing);
  if (!framed) history[`${how}State`](null, "", address);
}

// Browsers limit how often the address may change, and a slider would pass that limit.
function writeAddressSoon(address) {
  clearTimeout(replacing);
  // Back changes the address a moment before `hashchange` says so. Leave that place as it is.
  const from = location.hash;
  replacing = setTimeout(() => location.hash === from && writeAddress(address), 100);
}
