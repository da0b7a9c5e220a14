"""Short hashes of a pipeline's training texts, so that scoring it on them does not go unnoticed.

Hashes cannot be converted, so a pipeline keeps those of its start under their own version.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from spacy_argmine.graph import Graph, normalize_text

_CURRENT = "seen_v2"
# For each key of `meta["argmine"]`, how its texts were normalised.
_VERSIONS: dict[str, Callable[[str], str]] = {
    "seen": lambda text: " ".join(text.casefold().split()),
    _CURRENT: normalize_text,
}


def seen_hashes(graphs: Iterable[Graph], earlier: Mapping[str, Any]) -> dict[str, str]:
    """Return the entries of `meta["argmine"]` for these texts and those of the `earlier` one."""
    hashes = {*earlier.get(_CURRENT, "").split(), *(_hash(_CURRENT, g) for g in graphs)}
    kept = {key: earlier[key] for key in _VERSIONS if key in earlier}
    return kept | {_CURRENT: " ".join(sorted(hashes))}


def count_seen(meta: Mapping[str, Any], graphs: Iterable[Graph]) -> int:
    """Return how many of the graphs' texts the pipeline with this `meta` was trained on."""
    seen = {key: set(meta.get("argmine", {}).get(key, "").split()) for key in _VERSIONS}
    return sum(any(_hash(key, graph) in seen[key] for key in seen) for graph in graphs)


def _hash(version: str, graph: Graph) -> str:
    return hashlib.sha256(_VERSIONS[version](graph.text).encode(errors="replace")).hexdigest()[:10]
