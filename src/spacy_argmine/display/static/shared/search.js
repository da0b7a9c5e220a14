// The search. A text must have every term of the query:
//   rent          the whole word, with any regular English ending
//   "rent free"   these words, as they stand
//   rent*, *rent  a word that starts or ends so
//   #12           the id, a whole word of it, or a hashtag

// In these scripts no space shows where a word ends. Korean joins its particles to the word.
const UNSPACED_SCRIPTS = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"];
const UNSPACED = `[ー${UNSPACED_SCRIPTS.map((script) => `\\p{sc=${script}}`).join("")}]`;
const LETTER = `(?:(?!${UNSPACED})[\\p{L}\\p{N}\\p{M}])`;
const [STARTS_WORD, ENDS_WORD] = [`^${LETTER}`, `${LETTER}$`].map((source) => new RegExp(source, "u"));
// Accents, the vowel signs of Hebrew and Arabic, and what takes no room. Other marks spell.
const UNREAD = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u0640\u064b-\u065f\u0670\p{Cf}\ufe0f]/gu;
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
// A character with all that `fold` may join to it.
const CLUSTER = /[^][\p{M}\u1160-\u11ff\uff9e\uff9f]*/gu;

const fold = (text) =>
  text
    .replace(/[‘’‚ʼ´`′]/g, "'")
    .normalize("NFKD")
    .toLowerCase()
    .replace(UNREAD, "")
    .normalize("NFC")
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN[letter])
    .replace(/[‐-―−]/g, "-");

const folds = new Map();
const foldedOnce = (text) => folds.get(text) ?? folds.set(text, fold(text)).get(text);

// A pattern for the regular forms of an English word.
function inflections(base) {
  if (/^.{1,2}ee$/.test(base)) return `${base}(?:s|ing)?`; // A fee is no feed.
  if (base.endsWith("e")) return `${base}[sd]?|${base.slice(0, -1)}e?ing`;
  if (/[^aeiou]y$/.test(base)) return `${base.slice(0, -1)}(?:y|ie[sd]|ying)`;
  const mustDouble = /^[^aeiou]*[aeiou][^aeiouwxy]$/.test(base); // Nor has a car cared.
  const plural = /([sxzo]|[cs]h)$/.test(base) ? "e?s" : "s";
  return `${base}(?:${plural}|${base.at(-1)}${mustDouble ? "" : "?"}(?:ed|ing))?`;
}

// A pattern for the forms of each word of which this one may be a form.
function formsOf(word) {
  const stem = word.replace(/(e?s|ed|ing)$/, "");
  const bases = new Set([word, stem, `${stem}e`, stem.slice(0, -1), stem.replace(/i$/, "y")]);
  const patterns = [...bases].filter((base) => base.length > 2).map(inflections);
  return patterns.filter((pattern) => new RegExp(`^(?:${pattern})$`).test(word)).join("|");
}

const escaped = (words) => words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/[\s-]+/g, "[\\s,-]+");

// A pattern that finds `source`, which stands for `words`, only between the ends of words.
function asWords(words, source = escaped(words)) {
  const before = STARTS_WORD.test(words) ? `(?<!${LETTER})` : "";
  const after = ENDS_WORD.test(words) ? `(?!${LETTER}|'t\\b)` : ""; // "can" is not in "can't".
  return `${before}(?:${source})${after}`;
}

function termOf([, phrase, word]) {
  if (phrase !== undefined) return phrase.trim() && { source: asWords(phrase.trim()) };
  if (/^#./.test(word)) return { source: asWords(word), id: new RegExp(asWords(word.slice(1)), "u") };
  const bare = word.replace(/^\p{P}+|(?:(?![%#])\p{P})+$/gu, "") || word;
  const [before, after] = [/^\*[^*]/, /[^*]\*$/].map((star) => (star.test(word) ? `${LETTER}*` : ""));
  const source = before || after ? before + escaped(bare) + after : /^[a-z]{3,}$/.test(bare) && formsOf(bare);
  return { source: asWords(bare, source || undefined) };
}

function searchFor(query) {
  const parts = fold(query.replace(/[“”„«»「」]/g, '"')).matchAll(/"([^"]*)"?|([^\s"]+)/g);
  const terms = [...parts].map(termOf).filter(Boolean);
  const patterns = terms.map(({ source }) => new RegExp(source, "u"));
  const any = new RegExp(terms.map(({ source }) => source).join("|"), "gu");

  // Where the terms stand in a text, as [start, end].
  function ranges(text) {
    if (!terms.length || foldedOnce(text).search(any) < 0) return [];
    let folded = "";
    const places = [];
    for (const { 0: cluster, index } of text.matchAll(CLUSTER)) {
      folded += foldedOnce(cluster);
      while (places.length < folded.length) places.push([index, index + cluster.length]);
    }
    return [...folded.matchAll(any)].map(({ 0: found, index }) => [places[index][0], places[index + found.length - 1][1]]);
  }

  // The text as children for `h`, with the terms marked.
  function marked(text) {
    const edges = [0, ...ranges(text).flat(), text.length];
    const pieces = edges.slice(1).map((end, i) => text.slice(edges[i], end));
    return pieces.map((piece, i) => (i % 2 ? h("mark", { class: "found" }, piece) : piece));
  }

  const finds = (text, id = "") => terms.every((term, i) => patterns[i].test(foldedOnce(text)) || term.id?.test(fold(id)));
  return { active: terms.length > 0, finds, ranges, marked };
}

// [start, end] with about `margin` characters more on each side, cut between words.
function widened(text, [start, end], margin) {
  const words = new Intl.Segmenter("en", { granularity: "word" }).segment(text);
  const from = start > margin ? words.containing(start - margin) : null;
  const to = words.containing(end + margin);
  return [from ? Math.min(from.index + from.segment.length, start) : 0, to ? Math.max(to.index, end) : text.length];
}

// "3 of 300 comments", or "300 comments" if that is all of them.
const totalFound = (n, total, noun) => (n < total ? `${figures(n)} of ` : "") + counted(total, noun);
