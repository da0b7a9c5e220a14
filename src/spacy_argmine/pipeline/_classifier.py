"""What the three trainable components have in common."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, Self, cast

import numpy
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import load_config
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate
from thinc.types import Floats2d

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import SPANS_KEY, UNTYPED, Graph, make_doc, sentence_ranges
from spacy_argmine.models import Lesson, Query, add_output, has_weights
from spacy_argmine.models.listener import Listener, listeners_in, read_within, stock_listeners_in
from spacy_argmine.pipeline._component import Component
from spacy_argmine.pipeline._gold import derived_from, gold_of
from spacy_argmine.pipeline._platt import Platt, fit_platt
from spacy_argmine.pipeline._stock import forbid_kernels, with_vectors
from spacy_argmine.pipeline.recall import checked
from spacy_argmine.pipeline.transformer import load_alone, save_alone
from spacy_argmine.sampling import TextPair, pair_graph, pairs_in
from spacy_argmine.sampling.document_batcher import make_document_batcher
from spacy_argmine.scoring import Outcomes

_DOCS_AT_ONCE, _ROWS_AT_ONCE = 32, 65_536
_ENCODER = "encoder"

Answer = tuple[Query, numpy.ndarray] | None


class Target(NamedTuple):
    """A query and its right answers. A row allows several where the annotation leaves it open."""

    query: Query
    allowed: numpy.ndarray


class Classifier(Component):
    """A component whose model gives rows of scores for a `Query`. Labels come from the data.

    The model's confidence, with `cfg["bias"]`, and `recall_bias` decide what is predicted.
    `cfg["platt"]` only turns that confidence into the score that the user sees.
    """

    layer: str
    nlp: Language | None = None  # The pipeline, for its tokenizer and any stock encoder.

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
        forbid_kernels(model)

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

    def add_label(self, label: str) -> int:
        """Add a label, and return 1; or 0 if it is known. A trained model keeps what it learned."""
        if not isinstance(label, str):
            raise ArgmineError(f"the label is {label!r}. Give a string.")
        if label in self.labels:
            return 0
        if has_weights(self.model):
            add_output(self.model)
        self.cfg["labels"] = [*self.labels, label]
        self.vocab.strings.add(label)
        return 1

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
        self._observe(graphs)
        if not has_weights(self.model):
            added = [label for label in found if label != UNTYPED or not self.labels]
            found = list(dict.fromkeys([*self.labels, *added]))
        elif set(found) <= {*self.labels, UNTYPED}:
            return
        self.cfg.update(labels=found, bias={})
        self.cfg.pop("platt", None)
        targets = self._targets(golds[:: max(1, len(golds) // _DOCS_AT_ONCE)])
        if not (targets := targets or self._targets(golds)[:_DOCS_AT_ONCE]) or not found:
            raise ArgmineError(
                f"none of the {len(golds)} training documents has {self.layer} for "
                f"{self.name!r} to learn. Annotate some, or take it out of nlp.pipeline."
            )
        self.model.set_dim("nO", targets[0].allowed.shape[1], force=True)
        self.model.initialize(
            X=with_vectors(nlp or self.nlp, self.model, [t.query for t in targets])
        )

    def predict(self, docs: Iterable[Doc]) -> list[Answer]:
        """Return what was asked of each Doc and the scores; None where there is nothing to ask."""
        with self._listening():
            return self._answers([self._query(doc) for doc in docs])

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the examples that have this component's layer."""
        examples, losses = list(examples), {} if losses is None else losses
        validate_examples(examples, f"{type(self).__name__}.update")
        losses.setdefault(self.name, 0.0)
        golds = [(eg.predicted, gold_of(eg)) for eg in examples]
        pairs = [x for eg in examples for x in pairs_in(eg)] if self.layer == "relations" else []
        found = self._labels_in([gold for _, gold in golds]) | {x.label for x in pairs if x.label}
        if new := found - {*self.labels, UNTYPED}:
            raise ArgmineError(
                f"{self.name!r} knows the labels {list(self.labels)}, but the data has "
                f"{sorted(new)}. Add them with add_label, as `argmine train --start-from` does."
            )
        batch = [doc for doc, _ in golds]
        with self._listening():
            targets = [t for eg, x in zip(examples, golds, strict=True) for t in self._kept(eg, *x)]
            if targets := targets + self._pair_targets(pairs):
                set_dropout_rate(self.model, drop)
                scores, backprop = self.model.begin_update(
                    Lesson((t.query for t in targets), batch)
                )
                loss, gradient = self._mean_loss(targets, self.model.ops.to_numpy(scores))
                backprop(self.model.ops.asarray2f(cast(Floats2d, gradient)))
                losses[self.name] += loss
                if sgd:
                    self.finish_update(sgd)
            elif stock_listeners_in(self.model) and any(map(len, batch)):
                # The other heads' gradient reaches a stock encoder only with its last listener's.
                read_within(self.model.layers[0], batch, [])[1]([])
        return losses

    def get_loss(
        self, examples: Iterable[Example], scores: list[Answer]
    ) -> tuple[float, numpy.ndarray]:
        """Return the loss of what `predict` gave for the examples, and its gradient.

        The gradient has the rows of all the answers in turn. An absent layer gives zeros.
        """
        targets, rows = [], []
        for example, answer in zip(examples, scores, strict=True):
            if answer is not None:
                gold, open_ = gold_of(example), numpy.ones_like(answer[1], dtype=bool)
                allowed = self._allowed(answer[0], gold) if self._teaches(gold) else open_
                targets.append(Target(answer[0], allowed))
                rows.append(answer[1])
        if not targets:
            return 0.0, numpy.zeros((0, self.model.get_dim("nO")), "float32")
        return self._mean_loss(targets, numpy.concatenate(rows))

    def to_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the component. If it was sourced without its transformer, that is saved with it."""
        super().to_disk(path, exclude=exclude)
        Path(path, _ENCODER).unlink(missing_ok=True)
        for listener in listeners_in(self.model):
            if listener.upstream and _lacks_transformer(Path(path).parent, listener):
                save_alone(listener.upstream.model, Path(path, _ENCODER))

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> Self:
        for listener in listeners_in(self.model):
            if listener.upstream is None and Path(path, _ENCODER).exists():
                listener.upstream = load_alone(self.vocab, Path(path, _ENCODER))
        return super().from_disk(path, exclude=exclude)

    @contextmanager
    def _listening(self) -> Iterator[None]:
        """Tell the transformer when this head is done with a batch, even one that it skipped."""
        try:
            yield
        finally:
            for listener in listeners_in(self.model):
                if listener.upstream is not None:
                    listener.upstream.release(listener)

    def _mean_loss(
        self, targets: list[Target], scores: numpy.ndarray
    ) -> tuple[float, numpy.ndarray]:
        loss, gradient = self._loss(scores, numpy.concatenate([t.allowed for t in targets]))
        units = sum(len(target.query.units) for target in targets)
        return loss / units, gradient / units

    def _held_out(self, examples: Iterable[Example]) -> list[tuple[Graph, Target, numpy.ndarray]]:
        """Return the gold graph, the target and the model's scores of each example that has one."""
        golds = ((eg.predicted, gold_of(eg)) for eg in examples)
        known = [(gold, target) for doc, gold in golds for target in self._targets([(doc, gold)])]
        scores = self._scores([target.query for _, target in known])
        return [(*each, rows) for each, rows in zip(known, scores, strict=True)]

    def _fit_scores(
        self, outcomes: Outcomes, rivals: Sequence[int] = (), *, keep_half: bool = False
    ) -> None:
        self.cfg.pop("platt", None)
        if outcomes:
            self.cfg["platt"] = fit_platt(outcomes, rivals, keep_half=keep_half)._asdict()

    def _reported(self, confidence: float, rivals: int = 1) -> float:
        platt = self.cfg.get("platt")
        return rounded(Platt(**platt)(float(confidence), rivals) if platt else confidence)

    def _answers(self, queries: list[Query | None]) -> list[Answer]:
        scores = iter(self._scores([query for query in queries if query is not None]))
        return [None if query is None else (query, next(scores)) for query in queries]

    def _scores(self, queries: list[Query]) -> list[numpy.ndarray]:
        scores = []
        # A model with an encoder of its own sorts all that it is asked into even passes.
        size = _ROWS_AT_ONCE if self.model.attrs.get("encodes_queries") else _DOCS_AT_ONCE
        for batch in make_document_batcher(size, _ROWS_AT_ONCE, self._rows)(queries):
            encoded = with_vectors(self.nlp, self.model, batch)
            rows = self.model.ops.to_numpy(self.model.predict(encoded))
            scores += numpy.split(rows, list(accumulate(map(self._rows, batch[:-1]))))
        return scores

    def _targets(self, golds: Iterable[tuple[Doc, Graph]]) -> list[Target]:
        asked = ((self._gold_query(doc, g), g) for doc, g in golds if len(doc) and self._teaches(g))
        return [Target(query, self._allowed(query, gold)) for query, gold in asked if query]

    def _training_targets(self, golds: list[tuple[Doc, Graph]]) -> list[Target]:
        return self._targets(golds)

    def _kept(self, example: Example, doc: Doc, gold: Graph) -> list[Target]:
        """Return a Doc's training targets, which are the same in each epoch unless it has spans."""
        if SPANS_KEY in doc.spans:
            return self._training_targets([(doc, gold)])
        kept = derived_from(example)
        key = self.model.id, self.labels, doc.to_array([ORTH, SPACY, SENT_START]).tobytes()
        if key not in kept:
            targets = self._training_targets([(doc, gold)])
            kept[key] = [(query.moved_to(), allowed) for query, allowed in targets]
        return [Target(query.moved_to(doc), allowed) for query, allowed in kept[key]]

    def _pair_targets(self, pairs: list[TextPair]) -> list[Target]:
        if not pairs:
            return []
        if self.model.name != "pair_relation_model":
            graphs = (pair_graph(*pair) for pair in pairs)
            return self._targets((make_doc(cast(Language, self.nlp), g), g) for g in graphs)
        texts = [text for pair in pairs for text in (pair.source, pair.target)]
        query = Query.of_texts(texts, numpy.arange(len(texts)).reshape(-1, 2))
        return [Target(query, numpy.array([_classes_of(pair, self.labels) for pair in pairs]))]

    def _teaches(self, gold: Graph) -> bool:
        return self.layer in gold.layers

    def _query(self, doc: Doc) -> Query | None:
        return Query(doc, sentence_ranges(doc)) if len(doc) else None

    def _gold_query(self, doc: Doc, gold: Graph) -> Query | None:
        return Query(doc, sentence_ranges(doc))

    def _loss(self, scores: numpy.ndarray, allowed: numpy.ndarray) -> tuple[float, numpy.ndarray]:
        return cross_entropy(scores, allowed)

    def _observe(self, graphs: list[Graph]) -> None:
        """Note in `cfg` whatever else the training data decides."""

    def _labels_in(self, graphs: list[Graph]) -> set[str]:
        raise NotImplementedError

    def _rows(self, query: Query) -> int:
        raise NotImplementedError

    def _allowed(self, query: Query, gold: Graph) -> numpy.ndarray:
        raise NotImplementedError


def _classes_of(pair: TextPair, labels: tuple[str, ...]) -> list[bool]:
    """Return which classes are right, none first. An unrelated pair may have one not annotated."""
    if pair.label is not None:
        return [False, *(label == pair.label for label in labels)]
    return [True, *(pair.annotated is not None and label not in pair.annotated for label in labels)]


def _lacks_transformer(pipeline: Path, listener: Listener) -> bool:
    """Return whether the pipeline that is being saved here has no transformer for this listener.

    Only its config can tell: a sourced component is the same object in both of its pipelines.
    """
    if not (pipeline / "config.cfg").is_file():
        return False
    return not any(
        settings.get("factory") == "argmine_transformer" and listener.upstream_name in ("*", name)
        for name, settings in load_config(pipeline / "config.cfg").get("components", {}).items()
    )


def log_softmax(scores: numpy.ndarray) -> numpy.ndarray:
    return scores - numpy.logaddexp.reduce(scores, axis=-1, keepdims=True)


def cross_entropy(scores: numpy.ndarray, allowed: numpy.ndarray) -> tuple[float, numpy.ndarray]:
    """Return the loss and gradient of choosing any allowed answer. A row of all gives none."""
    guesses = log_softmax(scores)
    right = numpy.where(allowed, guesses, -numpy.inf)
    likelihood = numpy.logaddexp.reduce(right, axis=-1, keepdims=True)
    return float(-likelihood.sum()), numpy.exp(guesses) - numpy.exp(right - likelihood)


def rounded(score: float) -> float:
    return round(float(score), 4)
