"""Which proposition supports or attacks which."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal, cast

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import SPANS_KEY, Graph, Link, fresh_ids, get_graph, set_graph, word_range
from spacy_argmine.models import Query
from spacy_argmine.pipeline._agreement import agreed, leanings, usually_agree
from spacy_argmine.pipeline._calibration import fit_bias, fit_floor
from spacy_argmine.pipeline._classifier import Answer, Classifier, Target, log_softmax
from spacy_argmine.pipeline._gold import gold_of, labels_in
from spacy_argmine.pipeline._links import (
    Structure,
    candidate_pairs,
    choose_labels,
    rise_in_standing,
    usual_structure,
)
from spacy_argmine.pipeline._position import fit_prior, leaves_paragraph, log_odds
from spacy_argmine.pipeline._spans import stand_ins
from spacy_argmine.sampling import is_pair
from spacy_argmine.scoring import link_outcomes


class RelationClassifier(Classifier):
    """Sets `doc._.arg_relations` between the spans of `doc.spans["propositions"]`."""

    layer = "relations"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        max_distance: int | None,
        structure: Structure | Literal["auto"],
        scorer: Callable | None,
        recall_bias: float = 0.0,
        min_links: float | Literal["auto"] = 0.0,
    ) -> None:
        super().__init__(vocab, model, name, scorer=scorer, recall_bias=recall_bias)
        if max_distance is not None and max_distance < 1:
            raise ArgmineError(f"max_distance is {max_distance}. Give 1 or more, or null.")
        if min_links != "auto" and not 0 <= min_links <= 1:
            raise ArgmineError(f'min_links is {min_links}. Give a share from 0 to 1, or "auto".')
        self.max_distance, self.structure, self.min_links = max_distance, structure, min_links

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        position_weight: float = 0.0,
        paragraph_penalty: float = 0.0,
        standing_weight: float = 0.0,
    ) -> None:
        """Learn the labels, size the model, and with a `position_weight` learn where links lie."""
        kept = {"paragraph_penalty": paragraph_penalty, "standing_weight": standing_weight}
        for name, value in {"position_weight": position_weight, **kept}.items():
            if value < 0:
                raise ArgmineError(f"{name} is {value}. Give 0 or more.")
        super().initialize(get_examples, nlp=nlp, labels=labels)
        # A trained pipeline keeps these and its prior, as it does its thresholds.
        self.cfg = {name: value for name, value in kept.items() if value} | self.cfg
        if position_weight and not self.cfg.get("position"):
            targets = self._targets((eg.predicted, gold_of(eg)) for eg in get_examples())
            linked = [not unrelated for target in targets for unrelated in target.allowed[:, 0]]
            prior = fit_prior([target.query for target in targets], linked)
            self.cfg["position"] = {name: position_weight * odds for name, odds in prior.items()}

    def set_annotations(self, docs: Iterable[Doc], scores: list[Answer]) -> None:
        for doc, answer in zip(docs, scores, strict=True):
            graph = self._linked(get_graph(doc), answer)
            if self._is_joint(graph):
                graph = agreed(graph, claims=not self.recall_bias)
            set_graph(doc, graph)

    def calibrate(self, examples: Iterable[Example], *, thresholds: bool = True) -> None:
        """Set the `thresholds` for the best all-pairs macro-F1, and then fit the scores.

        The examples must be held out. Links are judged between their gold propositions.
        """
        if not (held_out := self._held_out(examples)):
            return
        if thresholds:
            self._fit_thresholds(held_out)
        outcomes = []
        rivals: list[int] = []
        for gold, target, rows in held_out:
            links = self._links(gold, target.query, rows, recall_bias=0.0)
            outcomes += link_outcomes(gold, _with_links(gold, links))
            rivals += [self._rivals(gold)] * (len(outcomes) - len(rivals))
        self._fit_scores(outcomes, rivals)

    def _fit_thresholds(self, held_out: list[tuple[Graph, Target, numpy.ndarray]]) -> None:
        targets = [target for _, target, _ in held_out]
        scores = numpy.concatenate([rows for _, _, rows in held_out])
        allowed = numpy.concatenate([target.allowed for target in targets])
        offsets = numpy.cumsum([0, *(len(target.query.units) for target in targets)])
        pairs = numpy.concatenate([x.query.pairs + offsets[i] for i, x in enumerate(targets)])
        truth = allowed.argmax(1)

        def judged(classes: numpy.ndarray) -> numpy.ndarray:
            return numpy.where(allowed[numpy.arange(len(classes)), classes], truth, classes)

        def with_floor(floor: float) -> numpy.ndarray:
            each = (self._classes(x.query, self._biased(rows), floor) for _, x, rows in held_out)
            return judged(numpy.concatenate(list(each)))

        bias = fit_bias(lambda b: judged(self._choose(pairs, scores + b)), truth, scores.shape[1])
        self.cfg["bias"] = dict(zip(self.labels, bias, strict=True))
        self.cfg.pop("length_bonus", None)
        if self.min_links == "auto":
            share = numpy.count_nonzero(truth) / (offsets[-1] - len(targets))
            self.cfg["min_links"] = fit_floor(with_floor, truth, most=share)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Score the links end to end, and predict them again between the gold propositions."""
        examples = [eg for eg in examples if "relations" in gold_of(eg).layers]
        if self.scorer is None or not examples:
            return {}
        golds = [gold_of(eg) for eg in examples]
        queries = [self._gold_query(eg.predicted, g) for eg, g in zip(examples, golds, strict=True)]
        answers = self._answers(queries)
        on_gold_spans = [self._linked(g, answer) for g, answer in zip(golds, answers, strict=True)]
        precision = self._average_precision(golds, answers)
        return {**self.scorer(examples, on_gold_spans=on_gold_spans), "relations_ap": precision}

    def _average_precision(self, golds: list[Graph], answers: list[Answer]) -> float | None:
        """Return the mean over labels. With no threshold, it ranks uncalibrated checkpoints."""
        from sklearn.metrics import average_precision_score  # Slow, and only scoring needs it.

        known = [(self._allowed(a[0], g), a[1]) for g, a in zip(golds, answers, strict=True) if a]
        if not known:
            return None
        allowed, scores = map(numpy.concatenate, zip(*known, strict=True))
        scores, precisions = log_softmax(scores), []
        for column in range(1, scores.shape[1]):
            rows = ~(allowed[:, 0] & allowed[:, column])
            if (truth := allowed[rows, column]).any():
                precisions.append(average_precision_score(truth, scores[rows, column]))
        return float(numpy.mean(precisions)) if precisions else None

    def _linked(self, graph: Graph, answer: Answer) -> Graph:
        links = [] if answer is None else self._links(graph, *answer, self.recall_bias)
        rivals = self._rivals(graph)
        scored = (replace(x, score=self._reported(cast(float, x.score), rivals)) for x in links)
        return _with_links(graph, scored)

    def _rivals(self, graph: Graph) -> int:
        """Return how many targets a link can choose from. The more, the less sure it should be."""
        return min(len(graph.extents) - 1, self.max_distance or len(graph.extents))

    def _is_joint(self, graph: Graph) -> bool:
        return self.cfg.get("joint", False) and graph.layers.get("types") == "predicted"

    def _links(
        self, graph: Graph, query: Query, scores: numpy.ndarray, recall_bias: float
    ) -> list[Link]:
        """Return the chosen links, each with the model's confidence as its score."""
        scores = self._biased(scores)
        floor = self.cfg.get("min_links", 0.0) if self.min_links == "auto" else self.min_links
        # All labels move together and links keep their order, so a higher value only adds some.
        moved = scores + numpy.r_[0, [recall_bias] * len(self.labels)]
        # Many rivals share a source's odds, so a threshold from short texts leaves long ones bare.
        moved[:, 1:] += self.cfg.get("length_bonus", 0.0) * math.log(self._rivals(graph))
        if self._is_joint(graph):
            moved[:, 1:] += leanings(graph)[query.pairs[:, :1]]
        classes = self._classes(query, moved, floor * math.exp(min(recall_bias, 0)))
        ends, ids = list(graph.extents), fresh_ids("r", {p.id for p in graph.propositions})
        links = []
        for row in numpy.flatnonzero(classes):
            (source, target), label = query.pairs[row], self.labels[classes[row] - 1]
            confidence = float(numpy.exp(scores[row, classes[row]]))
            links.append(Link(next(ids), (ends[source],), ends[target], label, confidence))
        return links

    def _biased(self, scores: numpy.ndarray) -> numpy.ndarray:
        bias = numpy.array([0.0, *(self.cfg["bias"].get(label, 0.0) for label in self.labels)])
        return log_softmax(scores + bias)

    def _classes(self, query: Query, scores: numpy.ndarray, floor: float) -> numpy.ndarray:
        """Return each pair's class. `floor` is a share of the links that one tree would have."""
        return self._choose(query.pairs, scores, least=int(floor * (len(query.units) - 1)))

    def _choose(self, pairs: numpy.ndarray, scores: numpy.ndarray, least: int = 0) -> numpy.ndarray:
        structure = self.cfg["structure"] if self.structure == "auto" else self.structure
        return choose_labels(pairs, scores, structure, least)

    def _scores(self, queries: list[Query]) -> list[numpy.ndarray]:
        scores = super()._scores(queries)
        for query, rows in zip(queries, scores, strict=True):
            if weight := self.cfg.get("standing_weight"):
                rows[:, 1:] += weight * rise_in_standing(query.pairs, rows)[:, None]
            if prior := self.cfg.get("position"):
                rows[:, 1:] += log_odds(prior, query)[:, None]
            if penalty := self.cfg.get("paragraph_penalty"):
                rows[leaves_paragraph(query), 1:] -= penalty
        return scores

    def _observe(self, graphs: list[Graph]) -> None:
        self.cfg["structure"] = usual_structure(graphs)
        self.cfg["joint"] = usually_agree(graphs)
        self.cfg.pop("min_links", None)

    def _labels_in(self, graphs: list[Graph]) -> set[str]:
        return labels_in(graphs, "relations")

    def _query(self, doc: Doc) -> Query | None:
        return self._gold_query(doc, get_graph(doc))

    def _gold_query(self, doc: Doc, graph: Graph) -> Query | None:
        units = _units(doc, graph)
        if len(units) < 2:
            return None
        if is_pair(graph):
            return Query(doc, units, numpy.array([[0, 1]]))
        speakers = {p.id: p.speaker for p in graph.propositions}
        pairs = candidate_pairs(len(units), self.max_distance)
        return Query(doc, units, pairs, [speakers[id_] for id_ in graph.extents])

    def _rows(self, query: Query) -> int:
        return len(query.pairs)

    def _training_targets(self, golds: list[tuple[Doc, Graph]]) -> list[Target]:
        """Add each Doc's predicted spans, which it has if the finder is an annotating component."""
        targets = self._targets(golds)
        for doc, gold in golds:
            own = self._query(doc) if SPANS_KEY in doc.spans and not gold.assembled else None
            if own and self._teaches(gold) and own.units != _units(doc, gold):
                targets.append(Target(own, self._allowed(own, gold)))
        return targets

    def _allowed(self, query: Query, gold: Graph) -> numpy.ndarray:
        """Return each pair's right classes. An unlinked one may have a label not annotated."""
        annotated = self.labels if gold.relation_labels is None else gold.relation_labels
        unlinked = [True, *(label not in annotated for label in self.labels)]
        allowed = numpy.tile(unlinked, (len(query.pairs), 1))
        matched = stand_ins(_units(query.doc, gold), query.units)
        index = dict(zip(gold.extents, matched, strict=True))
        # Candidates come sorted, so each pair as one number can be looked up by bisection.
        codes = query.pairs @ [len(query.units), 1]
        for pair in gold.pairs:
            source, target = index[pair.source], index[pair.target]
            if source is not None and target is not None and pair.label in self.labels:
                code = source * len(query.units) + target
                if (row := codes.searchsorted(code)) < len(codes) and codes[row] == code:
                    allowed[row] = [False, *(label == pair.label for label in self.labels)]
        return allowed


def _units(doc: Doc, graph: Graph) -> list[tuple[int, int]]:
    return [word_range(doc, extent) for extent in graph.extents.values()]


def _with_links(graph: Graph, links: Iterable[Link]) -> Graph:
    layers = {**graph.layers, "relations": "predicted"}
    return replace(graph, links=tuple(links), layers=layers, relation_labels=None)
