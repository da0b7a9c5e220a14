"""Which pairs are candidates, and which of the scored ones make a well-formed graph."""

from collections import defaultdict
from typing import Literal

import numpy

from spacy_argmine.graph import Graph

Structure = Literal["forest", "acyclic", "any"]
_USUALLY = 0.95


def candidate_pairs(count: int, max_distance: int | None) -> numpy.ndarray:
    """Return every ordered pair of `count` propositions at most this many places apart."""
    reach = count - 1 if max_distance is None else min(max_distance, count - 1)
    steps = numpy.array([step for step in range(-reach, reach + 1) if step], dtype="int64")
    sources = numpy.repeat(numpy.arange(count), len(steps))
    pairs = numpy.stack([sources, sources + numpy.tile(steps, count)], axis=1)
    return pairs[(pairs[:, 1] >= 0) & (pairs[:, 1] < count)]


def rise_in_standing(pairs: numpy.ndarray, scores: numpy.ndarray) -> numpy.ndarray:
    """Return how far each candidate's target stands above its source.

    A proposition's standing is its mean log-odds of a link as a target, less that as a source.
    So a model that reads each pair alone still finds the claim that the whole text leads to.
    """
    if len(pairs) == 1:  # Two texts that were asked about in one direction.
        return numpy.zeros(1)
    odds = numpy.logaddexp.reduce(scores[:, 1:], axis=1) - scores[:, 0]
    sources, targets = pairs.T
    balance = numpy.bincount(targets, odds) - numpy.bincount(sources, odds)
    standing = balance / numpy.bincount(sources)
    return standing[targets] - standing[sources]


def choose_labels(
    pairs: numpy.ndarray, scores: numpy.ndarray, structure: Structure, least: int = 0
) -> numpy.ndarray:
    """Return each pair's class, 0 for none. The surest links go first; the rest must fit them.

    While there are fewer than `least`, the likeliest of the pairs that seem unrelated follow.
    """
    if structure == "any" and not least:
        return scores.argmax(1)
    classes = numpy.zeros(len(scores), dtype="int64")
    rows = numpy.arange(len(scores)) if least else numpy.flatnonzero(scores.argmax(1))
    doubts, labels = scores[rows, 0] - scores[rows, 1:].max(1), 1 + scores[rows, 1:].argmax(1)
    targets: dict[int, list[int]] = defaultdict(list)
    for i in numpy.argsort(doubts, kind="stable"):
        if doubts[i] >= 0 and least <= 0:
            break
        source, target = pairs[rows[i]].tolist()
        if _fits(structure, targets, source, target):
            targets[source].append(target)
            classes[rows[i]] = labels[i]
            least -= 1
    return classes


def usual_structure(graphs: list[Graph]) -> Structure:
    """Return the strictest structure that nearly all gold links fit."""
    total = sum(len(graph.pairs) for graph in graphs)
    structures: list[Structure] = ["forest", "acyclic"]
    for structure in structures:
        if sum(_fitting(graph, structure) for graph in graphs) >= _USUALLY * total:
            return structure
    return "any"


def _fitting(graph: Graph, structure: Structure) -> int:
    index = {id_: i for i, id_ in enumerate(graph.extents)}
    pairs = numpy.array([(index[pair.source], index[pair.target]) for pair in graph.pairs])
    return int(choose_labels(pairs, numpy.tile([0, 1], (len(pairs), 1)), structure).sum())


def _fits(structure: Structure, targets: dict[int, list[int]], source: int, target: int) -> bool:
    if structure == "forest" and targets[source]:
        return False
    return structure == "any" or not _reaches(targets, target, source)


def _reaches(targets: dict[int, list[int]], start: int, goal: int) -> bool:
    stack, seen = [start], {start}
    while stack:
        if (node := stack.pop()) == goal:
            return True
        ahead = set(targets[node]) - seen
        stack += ahead
        seen |= ahead
    return False
