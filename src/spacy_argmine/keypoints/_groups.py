"""The groups of a column, and the shares that differ between them by more than chance."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy

from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import choices
from spacy_argmine.graph import Graph, normalize_text
from spacy_argmine.keypoints._summary import Group, Share

BLANK = "(blank)"

_MAX_GROUPS = 100
_FALSE_DISCOVERY_RATE = 0.05
# Smaller points can hardly show a difference, and testing them would hide those of the others.
_MIN_TESTED = 5
_MARKS: dict[int, Any] = {1: "higher", -1: "lower", 0: None}


def natural_order(name: str) -> tuple[list[Any], str]:
    """Return a sort key that puts 9 before 10."""
    parts = re.split(r"([0-9]{1,18})", name.casefold())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], name


def find_column(graphs: Sequence[Graph], column: str) -> str:
    """Return the name that a column has in the graphs' `meta`."""
    known = list(dict.fromkeys(key for graph in graphs for key in graph.meta))
    fitting = [key for key in known if normalize_text(key) == normalize_text(column)]
    if not fitting:
        has = f"It has {', '.join(map(repr, known))}. " if known else ""
        remedy = "Saved results hold a column if `analyze` was given --keep-column."
        raise ArgmineError(f"The input has no column {column!r}. {has}{remedy}")
    return column if column in fitting else fitting[0]


def read_groups(graphs: Sequence[Graph], name: str) -> Sequence[str | list[str]]:
    """Return each graph's value in its most frequent spelling, or its several values."""
    cells = (graph.meta.get(name) for graph in graphs)
    texts = [";".join(map(str, c)) + ";" if isinstance(c, list) else c for c in cells]
    chosen = choices(["" if text is None else str(text) for text in texts])
    values = [[" ".join(value.split()) for value in own] or [BLANK] for own in chosen]
    uses = Counter(value for own in values for value in own)
    spellings: dict[str, str] = {}
    for value in sorted(uses, key=lambda value: (-uses[value], value)):
        spellings.setdefault(normalize_text(value), value)
    if len(spellings) > _MAX_GROUPS:
        raise ArgmineError(
            f"The column {name!r} has {len(spellings):,} values, and --by takes {_MAX_GROUPS} at "
            "most. Add a column that sorts them into bands, and give that."
        )
    groups = [sorted({spellings[normalize_text(value)] for value in own}) for own in values]
    return groups if any(len(own) > 1 for own in groups) else [own[0] for own in groups]


class Comparison:
    """The `groups` of one column. `values` has those of each answer.

    `voices` is the same for all copies of a letter: they are no independent evidence, so the
    test counts them once.
    """

    def __init__(self, values: Mapping[str, str | list[str]], voices: Mapping[str, str]) -> None:
        self._values = {id_: [own] if isinstance(own, str) else own for id_, own in values.items()}
        self._voices = voices
        sizes = Counter(value for own in self._values.values() for value in own)
        names = sorted(sizes, key=lambda name: (name == BLANK, natural_order(name)))
        self.groups = [Group(name, sizes[name]) for name in names]
        self._everyone = self._heard(values)

    def shares(self, points: Sequence[Sequence[str]]) -> list[list[Share]]:
        """Return the share of each group among the documents of each point."""
        table = numpy.array([self._heard(ids) for ids in points], int)
        signs = _differences(table.reshape(len(points), len(self._everyone)), self._everyone)
        shares = []
        for ids, row in zip(points, signs.tolist(), strict=True):
            counts = Counter(value for id_ in ids for value in self._values[id_])
            own = ((g, counts[g.value], sign) for g, sign in zip(self.groups, row, strict=True))
            shares.append(
                [Share(g.value, n, round(n / g.answers, 4), _MARKS[s]) for g, n, s in own]
            )
        return shares

    def _heard(self, ids: Iterable[str]) -> list[int]:
        """Return the number of voices in each group, and last that in all of them."""
        heard = {(value, self._voices[id_]) for id_ in ids for value in self._values[id_]}
        counts = Counter(value for value, _ in heard)
        return [*(counts[group.value] for group in self.groups), len({v for _, v in heard})]


def _differences(counts: numpy.ndarray, sizes: Sequence[int]) -> numpy.ndarray:
    """Return 1 or -1 where Fisher's exact test of a group against the rest survives
    Benjamini and Hochberg's correction over the whole table, and 0 elsewhere.
    """
    from scipy.stats import false_discovery_control, hypergeom

    signs = numpy.zeros_like(counts[:, :-1])
    tested = counts[:, -1] >= _MIN_TESTED
    if tested.any() and signs.shape[1] > 1:
        observed = counts[tested, :-1]
        chance = hypergeom(sizes[-1], counts[tested, -1:], sizes[:-1])
        fewer, more = chance.cdf(observed), chance.sf(observed - 1)
        p_values = (2 * numpy.minimum(fewer, more)).clip(0, 1)
        adjusted = false_discovery_control(p_values, axis=None).reshape(observed.shape)
        signs[tested] = numpy.where(more < fewer, 1, -1) * (adjusted <= _FALSE_DISCOVERY_RATE)
    return signs
