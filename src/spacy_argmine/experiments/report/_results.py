"""The records of a grid's finished cells, by their place in it; and the papers' figures."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import srsly

from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments._records import Cell, Kind, Store, tallies_of
from spacy_argmine.experiments.report._score import Repeat, RunScore, Score

PUBLISHED: Any = srsly.read_yaml(Path(__file__).with_name("published.yml"))
METHOD = (
    "Scores are in percent: the mean over seeds and folds, ± their standard deviation. n counts "
    "those runs. A difference comes with its 95% interval from a paired bootstrap over test "
    "documents, which does not cover the seed."
)
_REPEATS = "seed", "fold"

_Place = frozenset[tuple[str, Any]]


class Results:
    """A grid's records. A score's place is its cell's axes, with its test and any protocol."""

    def __init__(self, cells: Sequence[Cell], store: Store) -> None:
        self._cells, self.folder = cells, store.folder
        self.records = [(cell, record) for cell in cells if (record := store.read(cell))]
        self._entries: dict[_Place, dict[Repeat, Any]] = defaultdict(dict)
        self._scores: dict[tuple[_Place, ...], Score] = {}
        first: dict[str, tuple[str, Cell]] = {}
        for cell, record in self.records:
            for corpus, digest in record["data"].items():
                known, other = first.setdefault(corpus, (digest, cell))
                if known != digest:
                    raise ArgmineError(
                        f"the cells {other.name} and {cell.name} ran on different versions of "
                        f"{corpus}. `argmine experiment run` brings them up to date."
                    )
            # A test split may have no document with the layer that the study scores.
            for entry in (entry for entry in record["scores"] if entry["documents"]):
                place = {**cell.axes, **entry["place"]}
                seed, fold = (place.pop(axis, None) for axis in _REPEATS)
                self._entries[frozenset(place.items())][seed, fold] = entry

    def rows(self, kind: Kind, *axes: str, **where: str) -> list[tuple[Any, ...]]:
        """The values that the grid has on these axes, whether they have run or not."""
        wanted = {axis: [value] for axis, value in {"kind": kind, **where}.items()}
        cells = (cell for cell in self._cells if cell.matches(wanted))
        return list(dict.fromkeys(tuple(cell.axes[axis] for axis in axes) for cell in cells))

    def details(self, kind: Kind, **where: str) -> list[Mapping[str, Any]]:
        return [
            record["details"]
            for cell, record in self.records
            if cell.kind == kind and where.items() <= cell.axes.items()
        ]

    def detail(self, kind: Kind, **where: str) -> Mapping[str, Any] | None:
        return next(iter(self.details(kind, **where)), None)

    def score(self, *tests: str, **place: str) -> Score:
        """The score at a place, on the documents of these test corpora taken as one."""
        places = tuple(frozenset({**place, "test": test}.items()) for test in tests)
        if places not in self._scores:
            parts = [self._entries.get(each, {}) for each in places]
            repeats = (repeat for repeat in parts[0] if all(repeat in part for part in parts))
            self._scores[places] = Score({r: _run([part[r] for part in parts]) for r in repeats})
        return self._scores[places]


def _run(entries: Sequence[Mapping[str, Any]]) -> RunScore:
    each = ((entry["place"]["test"], tallies_of(entry)) for entry in entries)
    return RunScore.of({f"{test}/{id_}": own[id_] for test, own in each for id_ in own})
