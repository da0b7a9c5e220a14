"""Short hashes of a pipeline's training texts, so that scoring it on them does not go unnoticed."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any

from spacy_argmine.graph import Graph, normalize_text
from spacy_argmine.training._migration import SEEN, as_first_hashed


def seen_hashes(graphs: Iterable[Graph], earlier: Mapping[str, Any]) -> dict[str, str]:
    """Return the entry of `meta["argmine"]` for these texts and those of the `earlier` one."""
    hashes = {*earlier.get(SEEN, "").split(), *(_hash(normalize_text(g.text)) for g in graphs)}
    return {SEEN: " ".join(sorted(hashes))}


def count_seen(meta: Mapping[str, Any], graphs: Iterable[Graph]) -> int:
    """Return how many of the graphs' texts the pipeline with this `meta` was trained on."""
    seen = set(meta.get("argmine", {}).get(SEEN, "").split())
    forms = (normalize_text, as_first_hashed)
    return sum(any(_hash(form(graph.text)) in seen for form in forms) for graph in graphs)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
