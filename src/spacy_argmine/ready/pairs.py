"""The pair models and matchers, as functions of plain texts. Threads may share them.

Each runs on the device that was active when it was loaded.
"""

from collections.abc import Sequence
from functools import cache
from threading import Lock
from typing import Any

import numpy
from scipy.special import softmax
from spacy.language import Language
from thinc.api import Model, get_torch_default_device

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models import Query
from spacy_argmine.ready._load import folder_of, load_saved

NONE = "none"
# What a text does to a statement, in the order of the ready pair models' columns.
LABELS = ("makes", "supports", "attacks", NONE)

_AT_ONCE = 1024
_SPECIAL_PIECES = 4
_loading = Lock()


class PairModel:
    """The pair model of a pipeline, with the decision that it was calibrated to.

    Attributes:
        meta: The pipeline's.
        labels: The pipeline's labels, and last `none`.
        room: How many wordpieces of a pair are read. Past that, the longer text is cut.
    """

    def __init__(self, nlp: Language) -> None:
        found = _layer(nlp, "pair_transformer")
        if not found:
            raise ArgmineError(
                "this pipeline has no pair model, so it cannot judge two texts alone. Name none, "
                "to take the ready one, or train one with `argmine train --config relation-sss`."
            )
        self._pipe, encoder = found
        self._wordpieces = encoder.shims[0].wordpieces
        self.meta = nlp.meta
        self.labels = (*self._pipe.labels, NONE)
        self.room = min(encoder.attrs["max_length"], self._wordpieces.max_length) - _SPECIAL_PIECES

    def count(self, text: str) -> int:
        """Return how many wordpieces a text has."""
        return self._wordpieces.count(_plain(text))

    def logits(self, pairs: Sequence[tuple[str, str]]) -> numpy.ndarray:
        """Return a row for each (text, statement), with a column for each of `labels`."""
        pipe, found = self._pipe, numpy.zeros((len(pairs), len(self.labels)), "float32")
        for rows in _by_length([len(text) + len(statement) for text, statement in pairs]):
            scores = pipe.model.predict([pair_query([pairs[row] for row in rows])])
            # The component has `none` first.
            found[rows] = numpy.roll(pipe.model.ops.to_numpy(scores), -1, axis=1)
        found[:, :-1] += [pipe.cfg["bias"].get(x, 0.0) + pipe.recall_bias for x in pipe.labels]
        return found

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> numpy.ndarray:
        """Return the `logits` as probabilities."""
        return softmax(self.logits(pairs), axis=1) if pairs else self.logits(pairs)


class Embedder:
    """The matcher of a pipeline. A text's vector is near those of the statements that it makes."""

    def __init__(self, nlp: Language) -> None:
        found = _layer(nlp, "sentence_vectors")
        if not found:
            raise ArgmineError("this pipeline has no argmine_matcher. Name one that has, or none.")
        self._pipe, encoder = found
        self.width: int = encoder.shims[0].width

    def vectors(self, texts: Sequence[str]) -> numpy.ndarray:
        """Return a unit vector for each text."""
        found = numpy.zeros((len(texts), self.width), "float32")
        for rows in _by_length([len(text) for text in texts]):
            found[rows] = self._pipe.encode([_plain(texts[row]) for row in rows])
        return found


def pair_model(*, multilingual: bool = False) -> PairModel:
    """Return a ready pair model, whose labels are `LABELS`. It loads once."""
    return _ready(PairModel, "pair", multilingual)


def embedder(*, multilingual: bool = False) -> Embedder:
    """Return a ready matcher. It loads once. The two matchers' vectors cannot be compared."""
    return _ready(Embedder, "matcher", multilingual)


def pair_query(pairs: Sequence[tuple[str, str]]) -> Query:
    """Return one query for all the pairs."""
    texts = [_plain(text) for pair in pairs for text in pair]
    return Query.of_texts(texts, numpy.arange(len(texts)).reshape(-1, 2))


def _ready(kind: type, name: str, multilingual: bool) -> Any:
    with _loading:
        return _loaded(kind, name + "-multilingual" * multilingual, get_torch_default_device())


@cache
def _loaded(kind: type, name: str, device: object) -> Any:
    return kind(load_saved(folder_of(name)))


def _layer(nlp: Language, name: str) -> tuple[Any, Any] | None:
    """Return the component that has a layer of this name, and the layer."""
    for _, pipe in nlp.pipeline:
        model = getattr(pipe, "model", None)
        for layer in model.walk() if isinstance(model, Model) else ():
            if layer.name == name:
                return pipe, layer
    return None


def _by_length(lengths: Sequence[int]) -> list[numpy.ndarray]:
    """Return batches of row numbers. Rows of like length waste little on padding."""
    order = numpy.argsort(lengths, kind="stable")
    return [order[start : start + _AT_ONCE] for start in range(0, len(order), _AT_ONCE)]


def _plain(text: str) -> str:
    # Half of a surrogate pair is no character, and the tokenizer refuses it.
    return " ".join(text.encode(errors="replace").decode().split())
