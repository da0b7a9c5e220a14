"""Splitting by document, so that nothing a model is tested on was seen in training."""

import hashlib
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from scipy.cluster.hierarchy import DisjointSet

from spacy_argmine.corpora._corpus import MAIN_SPLITS, Splits
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, normalize_text

_SHARES = {"train": 70, "dev": 10, "test": 20}

# The positions of documents that must stay together.
_Cluster = list[int]


def split(graphs: Iterable[Graph], *, seed: int = 0) -> Splits:
    """Split documents into `train`, `dev` and `test`, at 70/10/20.

    A group, and the copies of a text, stay on one side. Where a document goes depends on `seed` and
    the documents, but not on their order.
    """
    return _divide(list(graphs), MAIN_SPLITS, seed)


def folds(graphs: Iterable[Graph], k: int, *, seed: int = 0) -> Iterator[Splits]:
    """Split documents `k` times for cross-validation, as `split` does once.

    Every document is in one test, and dev is an eighth of the rest.
    """
    documents = list(graphs)
    if k < 2:
        raise ArgmineError(f"Cross-validation needs at least 2 folds, not {k}.")
    clusters = _shuffled_clusters(documents, seed)
    _require(len(clusters), 4 if k == 2 else k, f"{k} folds")
    parts = _distribute(clusters, [1] * k)
    # Uneven groups can leave a single cluster outside a test, too few for both train and dev.
    _require(len(clusters), max(map(len, parts)) + 2, f"{k} folds")

    def fold(test: list[_Cluster]) -> Splits:
        held_out = {cluster[0] for cluster in test}
        rest = [cluster for cluster in clusters if cluster[0] not in held_out]
        train, dev = _distribute(rest, [_SHARES["train"], _SHARES["dev"]])
        return _gather(documents, {"train": train, "dev": dev, "test": test})

    return map(fold, parts)


def complete(given: Mapping[str, Sequence[Graph]], seed: int) -> tuple[Splits, list[Graph]]:
    """Cut a missing dev or test from train, and return the splits and what had to go.

    Tests stay whole: a document that shares its text or group with one leaves train or dev.
    Where there are only further tests, `test` is all of them, with each text once.
    """
    documents = [(name, graph) for name, graphs in given.items() for graph in graphs]
    precedence = [{"train": 0, "dev": 1}.get(name, 2) for name, _ in documents]
    leaking: set[int] = set()
    for cluster in connected(_keys(graph) for _, graph in documents):
        highest = max(precedence[i] for i in cluster)
        leaking.update(i for i in cluster if precedence[i] < highest)

    splits: Splits = {name: [] for name in (*MAIN_SPLITS, *given)}
    for i, (name, graph) in enumerate(documents):
        if i not in leaking:
            splits[name].append(graph)
    splits["test"] = splits["test"] or _each_once(splits)
    missing = [name for name in ("dev", "test") if not splits[name]]
    splits |= _divide(splits["train"], ["train", *missing], seed)
    return splits, [documents[i][1] for i in sorted(leaking)]


def connected(keys: Iterable[Iterable[Hashable]]) -> list[_Cluster]:
    """Group the positions of the items that are joined by a chain of shared keys."""
    sets = DisjointSet()
    first: dict[Hashable, int] = {}
    for i, own in enumerate(keys):
        sets.add(i)
        for key in own:
            sets.merge(i, first.setdefault(key, i))
    return sorted(map(sorted, sets.subsets()))


def _keys(graph: Graph) -> list[str]:
    group = [] if graph.group is None else [f"group {graph.group}"]
    return [*group, f"text {normalize_text(graph.text)}"]


def _each_once(splits: Splits) -> list[Graph]:
    texts: dict[str, Graph] = {}
    for name, graphs in splits.items():
        for graph in graphs if name not in MAIN_SPLITS else ():
            texts.setdefault(normalize_text(graph.text), graph)
    return list(texts.values())


def _divide(graphs: Sequence[Graph], names: Sequence[str], seed: int) -> Splits:
    clusters = _shuffled_clusters(graphs, seed)
    _require(len(clusters), len(names), f"a split into {', '.join(names)}")
    parts = _distribute(clusters, [_SHARES[name] for name in names])
    return _gather(graphs, dict(zip(names, parts, strict=True)))


def _require(found: int, needed: int, purpose: str) -> None:
    if found < needed:
        raise ArgmineError(
            f"Too few documents for {purpose}: it takes at least {needed} that share neither "
            f"text nor group, and there are {found}. Add annotated documents."
        )


def _shuffled_clusters(graphs: Sequence[Graph], seed: int) -> list[_Cluster]:
    keys = [_keys(graph) for graph in graphs]

    # A group's name comes before any text, so a translation is split like its original.
    def rank(cluster: _Cluster) -> bytes:
        name = min(keys[i][0] for i in cluster)
        return hashlib.sha256(f"{seed} {name}".encode(errors="surrogatepass")).digest()

    return sorted(connected(keys), key=rank)


def _distribute(clusters: list[_Cluster], shares: Sequence[int]) -> list[list[_Cluster]]:
    """Give each cluster to the part with the most room, and leave no part empty."""
    total = sum(map(len, clusters))
    room = [total * share / sum(shares) for share in shares]
    large = max(1, min(room) / 2)
    parts: list[list[_Cluster]] = [[] for _ in shares]
    # Large clusters go first, while there is room to even them out.
    for cluster in sorted(clusters, key=lambda c: -len(c) if len(c) > large else 0):
        roomiest = room.index(max(room))
        parts[roomiest].append(cluster)
        room[roomiest] -= len(cluster)
    for part in parts:
        if not part:
            part.append(max(parts, key=len).pop())
    return parts


def _gather(graphs: Sequence[Graph], parts: Mapping[str, list[_Cluster]]) -> Splits:
    return {
        name: [graphs[i] for i in sorted(i for cluster in clusters for i in cluster)]
        for name, clusters in parts.items()
    }
