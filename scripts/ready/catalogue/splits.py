"""Splitting a corpus that grows."""

import hashlib
from collections.abc import Iterable

from spacy_argmine.corpora import MAIN_SPLITS, Splits
from spacy_argmine.graph import Graph, normalize_text


def split_by_hash(graphs: Iterable[Graph]) -> Splits:
    """Split documents so that a text keeps its side however the corpus grows."""
    splits: Splits = {name: [] for name in MAIN_SPLITS}
    for graph in graphs:
        splits[hashed_side(graph.text)].append(graph)
    return splits


def hashed_side(text: str) -> str:
    """Return `train` for about 86 texts in 100, and `dev` and `test` for 7 each."""
    percentile = int(hashlib.sha256(normalize_text(text).encode()).hexdigest(), 16) % 100
    return "train" if percentile < 86 else "dev" if percentile < 93 else "test"
