"""The models of a summary, behind the store that keeps what they have worked out."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy

from spacy_argmine import ready
from spacy_argmine._wording import counted
from spacy_argmine.analysis import PipelineChoice, Store, mine
from spacy_argmine.formats import Notify, Texts
from spacy_argmine.graph import Graph, Range
from spacy_argmine.keypoints._summary import Link, Settings

READY_MATCHER = "matcher"
CACHE_NAME = ".argmine-summary-cache"
COUNTING_RULE = "counting_rule"
# The columns of the pair model's probabilities.
MAKES, SUPPORTS, ATTACKS, NONE = range(4)

Pair = tuple[str, str]
# A proposition with a lower score is as often a formality.
_SURE = 0.6


class Map(NamedTuple):
    """What a summary needs of a graph."""

    links: list[Link]
    propositions: list[Range]


class Rule(NamedTuple):
    """How a pair model's chances become matches. Its meta.json has this as `COUNTING_RULE`.

    A passage that supports a statement may make it, to a person who codes: `support` is the share
    of that chance that counts. `weights` are those of the regression in `_matching`, by feature.
    """

    support: float
    weights: Mapping[str, float]

    @classmethod
    def of(cls, folder: Path) -> "Rule":
        return cls(**ready.read_meta(str(folder))[COUNTING_RULE])


# Gives the maps of some answers, by their rows, and mines those that have none yet.
Maps = Callable[[Iterable[int]], Mapping[int, Map]]


@dataclass(frozen=True)
class Models:
    """The matcher, the pair model and the miner. `names` change whenever their results may."""

    store: Store
    names: Mapping[str, str]
    encode: Callable[[Sequence[str]], numpy.ndarray]
    judge: Callable[[Sequence[Pair]], numpy.ndarray]
    mine: Callable[[Sequence[str]], list[Graph]]
    rule: Rule

    def vectors(self, texts: Sequence[str]) -> numpy.ndarray:
        """Return a unit vector for each of one or more texts."""

        def compute(chunk: list[str]) -> list[bytes]:
            return [row.tobytes() for row in self.encode(chunk).astype("<f2")]

        rows = self.store.through(self.names["matcher"], texts, compute, "Reading")
        return numpy.frombuffer(b"".join(rows), "<f2").reshape(len(rows), -1).astype("float32")

    def relations(self, pairs: Sequence[Pair]) -> numpy.ndarray:
        """Return how likely each text is to make, support or attack its statement, or none."""

        def compute(chunk: list[str]) -> list[bytes]:
            found = self.judge([tuple(json.loads(pair)) for pair in chunk])
            return [row.tobytes() for row in found.astype("<f4")]

        keys = [json.dumps(pair, ensure_ascii=False) for pair in pairs]
        rows = self.store.through(self.names["pair"], keys, compute, "Judging")
        return numpy.frombuffer(b"".join(rows), "<f4").reshape(len(rows), NONE + 1)

    def maps(self, texts: Sequence[str]) -> list[Map]:
        """Return the map of each text."""
        kind = f"map {self.names['miner']}"
        known = self.store.get(kind, set(texts))
        # In one go, as each call loads the pipeline. The run keeps a checkpoint of its own.
        if missing := sorted(set(texts) - known.keys()):
            graphs = dict(zip(missing, self.mine(missing), strict=True))
            found = {text: json.dumps(map_of(graph)).encode() for text, graph in graphs.items()}
            self.store.put(kind, {text: found[text] for text in missing if graphs[text].layers})
            known |= found
        return [Map(*(list(map(tuple, own)) for own in json.loads(known[t]))) for t in texts]


def map_of(graph: Graph) -> Map:
    """Return a graph's supports, attacks and sure propositions, by their offsets."""
    links: list[Link] = [
        (*graph.extents[source], "support" if label == "support" else "attack", *graph.extents[to])
        for source, label, to, _ in graph.pairs
        if label in ("support", "attack") and {source, to} <= graph.extents.keys()
    ]
    sure = (p.id for p in graph.propositions if p.score is None or p.score >= _SURE)
    return Map(links, [graph.extents[id_] for id_ in sure if id_ in graph.extents])


def load_models(
    settings: Settings,
    store: Store,
    folder: Path | None,
    code: Sequence[Path] = (),
    notify: Notify = lambda message: None,
) -> Models:
    """Return the models. Each loads only once the store lacks one of its results."""
    suffix = "-multilingual" * settings.multilingual
    pair = ready.folder_of(f"pair{suffix}")
    folders = {"matcher": settings.matcher or ready.folder_of(f"matcher{suffix}"), "pair": pair}
    names = {kind: PipelineChoice.find(name).fingerprint() for kind, name in folders.items()}
    names["miner"] = PipelineChoice.find(settings.pipeline, code).fingerprint()

    @cache
    def embedder() -> Callable[[Sequence[str]], numpy.ndarray]:
        from spacy_argmine.ready import pairs

        if settings.matcher:
            return pairs.Embedder(ready.load_saved(settings.matcher)).vectors
        return pairs.embedder(multilingual=settings.multilingual).vectors

    def judge(asked: Sequence[Pair]) -> numpy.ndarray:
        from spacy_argmine.ready import pairs

        return pairs.pair_model(multilingual=settings.multilingual).probabilities(asked)

    # The store keeps no failure, and one run should neither retry nor report it again.
    failed: dict[str, Graph] = {}

    def graphs(texts: Sequence[str]) -> list[Graph]:
        found = dict(failed)
        if new := [text for text in texts if text not in failed]:
            inputs, beside = Texts(list(map(Graph, new))), folder and folder / "summary"
            with mine(inputs, settings.pipeline, output=beside, code=code, is_part=True) as mined:
                found |= zip(new, mined, strict=True)
        if lost := [text for text in new if not found[text].layers]:
            failed.update((text, found[text]) for text in lost)
            note = found[lost[0]].meta.get("note")
            notify(f"No reasons come from {counted(len(lost), 'text')}. The first was {note}")
        return [found[text] for text in texts]

    return Models(store, names, lambda texts: embedder()(texts), judge, graphs, Rule.of(pair))
