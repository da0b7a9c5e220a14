"""What a collection of graphs holds, gathered in one pass."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from statistics import median
from typing import Any, get_args

from spacy_argmine.formats._losses import Feature, features_of
from spacy_argmine.formats._registry import writers
from spacy_argmine.formats._report import Report
from spacy_argmine.formats._write import rehearse
from spacy_argmine.graph import Graph, Layer

_BATCH = 1000
_DISTANCES = {"1": 1, "2": 2, "3-5": 5, "6-10": 10, "over 10": float("inf")}
_STRUCTURES: tuple[Feature, ...] = (
    "fragments",
    "implicit propositions",
    "linked premises",
    "undercuts",
    "speakers",
    "scores",
)


def summarise(graphs: Iterable[Graph], report: Report) -> dict[str, Any]:
    """Plain data for `argmine inspect`. `report` is the one that reading `graphs` fills."""
    tally, formats, graphs = _Tally(), writers(), iter(graphs)
    losses: dict[str, Counter[str]] = {name: Counter() for name in formats}
    while batch := list(islice(graphs, _BATCH)):
        for graph in batch:
            tally.add(graph)
        for name, format in formats.items():
            losses[name].update(note.kind for note in rehearse(batch, format))
    return {
        "documents": tally.documents,
        "unannotated": tally.unannotated,
        "files": dict(report.files),
        "layers": {layer: dict(origins) for layer, origins in tally.layers.items()},
        "propositions": dict(tally.types.most_common()),
        "links": dict(tally.links.most_common()),
        "pairs": dict(tally.pairs.most_common()),
        "spellings": {label: sorted(spellings) for label, spellings in tally.spellings.items()},
        "structures": dict(tally.structures),
        "lengths": {name: _spread(values) for name, values in tally.lengths.items() if values},
        "distances": tally.distances,
        "directions": tally.directions,
        "duplicate_texts": [ids for ids in tally.texts.values() if len(ids) > 1],
        "duplicate_ids": [id_ for id_, count in tally.ids.items() if count > 1],
        "losses": {name: dict(kinds) for name, kinds in losses.items()},
        "notes": [note._asdict() for note in report],
    }


class _Tally:
    def __init__(self) -> None:
        self.documents = self.unannotated = 0
        self.layers: dict[str, Counter[str]] = {layer: Counter() for layer in get_args(Layer)}
        self.types: Counter[str] = Counter()
        self.links: Counter[str] = Counter()
        self.pairs: Counter[str] = Counter()
        self.spellings: dict[str, set[str]] = defaultdict(set)
        self.structures: Counter[str] = Counter()
        self.lengths: dict[str, list[int]] = defaultdict(list)
        self.distances = dict.fromkeys(_DISTANCES, 0)
        self.directions = {"backward": 0, "forward": 0}
        self.texts: dict[bytes, list[str]] = defaultdict(list)
        self.ids: Counter[str] = Counter()

    def add(self, graph: Graph) -> None:
        self.documents += 1
        self.unannotated += not graph.layers
        for layer, origin in graph.layers.items():
            self.layers[layer][origin] += 1
        self._add_labels(graph)
        self._add_sizes(graph)
        self.structures.update(features_of(graph, _STRUCTURES))
        ranges = sorted(range_ for p in graph.propositions for range_ in p.fragments)
        if any(second[0] < first[1] for first, second in pairwise(ranges)):
            self.structures["overlaps"] += 1
        ends = [(source, link.target) for link in graph.links for source in link.sources]
        if len(set(ends)) < len(ends):
            self.structures["repeated links"] += 1
        if any(source == target for source, target in ends):
            self.structures["self-loops"] += 1
        if words := " ".join(graph.text.split()):
            digest = hashlib.sha256(words.encode()).digest()
            self.texts[digest].append(graph.id or f"document {self.documents}")
        if graph.id:
            self.ids[graph.id] += 1

    def _add_labels(self, graph: Graph) -> None:
        self.types.update(p.label for p in graph.propositions)
        self.links.update(link.label for link in graph.links)
        self.pairs.update(pair.label for pair in graph.pairs)
        for parts in (graph.propositions, graph.links):
            for part in parts:
                if part.source_label:
                    self.spellings[part.label].add(part.source_label)

    def _add_sizes(self, graph: Graph) -> None:
        self.lengths["words_per_document"].append(len(graph.text.split()))
        if "propositions" in graph.layers:
            self.lengths["propositions_per_document"].append(len(graph.propositions))
        words = (len(graph.text_of(p).split()) for p in graph.propositions)
        self.lengths["words_per_proposition"].extend(words)
        position = {id_: n for n, id_ in enumerate(graph.extents)}
        for pair in graph.pairs:
            step = position[pair.target] - position[pair.source]
            self.directions["forward" if step > 0 else "backward"] += 1
            self.distances[next(name for name, top in _DISTANCES.items() if abs(step) <= top)] += 1


def _spread(values: Sequence[int]) -> dict[str, float]:
    return {"min": min(values), "median": median(values), "max": max(values), "total": sum(values)}
