"""Gathering points into themes, and naming each by what its answers talk about."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from contextlib import suppress

import numpy
from scipy.cluster.hierarchy import cut_tree, linkage
from spacy.util import get_lang_class

from spacy_argmine import ready
from spacy_argmine.keypoints._matching import Matcher
from spacy_argmine.keypoints._summary import KeyPoint, Theme, id_for

_FEWEST, _MOST = 10, 25
# Points further apart than this, by Ward's distance, share no theme while there is room.
_APART = 1.2
# A phrase with a lower cosine than this names no theme. Its largest point then does.
_FITTING = 0.45
_PHRASES, _PHRASE_WORDS, _PASSAGES = 40, 3, 500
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
    wanted = numpy.clip(1 + (tree[:, 2] > _APART).sum(), _FEWEST, _MOST)
    clusters = cut_tree(tree, wanted).ravel()

    texts = matcher.passages.texts
    stop_words = _stop_words(texts)
    after = (pair for text in texts for pair in _AFTER_ARTICLE.findall(text.lower()))
    nouns = {
        word for word, following in after if not following.isalpha() or following in stop_words
    }
    themes: dict[str, Theme] = {}
    for cluster in numpy.flatnonzero(numpy.bincount(clusters) > 1):
        numbers = sorted(numpy.flatnonzero(clusters == cluster), key=lambda n: -len(members[n]))
        rows = numpy.unique(numpy.concatenate([members[n] for n in numbers]))
        phrases = _phrases([texts[row] for row in rows], stop_words, nouns)
        name = _name(phrases, centres, clusters == cluster, matcher) or points[numbers[0]].text
        theme = Theme(id=id_for("theme", name), text=name, key_points=[])
        themes.setdefault(name, theme).key_points.extend(points[n] for n in numbers)
    return list(themes.values())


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
    best = numpy.argmax(fit + 0.3 * numpy.sqrt(list(phrases.values())))
    return list(phrases)[best] if own[best].mean() >= _FITTING else None


def _phrases(texts: Sequence[str], stop_words: Set[str], nouns: Set[str]) -> dict[str, float]:
    """Return the most used runs of words that end in a noun, with their shares of the texts."""
    uses: Counter[str] = Counter()
    for text in texts:
        run: list[str] = []
        phrases = set()
        for word in _TOKEN.findall(text.lower() if text.isupper() else text):
            is_break = len(word) < 2 or re.split("['’]", word.lower())[0] in stop_words
            run = [] if is_break else [*run, word][-_PHRASE_WORDS:]
            if word.lower() in nouns:
                phrases |= {" ".join(run[start:]) for start in range(len(run))}
        uses.update(sorted({phrase[0].upper() + phrase[1:] for phrase in phrases}))
    # Longer phrases are rarer, and tell more.
    best = sorted(uses, key=lambda phrase: -(uses[phrase] - 1) * len(phrase.split()))[:_PHRASES]
    return {phrase: uses[phrase] / len(texts) for phrase in best if uses[phrase] > 1}


def _stop_words(texts: Sequence[str]) -> set[str]:
    words: set[str] = set()
    for code in {ready.unknown_language(t, ready.ENGLISH) for t in texts[:: 1 + len(texts) // 200]}:
        # spaCy lacks a few of the languages.
        with suppress(ImportError):
            words |= get_lang_class(code or "en").Defaults.stop_words
    return words
