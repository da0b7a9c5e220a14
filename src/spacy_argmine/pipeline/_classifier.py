"""What the three trainable components have in common."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any, NamedTuple

import numpy
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import UNTYPED, Graph
from spacy_argmine.models import Query
from spacy_argmine.pipeline._gold import gold_of
from spacy_argmine.pipeline._platt import Platt, fit_platt
from spacy_argmine.pipeline.recall import checked
from spacy_argmine.scoring import Outcomes

_DOCS_AT_ONCE = 32


class Lesson(NamedTuple):
    """`allowed` marks each row's right answers: several where the annotation leaves it open."""

    query: Query
    allowed: numpy.ndarray


class Classifier(TrainablePipe):
    """A component whose model gives rows of scores for a `Query`. Labels come from the data.

    The model's confidence, with `cfg["bias"]`, and `recall_bias` decide what is predicted.
    `cfg["platt"]` only turns that confidence into the score that the user sees.
    """

    layer: str

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        scorer: Callable | None = None,
        recall_bias: float = 0.0,
    ) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg: dict[str, Any] = {"labels": [], "bias": {}}
        self.recall_bias = recall_bias

    @property
    def recall_bias(self) -> float:
        """Log-odds in favour of predicting: above 0 finds more, below 0 makes fewer mistakes."""
        return self._recall_bias

    @recall_bias.setter
    def recall_bias(self, value: float) -> None:
        self._recall_bias = checked(value)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        """Learn the labels and size the model. A trained model keeps what fits them."""
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        golds = [(eg.predicted, gold_of(eg)) for eg in get_examples()]
        graphs = [gold for _, gold in golds]
        found = list(labels) if labels is not None else sorted(self._labels_in(graphs))
        trained = bool(self.labels) and set(found) <= {*self.labels, UNTYPED}
        self.cfg["labels"] = list(self.labels) if trained else found
        self._observe(graphs)
        if not trained:
            self.cfg["bias"] = {}
            self.cfg.pop("platt", None)
            lessons = self._lessons(golds[:: max(1, len(golds) // _DOCS_AT_ONCE)])
            if not (lessons := lessons or self._lessons(golds)[:_DOCS_AT_ONCE]) or not found:
                raise ArgmineError(
                    f"none of the {len(golds)} training documents has {self.layer} for "
                    f"{self.name!r} to learn. Annotate some, or take it out of nlp.pipeline."
                )
            self.model.set_dim("nO", lessons[0].allowed.shape[1], force=True)
            self.model.initialize(X=[lesson.query for lesson in lessons])

    def predict(self, docs: Iterable[Doc]) -> list[tuple[Query, numpy.ndarray] | None]:
        """For each Doc, what was asked and the scores; None where there is nothing to ask."""
        return self._answers([self._query(doc) for doc in docs])

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples, losses = list(examples), {} if losses is None else losses
        validate_examples(examples, f"{type(self).__name__}.update")
        losses.setdefault(self.name, 0.0)
        golds = [(eg.predicted, gold_of(eg)) for eg in examples]
        if new := self._labels_in([gold for _, gold in golds]) - {*self.labels, UNTYPED}:
            raise ArgmineError(
                f"{self.name!r} knows the labels {list(self.labels)}, but the data has "
                f"{sorted(new)}. Initialize it on this data, as `argmine train --start-from` does."
            )
        if lessons := self._lessons(golds):
            set_dropout_rate(self.model, drop)
            scores, backprop = self.model.begin_update([lesson.query for lesson in lessons])
            allowed = numpy.concatenate([lesson.allowed for lesson in lessons])
            loss, gradient = self._loss(self.model.ops.to_numpy(scores), allowed)
            units = sum(len(lesson.query.units) for lesson in lessons)
            backprop(self.model.ops.asarray2f(gradient / units))
            losses[self.name] += loss / units
            if sgd:
                self.finish_update(sgd)
        return losses

    def _held_out(self, examples: Iterable[Example]) -> list[tuple[Graph, Lesson, numpy.ndarray]]:
        """The gold graph, the lesson and the model's scores of each example that has a lesson."""
        golds = ((eg.predicted, gold_of(eg)) for eg in examples)
        taught = [(gold, lesson) for doc, gold in golds for lesson in self._lessons([(doc, gold)])]
        scores = self._scores([lesson.query for _, lesson in taught])
        return [(*each, rows) for each, rows in zip(taught, scores, strict=True)]

    def _fit_scores(self, outcomes: Outcomes, *, keep_half: bool = False) -> None:
        self.cfg.pop("platt", None)
        if outcomes:
            self.cfg["platt"] = fit_platt(outcomes, keep_half=keep_half)._asdict()

    def _reported(self, confidence: float) -> float:
        platt = self.cfg.get("platt")
        return rounded(Platt(**platt)(float(confidence)) if platt else confidence)

    def _answers(self, queries: list[Query | None]) -> list[tuple[Query, numpy.ndarray] | None]:
        scores = iter(self._scores([query for query in queries if query is not None]))
        return [None if query is None else (query, next(scores)) for query in queries]

    def _scores(self, queries: list[Query]) -> list[numpy.ndarray]:
        scores = []
        for batch in minibatch(queries, _DOCS_AT_ONCE):
            rows = self.model.ops.to_numpy(self.model.predict(batch))
            scores += numpy.split(rows, list(accumulate(map(self._rows, batch[:-1]))))
        return scores

    def _lessons(self, golds: Iterable[tuple[Doc, Graph]]) -> list[Lesson]:
        lessons = (self._lesson(doc, g) for doc, g in golds if len(doc) and self.layer in g.layers)
        return [lesson for lesson in lessons if lesson is not None]

    def _loss(self, scores: numpy.ndarray, allowed: numpy.ndarray) -> tuple[float, numpy.ndarray]:
        return cross_entropy(scores, allowed)

    def _observe(self, graphs: list[Graph]) -> None:
        """Note in `cfg` whatever else the training data decides."""

    def _labels_in(self, graphs: list[Graph]) -> set[str]:
        raise NotImplementedError

    def _query(self, doc: Doc) -> Query | None:
        raise NotImplementedError

    def _rows(self, query: Query) -> int:
        raise NotImplementedError

    def _lesson(self, doc: Doc, gold: Graph) -> Lesson | None:
        raise NotImplementedError


def log_softmax(scores: numpy.ndarray) -> numpy.ndarray:
    return scores - numpy.logaddexp.reduce(scores, axis=-1, keepdims=True)


def cross_entropy(scores: numpy.ndarray, allowed: numpy.ndarray) -> tuple[float, numpy.ndarray]:
    """The loss and gradient of choosing any allowed answer. A row that allows all gives none."""
    guesses = log_softmax(scores)
    right = numpy.where(allowed, guesses, -numpy.inf)
    likelihood = numpy.logaddexp.reduce(right, axis=-1, keepdims=True)
    return float(-likelihood.sum()), numpy.exp(guesses) - numpy.exp(right - likelihood)


def rounded(score: float) -> float:
    return round(float(score), 4)
