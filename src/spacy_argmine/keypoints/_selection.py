"""Choosing the statements that stand for many others."""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from zlib import crc32

import numpy

from spacy_argmine.keypoints._english import leans_on_context, words_of
from spacy_argmine.keypoints._matching import Matcher, rank

# Only this many are compared with every statement, so time and memory stay linear.
_MAX_CANDIDATES = 3000
_CANDIDATES_AT_ONCE = 128
_MAX_WORDS, _GOOD_WORDS = 60, 12
_ROUNDS = 3
_UNRELATED, _MAX_RISE = 0.25, 0.15
_FEW, _SAMPLE = 50, 1000
# What covering a statement is worth, before its cosine above the threshold is added.
_COVERING = 0.15
# Two points are one if the cosine of their mean statements is this far above the threshold, and
# each makes the other's point, with this much less agreement than a match needs.
_REPEAT, _LENIENCE = 0.15, 0.2


def choose_points(claims: Counter[str], matcher: Matcher, minimum: int) -> list[list[str]]:
    """Return the key points of these claims, each as its wordings. Each covers `minimum` of them.

    A round chooses by meaning alone. What the checker then rejects is left for the next.
    """
    chosen: list[str] = []
    left = claims
    for _ in range(_ROUNDS):
        fresh = [text for text in cover(left, matcher, minimum) if text not in chosen]
        if not fresh:
            break
        chosen += fresh
        matches = matcher.match(sorted(claims), [[text] for text in chosen])
        left = Counter({text: count for text, count in claims.items() if text not in matches})
    if not chosen:
        return []
    members: dict[str, list[str]] = {}
    for text, match in matches.items():
        members.setdefault(chosen[match.point], []).append(text)
    sizes = {point: sum(claims[text] for text in texts) for point, texts in members.items()}
    ranked = sorted(sizes, key=lambda point: (-sizes[point], point))
    return _merge_repeats({point: sorted(members[point]) for point in ranked}, matcher)


def cover(
    counts: Mapping[str, int], matcher: Matcher, minimum: int, max_rise: float = _MAX_RISE
) -> list[str]:
    """Return texts that together are near to most of the others, chosen greedily.

    `max_rise` limits how much more than the threshold a text may ask of those that it covers.
    """
    if not counts:
        return []
    texts = sorted(counts)
    weights, vectors = numpy.array([counts[text] for text in texts]), matcher.vectors(texts)
    fitness = {row: fit for row, text in enumerate(texts) if (fit := _fitness(text))}
    order = sorted(fitness, key=lambda row: (-weights[row] * fitness[row], _hash(texts[row])))
    candidates = order[:_MAX_CANDIDATES]
    neighbours = _neighbours(vectors, candidates, matcher.threshold, max_rise)
    is_open = numpy.ones(len(texts), bool)

    def gain(row: int) -> float:
        near, margins = neighbours[row]
        reached = weights[near] * is_open[near]
        if not is_open[row] or reached.sum() < minimum:
            return 0.0
        # The root keeps one much-copied sentence from naming a point that many voices make.
        return fitness[row] * float(numpy.sqrt(reached) @ (margins.astype(float) + _COVERING))

    # A gain only falls as others are chosen, so only the best needs to be worked out again.
    queue = sorted((-gain(row), row) for row in candidates)
    chosen = []
    while queue:
        promised, row = heapq.heappop(queue)
        if 0 < (actual := gain(row)) < -promised:
            heapq.heappush(queue, (-actual, row))
        elif actual:
            chosen.append(texts[row])
            is_open[neighbours[row][0]] = False
    return chosen


def _fitness(text: str) -> float:
    """Return how well a statement would serve as a heading, from 0 to 1."""
    words = len(words_of(text))
    if words > _MAX_WORDS:
        return 0.0
    faults: float = (words < 3) + text.endswith("?") + text.isupper() + 2 * leans_on_context(text)
    faults += (text.startswith("I ") + text[:1].islower()) / 2
    return 0.7**faults * min(1.0, _GOOD_WORDS / max(words, 1)) ** 1.5


def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _neighbours(
    vectors: numpy.ndarray, rows: Sequence[int], threshold: float, max_rise: float
) -> dict[int, tuple[numpy.ndarray, numpy.ndarray]]:
    """Return the vectors that are near to each of these rows, and how far above its bar."""
    neighbours = {}
    for start in range(0, len(rows), _CANDIDATES_AT_ONCE):
        some = rows[start : start + _CANDIDATES_AT_ONCE]
        bars = _bars(vectors[some], vectors, threshold, max_rise)[:, None]
        for row, margins in zip(some, vectors[some] @ vectors.T - bars, strict=True):
            near = numpy.flatnonzero(margins >= 0).astype("int32")
            neighbours[row] = near, margins[near].astype("float16")
    return neighbours


def _bars(
    points: numpy.ndarray, statements: numpy.ndarray, threshold: float, max_rise: float
) -> numpy.ndarray:
    """Return the cosine within which each point covers a statement.

    A point that is near to most statements shares only their subject, so it asks for more.
    """
    if len(statements) < _FEW:
        return numpy.full(len(points), threshold)
    sample = statements[:: 1 + len(statements) // _SAMPLE]
    usual = numpy.median(points @ sample.T, axis=1)
    return threshold + (usual - _UNRELATED).clip(0, max_rise)


def _merge_repeats(members: Mapping[str, Sequence[str]], matcher: Matcher) -> list[list[str]]:
    """Make a point that repeats a larger one another wording of it."""
    points = list(members)
    centres = numpy.stack([matcher.vectors(texts).mean(0) for texts in members.values()])
    centres /= numpy.linalg.norm(centres, axis=1, keepdims=True)
    cosines = numpy.tril(centres @ centres.T, -1)
    pairs = [
        (repeat, points[column])
        for repeat, row in zip(points, cosines, strict=True)
        for column, _ in rank(row)
        if row[column] >= matcher.threshold + _REPEAT
    ]
    both_ways = map(min, matcher.agreement(pairs), matcher.agreement([(b, a) for a, b in pairs]))
    merged = {point: [point] for point in points}
    for (repeat, point), agreement in zip(pairs, both_ways, strict=True):
        if agreement >= matcher.min_agreement - _LENIENCE and repeat in merged and point in merged:
            merged[point] += merged.pop(repeat)
    return list(merged.values())
