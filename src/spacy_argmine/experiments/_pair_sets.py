"""The pairs of one split that a cell is scored on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy
from numpy.random import default_rng

from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments._records import tally_by_document
from spacy_argmine.experiments._workspace import document_id
from spacy_argmine.graph import Graph
from spacy_argmine.sampling import Indices, Propositions, Sampler
from spacy_argmine.sampling.batcher import negatives_for
from spacy_argmine.scoring import NONE, Tally, is_judged


class PairSet(NamedTuple):
    """Rows of (source, target), their gold labels, and how many pairs each row stands for."""

    pairs: Indices
    gold: list[str]
    weights: numpy.ndarray


class PairSplit:
    """A split's propositions, and the sets of pairs that it is scored on.

    A set has at most `per_class` pairs of a class, weighted up to the whole class. It depends on
    `seed`, and not on a cell's own, so that all cells meet the same pairs.
    """

    def __init__(self, graphs: Sequence[Graph], seed: int, per_class: int | None) -> None:
        self.propositions = Propositions(graphs)
        self.graphs = self.propositions.graphs
        self._seed, self._per_class = seed, per_class

    def sampled(self, sampler: Sampler, negative_share: float) -> PairSet:
        """Return the paper's test: the related pairs, and distinct negatives as in training."""
        related = self.propositions.related
        pool = sampler(self.propositions, default_rng(self._seed))
        if not pool.size or not related:
            raise ArgmineError(
                f"a split of {len(self.graphs)} documents has {len(related)} related pairs, and "
                f"the sampler finds {pool.size} others. Both are needed: add documents, or choose "
                "another sampler."
            )
        count = min(pool.size, negatives_for(len(related), negative_share))
        return self._with_related(default_rng(self._seed).permutation(pool.draw(count)))

    def within_documents(self, negative_share: float | None = None) -> PairSet:
        """Return each document's ordered pairs, with the negatives drawn down to any share."""
        size, related = len(self.propositions), self.propositions.related
        # As single numbers, since a long paper has hundreds of thousands.
        codes = [(own[:, None] * size + own).ravel() for own in self.propositions.by_graph]
        taken = [*(s * size + t for s, _, t in related), *(numpy.arange(size) * (size + 1))]
        unrelated = numpy.setdiff1d(numpy.concatenate([[], *codes]), taken).astype("int64")
        count = None if negative_share is None else negatives_for(len(related), negative_share)
        chosen = default_rng(self._seed).permutation(unrelated)[:count]
        return self._with_related(numpy.stack(numpy.divmod(chosen, size), axis=1))

    def tallies(self, scored: PairSet, predicted: Sequence[str]) -> dict[str, Tally]:
        """Count each pair for its source's document. An unannotated label is no error."""
        graphs = [self.propositions[source][0] for source in scored.pairs[:, 0].tolist()]
        judged = (x if is_judged(g, x) else NONE for g, x in zip(graphs, predicted, strict=True))
        ids = list(map(document_id, graphs))
        found = tally_by_document(ids, scored.gold, judged, scored.weights.tolist())
        return {document_id(graph): Tally() for graph in self.graphs} | found

    def listed(self, scored: PairSet) -> dict[str, Any]:
        """Return the set as plain data. A pair holds two positions in `propositions`."""
        return {
            "propositions": [(document_id(graph), p.id) for graph, p in self.propositions.places],
            "pairs": scored.pairs.tolist(),
            "weights": scored.weights.tolist(),
            "gold": scored.gold,
        }

    def _with_related(self, unrelated: Indices) -> PairSet:
        """Return the set of these shuffled pairs and the related ones, each class capped."""
        classes, related = {NONE: unrelated}, self.propositions.related
        for label in sorted({label for _, label, _ in related}):
            own = [(source, target) for source, other, target in related if other == label]
            classes[label] = default_rng(self._seed).permutation(own)
        kept = {label: pairs[: self._per_class] for label, pairs in classes.items()}
        gold = [label for label, pairs in kept.items() for _ in pairs]
        weights = [len(classes[label]) / len(kept[label]) for label in gold]
        return PairSet(numpy.concatenate(list(kept.values())), gold, numpy.array(weights))
