// The outline under the confidence slider: it says what the links that are left would make of it.

// Those that argue about a proposition through these links, however indirectly, and itself.
function argumentOf(key, links) {
  const about = Map.groupBy(links, (link) => link.dataset.target);
  const found = new Set([key]);
  for (const part of found) {
    for (const link of about.get(part) ?? []) [keyOf(link), ...sourcesOf(link)].forEach((next) => found.add(next));
  }
  return [...found].filter((part) => !part.startsWith("L"));
}

function followSlider(section) {
  const links = all(".link", section);
  const kept = links.filter((link) => !link.matches(".below"));
  const entries = all(".outline li", section);
  const theses = entries.filter((entry) => entry.matches(".major")).map(keyOf);
  for (const entry of entries) {
    const key = keyOf(entry);
    const lost = argumentOf(key, links).length - argumentOf(key, kept).length;
    const below = entry.dataset.size - 1 - lost;
    entry.querySelector(".size").textContent = below > 0 ? `+${below}` : "";
    // A restated thesis shares its support.
    const supports = (link) => !link.matches(".attack") && (theses.includes(key) ? theses : [key]).includes(link.dataset.target);
    const warning = entry.querySelector(".warning");
    warning.hidden = links.some(supports) ? kept.some(supports) : warning.hidden;
  }
  const shown = entries.filter((entry) => !entry.matches(".below"));
  const [argued, warned] = all(".outline summary span", section);
  const count = (listed) => listed.filter((entry) => entry.dataset.size > 0).length;
  argued.textContent = totalFound(count(shown), count(entries), "argument");
  const unsupported = shown.filter((entry) => !entry.querySelector(".warning").hidden).length;
  warned.textContent = unsupported ? `· ${counted(unsupported, "claim")} without support` : "";
}
