"""Which sentences make a claim."""

from collections.abc import Iterable
from dataclasses import replace

import numpy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Claim, Graph, char_range, get_graph, set_graph
from spacy_argmine.models import Query
from spacy_argmine.pipeline._calibration import fit_bias
from spacy_argmine.pipeline._classifier import Answer, Classifier, log_softmax
from spacy_argmine.pipeline._platt import log_odds


class ClaimClassifier(Classifier):
    """Sets `span._.is_claim` and `span._.claim_score` on sentences."""

    layer = "claims"

    def add_label(self, label: str) -> int:
        """Add "claim", the one label that this component has."""
        if label != "claim":
            raise ArgmineError(
                f"{self.name!r} only tells claims from other sentences, so it cannot learn "
                f"{label!r}. Add types of proposition to the proposition finder."
            )
        return super().add_label(label)

    def set_annotations(self, docs: Iterable[Doc], scores: list[Answer]) -> None:
        for doc, answer in zip(docs, scores, strict=True):
            claims = []
            if answer is not None:
                for unit, chance in zip(answer[0].units, self._chances(answer[1]), strict=True):
                    if extent := char_range(doc, unit):
                        is_claim = bool(log_odds(chance) + self.recall_bias > 0)
                        claims.append(Claim(*extent, is_claim, self._reported(chance)))
            graph = get_graph(doc)
            layers = {**graph.layers, "claims": "predicted"}
            set_graph(doc, replace(graph, claims=tuple(claims), layers=layers))

    def calibrate(self, examples: Iterable[Example]) -> None:
        """On held-out examples, set the threshold for the best macro-F1, and fit the scores."""
        if held_out := self._held_out(examples):
            scores = numpy.concatenate([rows for _, _, rows in held_out])
            truth = numpy.concatenate([target.allowed.argmax(1) for _, target, _ in held_out])
            (self.cfg["bias"]["claim"],) = fit_bias(lambda b: (scores + b).argmax(1), truth, 2)
            outcomes = list(zip(self._chances(scores), map(bool, truth), strict=True))
            # So a sentence is still a claim if it scores above 0.5.
            self._fit_scores(outcomes, keep_half=True)

    def _chances(self, scores: numpy.ndarray) -> list[float]:
        bias = numpy.array([0.0, self.cfg["bias"].get("claim", 0.0)])
        return numpy.exp(log_softmax(scores + bias)[:, 1]).tolist()

    def _labels_in(self, graphs: list[Graph]) -> set[str]:
        return {"claim"}

    def _rows(self, query: Query) -> int:
        return len(query.units)

    def _allowed(self, query: Query, gold: Graph) -> numpy.ndarray:
        claimed = numpy.zeros(len(gold.text), dtype=bool)
        for claim in gold.claims:
            claimed[claim.start : claim.end] = claim.is_claim
        extents = (char_range(query.doc, unit) or (0, 0) for unit in query.units)
        truth = numpy.array([claimed[start:end].any() for start, end in extents])
        return numpy.stack([~truth, truth], axis=1)
