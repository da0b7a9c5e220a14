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
from spacy_argmine.keypoints._models import MAKES, SUPPORTS
from spacy_argmine.keypoints._subjects import is_on_subject, subjects
from spacy_argmine.keypoints._summary import OTHER_POINTS, KeyPoint, Theme, id_for

_FEWEST, _MOST = 10, 25
# Points further apart than this, by Ward's distance, share no theme.
_APART = 1.12
# A point names a theme if all the others make it. Else a phrase must be near to each.
_UNDER, _FITTING = 0.6, 0.3
# A point uses a phrase if this share of its passages do.
_USED = 0.1
_PHRASE_WORDS, _PASSAGES = 3, 500
# The theme of points such as "It was all excellent", whose passages share no subject.
_OVERALL = "Overall verdicts"
# A noun names a subject, and this is the cheap way to know one.
_AFTER_ARTICLE = re.compile(
    r"\b(?:the|an?|my|our|of|de[nrm]|die|das|l[ae]s?|el|los) (?=(\w+) ?(\w+|\W|$))"
)
_TOKEN = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|\S")


def find_themes(points: Sequence[KeyPoint], matcher: Matcher) -> list[Theme]:
    """Return the themes that have several points. Ten points or fewer need none."""
    if len(points) <= _FEWEST:
        return []
    members = [_surest(point, matcher) for point in points]
    own = matcher.centred(matcher.models.vectors([point.text for point in points]))
    centres = numpy.array([matcher.vectors[rows].mean(0) for rows in members]) + own / 2
    # By subject, or all praise would be one theme, whatever it praises.
    centres, _ = subjects(centres, matcher)
    tree = linkage(centres, "ward")
    clusters = cut_tree(tree, max(1 + (tree[:, 2] > _APART).sum(), _FEWEST)).ravel()
    clusters[[not is_on_subject(*point, matcher) for point in zip(own, members, strict=True)]] = -1

    texts = matcher.passages.texts
    stop_words = _stop_words(texts)
    nouns = _nouns(texts, stop_words)
    named: dict[str, list[int]] = defaultdict(list)
    for cluster in numpy.unique(clusters):
        numbers = numpy.flatnonzero(clusters == cluster).tolist()
        numbers.sort(key=lambda number: -len(members[number]))
        largest, *others = (points[number].text for number in numbers)
        chances = matcher.models.relations([(other, largest) for other in others])
        name: str | None = largest
        if cluster < 0:
            name = _OVERALL
        elif (chances[:, MAKES] + chances[:, SUPPORTS] / 2 < _UNDER).any():
            # A passage speaks for the largest of its points.
            homes = {row: number for number in reversed(numbers) for row in members[number]}
            said = [[texts[row] for row in homes if homes[row] == number] for number in numbers]
            if len(said := list(filter(None, said))) > 1:
                name = _name(_phrases(said, stop_words, nouns), centres, numbers, matcher)
        # Points that no heading covers stay apart.
        for number in numbers:
            named[name or points[number].text].append(number)
    ranked = sorted(named, key=lambda name: -sum(len(members[n]) for n in named[name]))
    if len(ranked) > _MOST:
        named[OTHER_POINTS] = [number for name in ranked[_MOST - 1 :] for number in named.pop(name)]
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
    phrases: dict[str, float], centres: numpy.ndarray, members: list[int], matcher: Matcher
) -> str | None:
    """Return a much-used phrase that is near to all the theme's points and far from the others."""
    if not phrases:
        return None
    cosines = (
        subjects(matcher.centred(matcher.models.vectors(list(phrases))), matcher)[0] @ centres.T
    )
    own, others = cosines[:, members], numpy.delete(cosines, members, 1)
    fit = own.mean(1) + 0.5 * own.min(1) - 0.3 * others.max(1)
    best = numpy.argmax(fit + 0.8 * numpy.sqrt(list(phrases.values())))
    return list(phrases)[best] if own[best].min() >= _FITTING else None


def _phrases(said: list[list[str]], stop_words: Set[str], nouns: Set[str]) -> dict[str, float]:
    """Return the phrases that most of the points' passages use, each with its mean share."""
    used = [[_phrases_in(text, stop_words, nouns) for text in texts] for texts in said]
    uses = Counter(phrase for own in used for phrases in own for phrase in phrases)
    # A plural is a use of the singular, and the reverse.
    stems = [
        Counter(s for phrases in own for s in {p.rstrip("es") for p in phrases}) for own in used
    ]
    shares: dict[str, tuple[str, float]] = {}
    for phrase in sorted(uses, key=uses.__getitem__, reverse=True):
        stem = phrase.rstrip("es")
        each = numpy.array([own[stem] / len(texts) for own, texts in zip(stems, said, strict=True)])
        if (each >= _USED).sum() >= max(len(said) / 2, min(len(said), 2)):
            shares.setdefault(stem, (phrase, each.mean()))
    return dict(shares.values())


def _phrases_in(text: str, stop_words: Set[str], nouns: Set[str]) -> list[str]:
    """Return the runs of words that end in a noun. "Lane" alone is no name for a cycle lane."""
    phrases = set()
    words = _TOKEN.findall(text.lower() if text.isupper() else text)
    for is_run, group in groupby(words, lambda word: _is_content(word, stop_words)):
        run = list(group) if is_run else []
        phrases |= {word for word in run[:1] if word.lower() in nouns}
        if run and run[-1].lower() in nouns:
            phrases |= {" ".join(run[-length:]) for length in range(2, _PHRASE_WORDS + 1)}
    return sorted({phrase[0].upper() + phrase[1:] for phrase in phrases})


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
