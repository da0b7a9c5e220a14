"""What a collection of annotations holds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any, get_args

from spacy_argmine.formats._read import read
from spacy_argmine.formats._registry import writers
from spacy_argmine.formats._report import Report, features_of
from spacy_argmine.formats._write import losses
from spacy_argmine.graph import Graph, Layer, normalize_text

_DISTANCES = {"1": 1, "2": 2, "3-5": 5, "6-10": 10, "over 10": float("inf")}
_SHAPES = ("fragments", "implicit propositions", "linked premises", "undercuts")
_STRUCTURES = (*_SHAPES, "speakers", "scores", "overlaps", "repeated links", "self-loops")


def inspect(path: Path, report: Report, **options: Any) -> dict[str, Any]:
    """The plain data of `argmine inspect --json`. `report` and `options` are those of `read`."""
    graphs = list(read(path, report=report, **options))
    spellings, texts = defaultdict(set), defaultdict(list)
    for number, graph in enumerate(graphs, 1):
        texts[normalize_text(graph.text)].append(graph.id or f"document {number}")
        for part in (part for part in graph.parts if part.source_label):
            spellings[part.label].add(str(part.source_label))
    annotated = [graph for graph in graphs if "propositions" in graph.layers]
    lengths = {
        "words_per_document": [len(g.text.split()) for g in graphs],
        "propositions_per_document": [len(g.propositions) for g in annotated],
        "words_per_proposition": [
            len(g.text_of(p).split()) for g in graphs for p in g.propositions
        ],
    }
    steps = [step for graph in graphs for step in _steps(graph)]
    distances = Counter(next(d for d, top in _DISTANCES.items() if abs(n) <= top) for n in steps)
    return {
        "documents": len(graphs),
        "unannotated": sum(not graph.layers for graph in graphs),
        "files": dict(report.files),
        "layers": {name: _counts(g.layers.get(name) for g in graphs) for name in get_args(Layer)},
        "propositions": _counts(p.label for graph in graphs for p in graph.propositions),
        "links": _counts(link.label for graph in graphs for link in graph.links),
        "pairs": _counts(pair.label for graph in graphs for pair in graph.pairs),
        "spellings": {label: sorted(spellings[label]) for label in sorted(spellings)},
        "structures": _counts(name for graph in graphs for name in features_of(graph, _STRUCTURES)),
        "lengths": {name: _spread(values) for name, values in lengths.items() if values},
        "distances": {name: distances[name] for name in _DISTANCES},
        "directions": {"backward": sum(n < 0 for n in steps), "forward": sum(n > 0 for n in steps)},
        "duplicate_texts": [ids for text, ids in texts.items() if text and len(ids) > 1],
        "duplicate_ids": [id_ for id_, n in Counter(g.id for g in graphs).items() if id_ and n > 1],
        "losses": {name: dict(losses(graphs, format)) for name, format in writers().items()},
        "notes": [note._asdict() for note in report],
    }


def _steps(graph: Graph) -> Iterator[int]:
    """How many propositions after its source each pair's target stands."""
    position = {id_: n for n, id_ in enumerate(graph.extents)}
    return (position[pair.target] - position[pair.source] for pair in graph.pairs)


def _counts(names: Iterable[str | None]) -> dict[str, int]:
    return {name: count for name, count in Counter(names).most_common() if name is not None}


def _spread(values: Sequence[int]) -> dict[str, float]:
    return {"min": min(values), "median": median(values), "max": max(values), "total": sum(values)}
