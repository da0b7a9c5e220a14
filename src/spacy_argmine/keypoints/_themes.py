"""Gathering points into themes, and naming each by what its answers talk about."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from contextlib import suppress
from itertools import groupby

import numpy
from scipy.cluster.hierarchy import cut_tree, linkage
from spacy.util import get_lang_class

from spacy_argmine import ready
from spacy_argmine.keypoints._matching import Matcher
from spacy_argmine.keypoints._summary import KeyPoint, Theme, id_for

_FEWEST, _MOST = 10, 25
# Points further apart than this, by Ward's distance, share no theme.
_APART = 1.12
# A point with this share of a theme's passages names it. Else a phrase must be so near to each.
_MOSTLY, _FITTING = 0.8, 0.3
_PHRASES, _PHRASE_WORDS, _PASSAGES = 40, 3, 500
_OTHERS = "Other points"
# A noun names a subject, and this is the cheap way to know one.
_AFTER_ARTICLE = re.compile(
    r"\b(?:the|an?|my|our|of|more|de[nrm]|die|das|l[ae]s?|el|los) (?=(\w+) ?(\w+|\W|$))"
)
_TOKEN = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|\S")


def find_themes(points: Sequence[KeyPoint], matcher: Matcher) -> list[Theme]:
    """Return the themes that have several points. Ten points or fewer need none."""
    if len(points) <= _FEWEST:
        return []
    members = [_surest(point, matcher) for point in points]
    centres = numpy.array([matcher.vectors[rows].mean(0) for rows in members])
    centres += matcher.centred(matcher.models.vectors([point.text for point in points])) / 2
    centres /= numpy.linalg.norm(centres, axis=1, keepdims=True)
    tree = linkage(centres, "ward")
    clusters = cut_tree(tree, max(1 + (tree[:, 2] > _APART).sum(), _FEWEST)).ravel()

    texts = matcher.passages.texts
    stop_words = _stop_words(texts)
    nouns = _nouns(texts, stop_words)
    named: dict[str, list[int]] = defaultdict(list)
    for cluster in numpy.unique(clusters):
        numbers = numpy.flatnonzero(clusters == cluster).tolist()
        numbers.sort(key=lambda number: -len(members[number]))
        rows = numpy.unique(numpy.concatenate([members[n] for n in numbers]))
        name: str | None = points[numbers[0]].text
        if len(members[numbers[0]]) < _MOSTLY * len(rows):
            usual = _phrases([texts[row] for row in members[numbers[0]]], stop_words, nouns)
            name = _name(usual, centres, clusters == cluster, matcher)
        # Points that no heading covers stay apart.
        for number in numbers:
            named[name or points[number].text].append(number)
    largest = sorted(named, key=lambda name: -sum(len(members[n]) for n in named[name]))
    if len(largest) > _MOST:
        named[_OTHERS] = [number for name in largest[_MOST - 1 :] for number in named.pop(name)]
    return [
        Theme(id=id_for("theme", name), text=name, key_points=[points[n] for n in numbers])
        for name, numbers in named.items()
        if len(numbers) > 1
    ]


def _surest(point: KeyPoint, matcher: Matcher) -> numpy.ndarray:
    """Return the rows of the passages that most surely make a point."""
    margins, best = matcher.find(point.statements).makes
    surest = numpy.argsort(-margins, kind="stable")[:_PASSAGES]
    return numpy.unique(matcher.passages.rows[best[surest[margins[surest] > 0]]])


def _name(
    phrases: dict[str, float], centres: numpy.ndarray, is_member: numpy.ndarray, matcher: Matcher
) -> str | None:
    """Return a much-used phrase that is near to all the theme's points and far from the others."""
    if not phrases:
        return None
    cosines = matcher.centred(matcher.models.vectors(list(phrases))) @ centres.T
    own, others = cosines[:, is_member], cosines[:, ~is_member]
    fit = own.mean(1) + 0.5 * own.min(1) - 0.3 * others.max(1)
    best = numpy.argmax(fit + 0.6 * numpy.sqrt(list(phrases.values())))
    return list(phrases)[best] if own[best].min() >= _FITTING else None


def _phrases(texts: Sequence[str], stop_words: Set[str], nouns: Set[str]) -> dict[str, float]:
    """Return the most used runs of words that end in a noun, with their shares of the texts."""
    uses: Counter[str] = Counter()
    for text in texts:
        phrases = set()
        words = _TOKEN.findall(text.lower() if text.isupper() else text)
        for is_run, group in groupby(words, lambda word: _is_content(word, stop_words)):
            run = list(group) if is_run else []
            phrases |= {word for word in run if word.lower() in nouns}
            if run and run[-1].lower() in nouns:
                phrases |= {" ".join(run[-length:]) for length in range(2, _PHRASE_WORDS + 1)}
        uses.update(sorted({phrase[0].upper() + phrase[1:] for phrase in phrases}))
    # Longer phrases are rarer, and tell more.
    best = sorted(uses, key=lambda phrase: -(uses[phrase] - 1) * len(phrase.split()))[:_PHRASES]
    return {phrase: uses[phrase] / len(texts) for phrase in best}


def _is_content(word: str, stop_words: Set[str]) -> bool:
    return len(word) > 1 and re.split("['’]", word.lower())[0] not in stop_words


def _nouns(texts: Sequence[str], stop_words: Set[str]) -> set[str]:
    """Return the words that often stand alone after an article."""
    whole = " . ".join(texts).lower()
    uses, pairs = Counter(_TOKEN.findall(whole)), _AFTER_ARTICLE.findall(whole)
    alone = Counter(word for word, after in pairs if not after.isalpha() or after in stop_words)
    return {word for word, count in alone.items() if 25 * count >= uses[word]}


def _stop_words(texts: Sequence[str]) -> set[str]:
    words: set[str] = set()
    for code in {ready.unknown_language(t, ready.ENGLISH) for t in texts[:: 1 + len(texts) // 200]}:
        # spaCy lacks a few of the languages.
        with suppress(ImportError):
            words |= get_lang_class(code or "en").Defaults.stop_words
    return words
