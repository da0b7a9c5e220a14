"""A cell of a grid, what it finds out, and the folder that keeps its record."""

import gzip
import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import InputError
from spacy_argmine.experiments._workspace import Config, document_id
from spacy_argmine.graph import Graph
from spacy_argmine.scoring import Tally, from_confusion

RECORD_VERSION = 1
FAILED, _PREDICTIONS = ".failed.txt", ".predictions.json.gz"
_KEYS = {"version", "data", "seconds", "details", "scores"}

Kind = Literal["training", "baselines", "statistics", "thresholds"]
Record = dict[str, Any]


@dataclass(frozen=True)
class Cell:
    """A job that depends on no other. Its `config` has the source of each of its `corpora`."""

    study: str
    kind: Kind
    axes: Mapping[str, str | int]
    config: Config

    @property
    def name(self) -> str:
        parts = (f"{axis}{v}" if isinstance(v, int) else v for axis, v in self.axes.items())
        return "_".join([*([] if self.kind == "training" else [self.kind]), *parts])

    @property
    def key(self) -> str:
        """A file name that changes with the config, so that no stale result counts as done."""
        content = json.dumps([self.study, self.kind, self.axes, self.config], sort_keys=True)
        readable = re.sub(r"[^\w-]+", "-", self.name, flags=re.ASCII)[:150]
        return f"{readable}.{hashlib.sha256(content.encode()).hexdigest()[:10]}"

    def matches(self, wanted: Mapping[str, Collection[str | int]]) -> bool:
        """Whether it has one of the wanted values on each of these axes, or as its "kind"."""
        own = {"kind": self.kind, **self.axes}
        return all(
            axis in own and str(own[axis]) in map(str, values) for axis, values in wanted.items()
        )


@dataclass
class CellResult:
    """What a cell adds to its record. `scores` has each test's counts by document."""

    details: dict[str, Any] = field(default_factory=dict)
    scores: list[dict[str, Any]] = field(default_factory=list)
    predictions: list[dict[str, Any]] = field(default_factory=list)

    def add_scores(self, tallies: Mapping[str, Tally], **place: str | int) -> None:
        documents = {
            id_: {label: [t.tp[label], t.fp[label], t.fn[label]] for label in t.labels}
            for id_, t in tallies.items()
        }
        self.scores.append({"place": place, "documents": documents})

    def add_baselines(
        self, found: Iterable[tuple[Graph, Mapping[str, tuple[str, Tally]]]], **place: str | int
    ) -> dict[str, str]:
        """Add what each baseline did on each document, and return their rules in words."""
        rules: dict[str, str] = {}
        tallies: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
        for graph, baselines in found:
            for name, (rule, tally) in baselines.items():
                rules[name] = rule
                tallies[name][document_id(graph)] += tally
        for name, by_document in tallies.items():
            self.add_scores(by_document, **place, baseline=name)
        return rules


def tallies_of(entry: Mapping[str, Any]) -> dict[str, Tally]:
    """Return the tallies that `add_scores` was given."""
    return {
        id_: Tally(*(Counter({label: n[i] for label, n in counts.items()}) for i in range(3)))
        for id_, counts in entry["documents"].items()
    }


def tally_by_document(
    documents: Sequence[str], gold: Iterable, predicted: Iterable, weights: Sequence[float] = ()
) -> dict[str, Tally]:
    """Tally rows by document. Each has an id, two labels, and how many rows it stands for."""
    confusions: dict[str, dict[tuple[str, str], Any]] = defaultdict(Counter)
    rows = zip(documents, gold, predicted, weights or [1] * len(documents), strict=True)
    for id_, right, guess, weight in rows:
        confusions[id_][right, guess] += weight
    return {id_: from_confusion(confusion) for id_, confusion in confusions.items()}


@dataclass(frozen=True)
class Store:
    """A grid's folder: a record for each finished cell, and the trace of each failed one."""

    folder: Path

    def path(self, cell: Cell, ending: str = ".json") -> Path:
        return self.folder / "cells" / f"{cell.key}{ending}"

    def read(self, cell: Cell) -> Record | None:
        if not (path := self.path(cell)).exists():
            return None
        remedy = "Delete it, and the next run makes it again."
        try:
            record = json.loads(path.read_bytes())
        except ValueError as error:
            raise InputError(path, "this record is damaged", remedy) from error
        if isinstance(record, dict) and record.get("version", RECORD_VERSION) != RECORD_VERSION:
            problem = f"this record has version {record['version']!r}, and not {RECORD_VERSION}"
            raise InputError(path, problem, "Upgrade spacy-argmine.")
        if not isinstance(record, dict) or _KEYS - record.keys():
            raise InputError(path, "this is no record of a cell", remedy)
        return record

    def write(self, cell: Cell, record: Record) -> None:
        """Save the predictions and then the rest, so that a cell with a record is whole."""
        if "trace" in record:
            return self._save(cell, FAILED, record["trace"].encode(errors="backslashreplace"))
        if earlier := self.read(cell):  # It ran on other data.
            folder = self.folder / "superseded" / "-".join(earlier["data"].values())[:200]
            folder.mkdir(parents=True, exist_ok=True)
            for path in filter(Path.exists, (self.path(cell), self.path(cell, _PREDICTIONS))):
                path.replace(folder / path.name)
        record = {"version": RECORD_VERSION, **record}
        if rows := record.pop("predictions"):
            self._save(cell, _PREDICTIONS, gzip.compress(json.dumps(rows).encode(), 3, mtime=0))
        self._save(cell, ".json", json.dumps(record).encode())
        self.path(cell, FAILED).unlink(missing_ok=True)

    def _save(self, cell: Cell, ending: str, data: bytes) -> None:
        with atomic_path(self.path(cell, ending)) as draft:
            draft.write_bytes(data)
