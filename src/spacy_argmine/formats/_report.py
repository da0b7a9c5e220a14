"""What reading or writing did not carry over as it stood, and what a format may fail to hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from os import PathLike
from typing import Literal, NamedTuple

from spacy_argmine.graph import UNTYPED, Graph, Range

Action = Literal["skipped", "dropped", "repaired", "lost", "ignored"]
# In the JSON of a tool that holds only a part of a graph, the whole stands under this key.
OWN_KEY = "argmine"
_PRIVATE = " (only argmine reads them back)"


class Note(NamedTuple):
    """`kind` is a short phrase that all like cases share; `detail` tells this one apart."""

    action: Action
    kind: str
    path: str
    line: int | None = None
    detail: str = ""


@dataclass
class Report:
    """Broken input that was `skipped`, annotations `dropped` or `repaired` in reading, files
    `ignored` because they hold no annotations, and what was `lost` in writing. `files` counts
    the annotation files that were found, by format.
    """

    notes: list[Note] = field(default_factory=list)
    files: Counter[str] = field(default_factory=Counter)

    def add(
        self,
        action: Action,
        kind: str,
        path: str | PathLike[str],
        line: int | None = None,
        detail: str = "",
    ) -> None:
        self.notes.append(Note(action, kind, str(path), line, detail))

    def by_kind(self) -> dict[tuple[Action, str], list[Note]]:
        """The notes of each action and kind, in the order of first appearance."""
        groups: dict[tuple[Action, str], list[Note]] = {}
        for note in self.notes:
            groups.setdefault((note.action, note.kind), []).append(note)
        return groups

    def __iter__(self) -> Iterator[Note]:
        return iter(self.notes)


def private(feature: str) -> str:
    """The name of a loss that only other tools suffer."""
    return feature + _PRIVATE


def features_of(graph: Graph, among: Iterable[str]) -> list[str]:
    """Those of the named `FEATURES` that the graph has."""
    return [feature for feature in among if FEATURES[feature.removesuffix(_PRIVATE)](graph)]


def _overlap(ranges: Iterable[Range]) -> bool:
    return any(second[0] < first[1] for first, second in pairwise(sorted(ranges)))


def _ends(graph: Graph) -> list[tuple[str, str]]:
    return [(source, link.target) for link in graph.links for source in link.sources]


FEATURES: dict[str, Callable[[Graph], bool]] = {
    "offsets": lambda graph: bool(graph.text) and not graph.assembled,
    "fragments": lambda graph: any(len(p.fragments) > 1 for p in graph.propositions),
    "implicit propositions": lambda graph: any(not p.fragments for p in graph.propositions),
    "types": lambda graph: any(p.label != UNTYPED for p in graph.propositions),
    # Claims that follow from the types come back with them.
    "claim verdicts": lambda graph: graph.claims not in ((), graph.with_claims().claims),
    "linked premises": lambda graph: any(len(link.sources) > 1 for link in graph.links),
    "undercuts": lambda graph: not {x.id for x in graph.links}.isdisjoint(chain(*_ends(graph))),
    "scores": lambda graph: any(part.score is not None for part in graph.parts),
    "speakers": lambda graph: any(p.speaker for p in graph.propositions),
    "source labels": lambda graph: any(part.source_label for part in graph.parts),
    "annotation metadata": lambda graph: any(part.meta for part in graph.parts),
    "document metadata": lambda g: bool(g.meta or g.group or g.assembled or g.relation_labels),
    "overlaps": lambda graph: _overlap(r for p in graph.propositions for r in p.fragments),
    "overlapping propositions": lambda graph: _overlap(graph.extents.values()),
    "repeated links": lambda graph: len(set(_ends(graph))) < len(_ends(graph)),
    "self-loops": lambda graph: any(source == target for source, target in _ends(graph)),
    "layer origins": lambda graph: "predicted" in graph.layers.values(),
}
