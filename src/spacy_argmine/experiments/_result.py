"""What a cell finds out, as plain data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

from spacy_argmine.experiments._workspace import document_id
from spacy_argmine.graph import Graph
from spacy_argmine.scoring import Tally, from_confusion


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
    documents: Sequence[str],
    gold: Iterable[str],
    predicted: Iterable[str],
    weights: Iterable[float] | None = None,
) -> dict[str, Tally]:
    """Tally rows by document. Each has an id, two labels, and how many rows it stands for."""
    confusions: dict[str, dict[tuple[str, str], Any]] = defaultdict(Counter)
    each = repeat(1, len(documents)) if weights is None else weights
    for id_, right, guess, weight in zip(documents, gold, predicted, each, strict=True):
        confusions[id_][right, guess] += weight
    return {id_: from_confusion(confusion) for id_, confusion in confusions.items()}
