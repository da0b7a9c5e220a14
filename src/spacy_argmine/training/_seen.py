"""Short hashes of a pipeline's training texts, so that scoring it on them does not go unnoticed."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any

from spacy_argmine.graph import Graph


def hashes(graphs: Iterable[Graph], earlier: str = "") -> str:
    return " ".join(sorted({*earlier.split(), *map(_hash, graphs)}))


def count_seen(meta: Mapping[str, Any], graphs: Iterable[Graph]) -> int:
    seen = set(meta.get("argmine", {}).get("seen", "").split())
    return sum(_hash(graph) in seen for graph in graphs)


def _hash(graph: Graph) -> str:
    text = " ".join(graph.text.casefold().split())
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
