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
  for (const entry of entries) {
    const key = keyOf(entry);
    const lost = argumentOf(key, links).length - argumentOf(key, kept).length;
    const below = entry.dataset.size - 1 - lost;
    entry.querySelector(".size").textContent = below > 0 ? `+${below}` : "";
  }
  const argued = entries.filter((entry) => entry.dataset.size > 0);
  const shown = argued.filter((entry) => !entry.matches(".below"));
  section.querySelector(".outline summary span").textContent = totalFound(shown.length, argued.length, "argument");
}
