"""What a collection of annotations holds, gathered in one pass."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any, get_args

from spacy_argmine.formats._read import read
from spacy_argmine.formats._report import Report, features_of
from spacy_argmine.formats._write import Rehearsal
from spacy_argmine.graph import Graph, Layer, normalize_text

_DISTANCES = {"1": 1, "2": 2, "3-5": 5, "6-10": 10, "over 10": float("inf")}
_SHAPES = ("fragments", "implicit propositions", "linked premises", "undercuts")
_STRUCTURES = (*_SHAPES, "speakers", "scores", "overlaps", "repeated links", "self-loops")


def inspect(path: Path, report: Report, **options: Any) -> dict[str, Any]:
    """The plain data of `argmine inspect --json`. `report` and `options` are those of `read`."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    lengths: dict[str, list[int]] = defaultdict(list)
    spellings: dict[str, set[str]] = defaultdict(set)
    texts: dict[bytes, list[str]] = defaultdict(list)
    graphs, rehearsal, documents = read(path, report=report, **options), Rehearsal(), 0
    while batch := list(islice(graphs, 1000)):
        rehearsal.write(batch)
        for graph in batch:
            documents += 1
            for name, keys in _countable(graph).items():
                counts[name].update(keys)
            for name, values in _lengths(graph).items():
                lengths[name] += values
            for label, spelling in {(p.label, p.source_label) for p in graph.parts}:
                spellings[label].update([spelling] if spelling else [])
            if words := normalize_text(graph.text):
                digest = hashlib.sha256(words.encode()).digest()
                texts[digest].append(graph.id or f"document {documents}")
    return {
        "documents": documents,
        "unannotated": counts["annotated"]["no"],
        "files": dict(report.files),
        "layers": {layer: dict(counts[f"{layer} layer"]) for layer in get_args(Layer)},
        **{name: dict(counts[name].most_common()) for name in ("propositions", "links", "pairs")},
        "spellings": {label: sorted(spelt) for label, spelt in sorted(spellings.items()) if spelt},
        "structures": dict(counts["structures"]),
        "lengths": {name: _spread(values) for name, values in lengths.items() if values},
        "distances": {name: counts["distances"][name] for name in _DISTANCES},
        "directions": {name: counts["directions"][name] for name in ("backward", "forward")},
        "duplicate_texts": [ids for ids in texts.values() if len(ids) > 1],
        "duplicate_ids": [id_ for id_, count in counts["ids"].items() if count > 1],
        "losses": {name: dict(kinds) for name, kinds in rehearsal.losses.items()},
        "notes": [note._asdict() for note in report],
    }


def _countable(graph: Graph) -> dict[str, Iterable[str]]:
    position = {id_: n for n, id_ in enumerate(graph.extents)}
    steps = [position[pair.target] - position[pair.source] for pair in graph.pairs]
    return {
        "annotated": ["yes" if graph.layers else "no"],
        **{f"{layer} layer": [origin] for layer, origin in graph.layers.items()},
        "propositions": (p.label for p in graph.propositions),
        "links": (link.label for link in graph.links),
        "pairs": (pair.label for pair in graph.pairs),
        "structures": features_of(graph, _STRUCTURES),
        "distances": (next(d for d, top in _DISTANCES.items() if abs(n) <= top) for n in steps),
        "directions": ("forward" if step > 0 else "backward" for step in steps),
        "ids": [graph.id] if graph.id else [],
    }


def _lengths(graph: Graph) -> dict[str, list[int]]:
    is_annotated = "propositions" in graph.layers
    return {
        "words_per_document": [len(graph.text.split())],
        "propositions_per_document": [len(graph.propositions)] if is_annotated else [],
        "words_per_proposition": [len(graph.text_of(p).split()) for p in graph.propositions],
    }


def _spread(values: Sequence[int]) -> dict[str, float]:
    return {"min": min(values), "median": median(values), "max": max(values), "total": sum(values)}
