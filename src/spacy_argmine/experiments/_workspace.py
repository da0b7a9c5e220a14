"""What the cells of one process share: corpora, and whatever they derive from them."""

import hashlib
import json
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from spacy_argmine.corpora import MAIN_SPLITS, Corpus, Splits, load
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, Layer, normalize_text

Config = Mapping[str, Any]
_Value = TypeVar("_Value")


class Workspace:
    """Keep what cells have loaded or worked out. A cell that runs alone gets the same values."""

    def __init__(self, folder: Path, gpu_id: int = -1, threads: int | None = None) -> None:
        self.cache_folder, self.gpu_id, self.threads = folder / "cache", gpu_id, threads
        self._kept: dict[str, Any] = {}

    def once(self, key: Any, make: Callable[[], _Value]) -> _Value:
        """Return the value for a key of plain data. An error is kept too, and raised again."""
        name = json.dumps(key, sort_keys=True)
        if name not in self._kept:
            try:
                self._kept[name] = make()
            except ArgmineError as error:
                self._kept[name] = error
        if isinstance(self._kept[name], ArgmineError):
            raise self._kept[name].with_traceback(None)
        return self._kept[name]

    def corpus(self, source: str) -> Corpus:
        return self.once(["corpus", source], lambda: load(source))

    def documents(self, source: str, layer: Layer) -> list[Graph]:
        """The documents of all splits that have this layer in gold."""
        splits = self.corpus(source).splits
        graphs = [
            g for split in MAIN_SPLITS for g in splits[split] if g.layers.get(layer) == "gold"
        ]
        if not graphs:
            raise ArgmineError(f"{source} has no annotated {layer}. Take it out of the grid.")
        return sorted(graphs, key=lambda graph: (graph.id or "", graph.text))

    def hashes(self, corpora: Mapping[str, str]) -> dict[str, str]:
        """For each corpus, a hash of all that a cell can learn from or be scored on."""
        return {name: self.once(["hash", s], partial(self._hash, s)) for name, s in corpora.items()}

    def _hash(self, source: str) -> str:
        splits = self.corpus(source).splits
        content = sorted(json.dumps([s, *_content(g)]) for s in MAIN_SPLITS for g in splits[s])
        return hashlib.sha256("\n".join(content).encode()).hexdigest()[:16]


class Parts(NamedTuple):
    """A cell's documents, each by corpus. `left_out` counts those that a test has too."""

    train: Splits
    dev: Splits
    test: Splits
    left_out: int


def held_apart(train: Splits, dev: Splits, test: Splits) -> Parts:
    """Take each copy or translation of a test document, whatever its corpus, out of the rest."""
    taken = {key for graphs in test.values() for graph in graphs for key in _identities(graph)}
    kept: list[Splits] = []
    left_out = 0
    for side in (train, dev):
        kept.append({n: [g for g in side[n] if taken.isdisjoint(_identities(g))] for n in side})
        left_out += sum(len(side[name]) - len(kept[-1][name]) for name in side)
    return Parts(kept[0], kept[1], test, left_out)


def document_id(graph: Graph) -> str:
    return graph.id or _text_hash(graph.text)


def _identities(graph: Graph) -> list[Any]:
    # Two corpora may use one group name by chance, but hardly together with one id.
    return [_text_hash(graph.text), *([(graph.group, graph.id)] if graph.group else [])]


@cache
def _text_hash(text: str) -> str:
    return hashlib.sha256(normalize_text(text).encode(errors="surrogatepass")).hexdigest()[:16]


def _content(graph: Graph) -> list[Any]:
    spans = [(p.id, p.fragments) for p in graph.propositions]
    annotation = spans, graph.pairs, graph.claims, graph.relation_labels, sorted(graph.layers)
    return [graph.id, graph.group, graph.text, *annotation]
