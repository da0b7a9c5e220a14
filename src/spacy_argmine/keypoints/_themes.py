"""Gathering points into themes, and naming each by what its answers talk about."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress

import numpy
from scipy.cluster.hierarchy import cut_tree, linkage
from spacy.util import get_lang_class

from spacy_argmine import ready
from spacy_argmine.keypoints._matching import Matcher
from spacy_argmine.keypoints._summary import KeyPoint, Theme, id_for

_FEWEST, _MOST = 10, 25
_PHRASES, _PHRASE_WORDS, _PASSAGES = 40, 3, 500


def find_themes(points: Sequence[KeyPoint], matcher: Matcher) -> list[Theme]:
    """Return the themes that have several points. Ten points or fewer need none."""
    if len(points) <= _FEWEST:
        return []
    members = []
    for point in points:
        margins, best = matcher.find(point.statements).makes
        surest = numpy.argsort(-margins, kind="stable")[:_PASSAGES]
        members.append(numpy.unique(matcher.passages.rows[best[surest[margins[surest] > 0]]]))
    centres = numpy.array([matcher.vectors[rows].mean(0) for rows in members])
    centres /= numpy.linalg.norm(centres, axis=1, keepdims=True)
    wanted = numpy.clip(round(len(points) / 2.7), _FEWEST, _MOST)
    clusters = cut_tree(linkage(centres, "average", "cosine"), wanted).ravel()
    stop_words = _stop_words(matcher.passages.texts)
    themes: dict[str, Theme] = {}
    for cluster in numpy.unique(clusters):
        numbers = numpy.flatnonzero(clusters == cluster)
        if len(numbers) > 1:
            rows = numpy.unique(numpy.concatenate([members[n] for n in numbers]))
            phrases = _phrases([matcher.passages.texts[row] for row in rows], stop_words)
            name = _name(phrases, centres, clusters == cluster, matcher) or points[numbers[0]].text
            theme = Theme(id=id_for("theme", name), text=name, key_points=[])
            themes.setdefault(name, theme).key_points.extend(points[n] for n in numbers)
    return list(themes.values())


def _name(
    phrases: dict[str, float], centres: numpy.ndarray, is_member: numpy.ndarray, matcher: Matcher
) -> str | None:
    """Return a phrase that is much used, near to all the theme's points, and far from others."""
    if not phrases:
        return None
    cosines = matcher.centred(matcher.models.vectors(list(phrases))) @ centres.T
    own, others = cosines[:, is_member], cosines[:, ~is_member]
    fit = own.mean(1) + 0.5 * own.min(1) - 0.3 * others.max(1, initial=0)
    return list(phrases)[numpy.argmax(fit + 0.3 * numpy.sqrt(list(phrases.values())))]


def _phrases(texts: Sequence[str], stop_words: Collection[str]) -> dict[str, float]:
    """Return the most used runs of a few words, with the share of the texts that have each."""
    uses: Counter[str] = Counter()
    for text in texts:
        runs: list[list[str]] = [[]]
        for word in re.findall(
            r"[^\W\d_]+(?:['’-][^\W\d_]+)*|\S", text.capitalize() if text.isupper() else text
        ):
            if len(word) < 2 or re.split("['’]", word.lower())[0] in stop_words:
                runs.append([])
            else:
                runs[-1].append(word)
        spans = (
            (r, i, n)
            for r in runs
            for n in range(1, _PHRASE_WORDS + 1)
            for i in range(len(r) - n + 1)
        )
        phrases = (" ".join(run[i : i + n]) for run, i, n in spans)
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
