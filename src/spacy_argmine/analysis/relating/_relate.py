"""`spacy_argmine.relate`: a pair model's answer for any two texts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from os import PathLike, fspath
from typing import Any, NamedTuple

import numpy
from spacy.language import Language
from spacy.util import minibatch

from spacy_argmine import ready
from spacy_argmine.analysis.relating._corrections import PROBE, WEIGHTS, SubjectAware, agreement
from spacy_argmine.analysis.relating._passages import as_sides, combine, passages
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import MAX_CHARACTERS
from spacy_argmine.graph import without_quotes
from spacy_argmine.ready.pairs import NONE, PairModel, pair_model

# Each passage of the source meets each one of the target, so the target's length multiplies.
MAX_TARGET_CHARACTERS = 10_000

Pair = tuple[str, str]
PairPipeline = str | PathLike[str] | Language | None

_PAIRS_AT_ONCE, _INPUTS_AT_ONCE, _INPUTS_BETWEEN_CHECKS = 128, 1024, 8


@dataclass(frozen=True)
class Stance:
    """How a source stands to a target.

    Attributes:
        label: The likeliest key of `scores`, or None if the model does not know the language.
        scores: The probability of each of the pipeline's labels, and of `none`.
        passage: The part of the source that did most for `label`; empty for `none`.
        passages: How many parts the source was read in. Only what it quotes is left out.
        note: Why there is no label.
    """

    label: str | None
    scores: dict[str, float]
    passage: str = ""
    passages: int = 0
    note: str = ""


def relate(
    pairs: Iterable[Pair], pipeline: PairPipeline = None, *, replies: bool = False
) -> list[Stance]:
    """Say for each pair of texts whether the first supports or attacks the second, or neither.

    A long text is read whole, in passages. Threads may call this at once.

    Args:
        pairs: Each is `(source, target)`, such as a comment and the statement that it answers.
        pipeline: A pipeline with a pair model: its folder or package, or one that is loaded.
            By default each pair goes to a ready one that knows its languages, which stays loaded.
        replies: Each pair is a reply and the post that it answers, and support is agreement.

    Returns:
        A `Stance` for each pair, in order. A pair with a blank text gets `none`.

    Raises:
        ArgmineError: A pair is not two texts, a source has over 1,000,000 characters or a target
            over 10,000, or the pipeline has no pair model.
    """
    checked = [_checked(pair, number, replies) for number, pair in enumerate(pairs, 1)]
    return list(Relater(pipeline, replies=replies).stances(checked)) if checked else []


class _Reading(NamedTuple):
    """What `judge` must read for one pair: pairs of passages, and for a reply its `probes`."""

    model: PairModel
    judge: PairModel | SubjectAware
    sources: list[str]
    inputs: list[Pair]
    probes: list[Pair]


class Relater:
    """Relates pairs with one pipeline, or with None the ready one for each pair's languages."""

    def __init__(self, pipeline: PairPipeline = None, *, replies: bool = False) -> None:
        self._replies, self._own = replies, None
        self._known: frozenset[str] | None = ready.MULTILINGUAL
        if pipeline is not None:
            nlp = pipeline if isinstance(pipeline, Language) else ready.load_saved(fspath(pipeline))
            self._own = PairModel(nlp)
            unsaved = ready.ENGLISH if nlp.lang == "en" else None
            self._known = ready.languages_of(str(nlp.path)) if nlp.path else unsaved
        self._aware = cache(SubjectAware)
        # One statement meets many texts.
        self._is_english = lru_cache(_PAIRS_AT_ONCE)(ready.is_english)

    def stances(
        self, pairs: Iterable[Pair], check: Callable[[], None] | None = None
    ) -> Iterator[Stance]:
        """Yield the answers in order. `check` is called often, and may raise to end the work."""
        for batch in minibatch(pairs, _PAIRS_AT_ONCE):
            readings = {pair: self._reading(*pair) for pair in batch}
            logits = _logits([r for r in readings.values() if isinstance(r, _Reading)], check)
            for reading in map(readings.__getitem__, batch):
                yield _stance(reading, logits) if isinstance(reading, _Reading) else reading

    def _reading(self, source: str, target: str) -> _Reading | Stance:
        source = without_quotes(source)
        if self._replies:
            target = without_quotes(target).strip() or target
        foreign = [text for text in (source, target) if self._known and not self._is_english(text)]
        for text in foreign:
            if problem := ready.language_problem(text, self._known):
                return Stance(None, {}, note=problem.replace(", or multilingual", ""))
        model = self._own or pair_model(multilingual=bool(foreign))
        fits = model.count(source) + model.count(target) <= model.room
        room = model.room if fits else model.room // 2
        sources, targets = (passages(text, room, model.count) for text in (source, target))
        aware = None if self._own or self._replies else self._aware(bool(foreign))
        if not (self._replies or (aware and aware.is_verdict(source, target))):
            return _Reading(model, aware or model, sources, list(product(sources, targets)), [])
        # A long post says first what it is about, and its replies then cost only their own length.
        probes = [(passage, PROBE) for passage in sources if WEIGHTS in model.meta]
        return _Reading(model, model, sources, list(product(sources, targets[:1])), probes)


_Logits = dict[tuple[PairModel | SubjectAware, Pair], numpy.ndarray]


def _logits(readings: Sequence[_Reading], check: Callable[[], None] | None) -> _Logits:
    found: _Logits = {}
    for judge in {reading.judge for reading in readings}:
        asked = {pair: None for r in readings if r.judge is judge for pair in r.inputs + r.probes}
        for batch in minibatch(asked, _INPUTS_BETWEEN_CHECKS if check else _INPUTS_AT_ONCE):
            if check:
                check()
            rows = judge.logits(batch)
            found |= {(judge, pair): row for pair, row in zip(batch, rows, strict=True)}
    return found


def _stance(reading: _Reading, logits: _Logits) -> Stance:
    model, judge, sources, inputs, probes = reading
    rows = numpy.array([logits[judge, pair] for pair in inputs + probes])
    labels, rows = as_sides(model.labels, rows.reshape(-1, len(model.labels)))
    if not inputs:
        return Stance(NONE, {label: float(label == NONE) for label in labels})
    chances, strongest = combine(rows[: len(inputs)])
    if probes:
        chances = agreement(model.meta[WEIGHTS], chances, combine(rows[len(inputs) :])[0])
    best = int(chances.argmax())
    passage = "" if labels[best] == NONE else inputs[strongest[best]][0]
    scores = {label: round(float(chance), 4) for label, chance in zip(labels, chances, strict=True)}
    return Stance(labels[best], scores, passage, len(sources))


def check_lengths(source: str, target: str, replies: bool = False) -> str | None:
    """Return what is wrong if a text is past its limit."""
    most = MAX_CHARACTERS if replies else MAX_TARGET_CHARACTERS
    for end, text, limit in (("source", source, MAX_CHARACTERS), ("target", target, most)):
        if len(text) > limit:
            return f"the {end} is longer than the limit of {limit:,} characters. Split it up."
    return None


def _checked(pair: Any, number: int, replies: bool) -> Pair:
    texts = list(pair) if isinstance(pair, Iterable) and not isinstance(pair, str | dict) else []
    if len(texts) != 2 or not all(isinstance(text, str) for text in texts):
        raise ArgmineError(
            f"pair {number} is {pair!r:.80}. Give a list of pairs of texts, as in "
            "relate([(source, target)])."
        )
    if problem := check_lengths(texts[0], texts[1], replies):
        raise ArgmineError(f"in pair {number}, {problem}")
    return texts[0], texts[1]
