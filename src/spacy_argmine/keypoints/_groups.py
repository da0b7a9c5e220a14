"""The groups of a column, and the shares that differ between them by more than chance."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, normalize_text
from spacy_argmine.keypoints._summary import Group, Share

BLANK = "(blank)"

_MAX_GROUPS = 100
_FALSE_DISCOVERY_RATE = 0.05
# Smaller points can hardly show a difference, and testing them would hide those of the others.
_MIN_TESTED = 5


def natural_order(name: str) -> tuple[list[Any], str]:
    """Return a sort key that puts 9 before 10."""
    parts = re.split(r"([0-9]{1,18})", name.casefold())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], name


def read_column(graphs: Sequence[Graph], column: str) -> tuple[str, list[str]]:
    """Return a column's own name, and each graph's value in its most frequent spelling."""
    known = list(dict.fromkeys(key for graph in graphs for key in graph.meta))
    fitting = [key for key in known if normalize_text(key) == normalize_text(column)]
    if not fitting:
        has = f"It has {', '.join(map(repr, known))}. " if known else ""
        remedy = "Saved results hold a column if `analyze` was given --keep-column."
        raise ArgmineError(f"The input has no column {column!r} for --by. {has}{remedy}")
    name = column if column in fitting else fitting[0]
    cells = (graph.meta.get(name) for graph in graphs)
    values = [" ".join(str("" if cell is None else cell).split()) or BLANK for cell in cells]
    spellings: dict[str, str] = {}
    for value, _ in sorted(Counter(values).items(), key=lambda item: (-item[1], item[0])):
        spellings.setdefault(normalize_text(value), value)
    if len(spellings) > _MAX_GROUPS:
        raise ArgmineError(
            f"The column {name!r} has {len(spellings):,} values, and --by takes {_MAX_GROUPS} at "
            "most. Add a column that sorts them into bands, and give that."
        )
    return name, [spellings[normalize_text(value)] for value in values]


def compare(
    values: Mapping[str, str], points: Sequence[Sequence[str]], voices: Mapping[str, str]
) -> tuple[list[Group], list[list[Share]]]:
    """Return the groups, and each point's share in each of them.

    `values` has each answer's group, and `points` each point's documents. `voices` is the same
    for all copies of a letter: they are no independent evidence, so the test counts them once.
    """
    sizes = Counter(values.values())
    names = sorted(sizes, key=lambda name: (name == BLANK, natural_order(name)))

    def count_voices(ids: Sequence[str]) -> list[int]:
        heard = defaultdict(set)
        for id_ in ids:
            heard[values[id_]].add(voices[id_])
        return [len(heard[name]) for name in names]

    table = numpy.array([count_voices(ids) for ids in points], int).reshape(len(points), len(names))
    signs = _differences(table, numpy.array(count_voices(list(values)), int))
    shares = []
    for ids, row in zip(points, signs.tolist(), strict=True):
        counts = Counter(values[id_] for id_ in ids)
        shares.append(
            [
                Share(name, counts[name], round(counts[name] / sizes[name], 4), _MARKS[sign])
                for name, sign in zip(names, row, strict=True)
            ]
        )
    return [Group(name, sizes[name]) for name in names], shares


_MARKS: dict[int, Any] = {1: "higher", -1: "lower", 0: None}


def _differences(counts: numpy.ndarray, sizes: numpy.ndarray) -> numpy.ndarray:
    """Return 1 or -1 where Fisher's exact test of a group against the rest survives
    Benjamini and Hochberg's correction over the whole table, and 0 elsewhere.
    """
    from scipy.stats import false_discovery_control, hypergeom

    signs = numpy.zeros_like(counts)
    tested = counts.sum(1) >= _MIN_TESTED
    if tested.any() and len(sizes) > 1:
        observed = counts[tested]
        chance = hypergeom(sizes.sum(), observed.sum(1, keepdims=True), sizes)
        fewer, more = chance.cdf(observed), chance.sf(observed - 1)
        p_values = (2 * numpy.minimum(fewer, more)).clip(0, 1)
        adjusted = false_discovery_control(p_values, axis=None).reshape(observed.shape)
        signs[tested] = numpy.where(more < fewer, 1, -1) * (adjusted <= _FALSE_DISCOVERY_RATE)
    return signs
