"""The matcher: sentence vectors that are close where two statements make the same point."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, to_numpy, torch2xp
from torch import Tensor
from torch.nn.functional import softplus

from spacy_argmine.graph import get_graph
from spacy_argmine.models import to_torch
from spacy_argmine.pipeline._component import Component

MATCH, UNDECIDED = "match", "undecided"

# Training pulls matches above one cosine and pushes the rest below it, so that a single
# threshold serves every topic.
_BOUNDARY, _SHARPNESS = 0.6, 12.0


class Vectorizer(Component):
    """Sets `doc.vector`. Two statements match where their cosine reaches `threshold`.

    It learns from graphs whose propositions are statements. A link is a `match`, or `undecided`;
    every other pair of one graph makes different points.
    """

    def __init__(self, vocab: Vocab, model: Model, name: str, *, threshold: float) -> None:
        self.vocab, self.model, self.name = vocab, model, name
        self.cfg: dict[str, Any] = {}
        self.threshold = threshold

    def encode(self, texts: Sequence[str]) -> numpy.ndarray:
        """Return a unit vector for each text."""
        return to_numpy(self.model.predict(list(texts))[0])

    def predict(self, docs: Iterable[Doc]) -> numpy.ndarray:
        return self.encode([doc.text for doc in docs])

    def set_annotations(self, docs: Iterable[Doc], vectors: numpy.ndarray) -> None:
        for doc, vector in zip(docs, vectors, strict=True):
            doc.vector = vector

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.model.initialize()

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        for example in examples:
            texts, same, different = _gold(example)
            (output,), backprop = self.model.begin_update(texts)
            vectors = to_torch(output).requires_grad_()
            loss = _loss(vectors, same.to(vectors.device), different.to(vectors.device))
            backprop([torch2xp(torch.autograd.grad(loss, vectors)[0])])
            losses[self.name] += loss.item()
        if sgd:
            self.finish_update(sgd)
        return losses

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, float | None]:
        """Return the average precision of the cosine, over the decided pairs of all graphs."""
        pairs: list[tuple[float, bool]] = []
        for texts, same, different in map(_gold, examples):
            vectors, decided = self.encode(texts), (same | different).numpy()
            pairs += zip((vectors @ vectors.T)[decided], same.numpy()[decided], strict=True)
        hits = numpy.array([hit for _, hit in sorted(pairs, reverse=True)], dtype=bool)
        precisions = hits.cumsum() / numpy.arange(1, len(hits) + 1)
        return {"matches_ap": float(precisions[hits].mean()) if hits.any() else None}


def _gold(example: Example) -> tuple[list[str], Tensor, Tensor]:
    """Return a graph's statements, which pairs of them match, and which do not."""
    graph = get_graph(example.reference)
    rows = {proposition.id: row for row, proposition in enumerate(graph.propositions)}
    same, linked = numpy.zeros((len(rows), len(rows)), bool), numpy.eye(len(rows), dtype=bool)
    for source, label, target, _ in graph.pairs:
        pair = [rows[source], rows[target]]
        same[pair, pair[::-1]], linked[pair, pair[::-1]] = label == MATCH, True
    texts = [graph.text_of(proposition) for proposition in graph.propositions]
    return texts, torch.from_numpy(same), torch.from_numpy(~linked)


def _loss(vectors: Tensor, same: Tensor, different: Tensor) -> Tensor:
    """Each statement's mean match should clear the boundary, and its nearest non-match not."""
    logits = _SHARPNESS * (vectors @ vectors.T - _BOUNDARY)
    pull = (softplus(-logits) * same).sum(1) / same.sum(1).clamp(min=1)
    push = (logits.exp() * different).sum(1).log1p()
    return (pull + push).mean()
