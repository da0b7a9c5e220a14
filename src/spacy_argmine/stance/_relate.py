"""`spacy_argmine.relate`: a pair model's answer for any two texts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from os import PathLike, fspath
from threading import Lock
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_argmine import ready
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import MAX_CHARACTERS
from spacy_argmine.models import Query
from spacy_argmine.stance._passages import combine, passages

READY = "relate"
NONE = "none"
# Each passage of the source meets each one of the target, so the target's length multiplies.
MAX_TARGET_CHARACTERS = 10_000

Pair = tuple[str, str]
PairPipeline = str | PathLike[str] | Language | None

_PAIRS_AT_ONCE = 256
_SPECIAL_PIECES = 4
_loading = Lock()


@dataclass(frozen=True)
class Stance:
    """How a source stands to a target.

    Attributes:
        label: The likeliest key of `scores`.
        scores: The probability of each of the pipeline's labels, and of `none`.
        passage: The part of the source that did most for `label`; empty for `none`.
        passages: How many parts the source was read in. None of it is left out.
    """

    label: str
    scores: dict[str, float]
    passage: str
    passages: int


def relate(pairs: Iterable[Pair], pipeline: PairPipeline = None) -> list[Stance]:
    """Say for each pair of texts whether the first supports or attacks the second, or neither.

    A long text is read whole, in passages. Threads may call this at once.

    Args:
        pairs: Each is `(source, target)`, such as a comment and the statement that it answers.
        pipeline: A pipeline with a pair model: its folder or package, or one that is loaded.
            By default it is the ready one, which stays loaded.

    Returns:
        A `Stance` for each pair, in order. A pair with a blank text gets `none`.

    Raises:
        ArgmineError: A pair is not two texts, a source has over 1,000,000 characters or a target
            over 10,000, or the pipeline has no pair model.
    """
    checked = [_checked(pair, number) for number, pair in enumerate(pairs, 1)]
    if not checked:
        return []
    return list(PairModel(pipeline).stances(checked))


class PairModel:
    """The pair model of a pipeline, with the decision that it was calibrated to."""

    def __init__(self, pipeline: PairPipeline) -> None:
        self._pipe, encoder = _pair_component(_load(pipeline))
        wordpieces = encoder.shims[0].wordpieces
        self._count = wordpieces.count
        self._room = min(encoder.attrs["max_length"], wordpieces.max_length) - _SPECIAL_PIECES
        self._columns = [NONE, *self._pipe.labels]
        self._labels = [*sorted(self._pipe.labels, key=lambda label: label != "support"), NONE]

    def stances(self, pairs: Iterable[Pair]) -> Iterator[Stance]:
        for batch in minibatch(pairs, _PAIRS_AT_ONCE):
            parts = {pair: self._parts(*pair) for pair in batch}
            asked = list({each: None for ends in parts.values() for each in product(*ends)})
            rows = (row for some in minibatch(asked, _PAIRS_AT_ONCE) for row in self._logits(some))
            logits = dict(zip(asked, rows, strict=True))
            for sources, targets in map(parts.__getitem__, batch):
                yield self._stance(sources, [logits[each] for each in product(sources, targets)])

    def _parts(self, source: str, target: str) -> tuple[list[str], list[str]]:
        # Half of a surrogate pair is no character, and the tokenizer refuses it.
        source, target = (text.encode(errors="replace").decode() for text in (source, target))
        fits = sum(self._count(" ".join(text.split())) for text in (source, target)) <= self._room
        room = self._room if fits else self._room // 2
        return passages(source, room, self._count), passages(target, room, self._count)

    def _logits(self, pairs: list[Pair]) -> numpy.ndarray:
        # The model only reads each unit's text, so one token can hold it. A Vocab of its own
        # keeps users' texts from piling up in the pipeline's.
        doc = Doc(Vocab(), words=[text for pair in pairs for text in pair])
        units = [(i, i + 1) for i in range(len(doc))]
        query = Query(doc, units, numpy.arange(len(doc)).reshape(-1, 2))
        pipe = self._pipe
        bias = [pipe.cfg["bias"].get(label, 0.0) + pipe.recall_bias for label in pipe.labels]
        return pipe.model.ops.to_numpy(pipe.model.predict([query])) + numpy.array([0.0, *bias])

    def _stance(self, sources: list[str], logits: list[numpy.ndarray]) -> Stance:
        if not logits:
            return Stance(NONE, {label: float(label == NONE) for label in self._labels}, "", 0)
        probabilities, strongest = combine(numpy.array(logits))
        scores = {x: round(float(probabilities[self._columns.index(x)]), 4) for x in self._labels}
        label = max(scores, key=scores.__getitem__)
        passage = "" if label == NONE else sources[strongest * len(sources) // len(logits)]
        return Stance(label, scores, passage, len(sources))


def check_lengths(source: str, target: str) -> str | None:
    """Return what is wrong if a text is past its limit."""
    limits = {"source": (source, MAX_CHARACTERS), "target": (target, MAX_TARGET_CHARACTERS)}
    for end, (text, limit) in limits.items():
        if len(text) > limit:
            return f"the {end} is longer than the limit of {limit:,} characters. Split it up."
    return None


def _checked(pair: Any, number: int) -> Pair:
    texts = list(pair) if isinstance(pair, Iterable) and not isinstance(pair, str | dict) else []
    if len(texts) != 2 or not all(isinstance(text, str) for text in texts):
        raise ArgmineError(
            f"pair {number} is {pair!r:.80}. Give a list of pairs of texts, as in "
            "relate([(source, target)])."
        )
    if problem := check_lengths(*texts):
        raise ArgmineError(f"in pair {number}, {problem}")
    return texts[0], texts[1]


def _load(pipeline: PairPipeline) -> Language:
    if isinstance(pipeline, Language):
        return pipeline
    if pipeline not in (None, READY):
        return ready.load(fspath(pipeline))
    with _loading:
        return _ready()


@cache
def _ready() -> Language:
    return ready.load(READY)


def _pair_component(nlp: Language) -> tuple[Any, Any]:
    """Return the component that reads pairs, and its encoder's layer."""
    for _, pipe in nlp.pipeline:
        model = getattr(pipe, "model", None)
        for layer in model.walk() if isinstance(model, Model) else ():
            if layer.name == "pair_transformer":
                return pipe, layer
    raise ArgmineError(
        "this pipeline has no pair model, so it cannot judge two texts alone. Name none, to take "
        "the ready one, or train one with `argmine train --config relation-sss`."
    )
