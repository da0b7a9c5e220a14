"""Why people make a point, and what is said against it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy

from spacy_argmine.graph import Range
from spacy_argmine.keypoints._groups import natural_order
from spacy_argmine.keypoints._headings import fitness, trimmed
from spacy_argmine.keypoints._matching import Matcher
from spacy_argmine.keypoints._models import ATTACKS, MAKES, NONE, SUPPORTS
from spacy_argmine.keypoints._passages import words_at
from spacy_argmine.keypoints._summary import Link, Quote, Statement

# Two premises with this centred cosine give one reason. With the second, one repeats its point.
_SAME, _REPEAT = 0.5, 0.6
# The pair model reads the heads of this many groups.
_JUDGED = 20
# How well a reason must bear on its point if it recurs, and if only one person gives it.
_RECURRING, _LONE = 0.4, 0.55
_CONCEDED = 0.75
_MAX_HEADS = 1000


class Premise(NamedTuple):
    document: str
    span: Range
    text: str


class Reason(NamedTuple):
    """Premises that say the same, the closest first, and how well the first bears on its point."""

    strength: float
    premises: list[tuple[Premise, float]]


def premises_at(
    document: str, text: str, links: Iterable[Link], passage: Range, label: str
) -> list[Premise]:
    """Return the premises that the graph ties to a passage by this label."""
    spans = {
        trimmed(text, (start, end))
        for start, end, own, to_start, to_end in links
        if own == label and to_start < passage[1] and passage[0] < to_end
    }
    return [Premise(document, span, words_at(text, span)) for span in sorted(spans)]


def confirmed(
    premises: Sequence[Premise], point: str, relation: int, matcher: Matcher
) -> list[Reason]:
    """Group the premises, and say how well each group bears on the point by this relation."""
    groups = _grouped(premises, point, matcher)
    chances = matcher.models.relations([(group[0][0].text, point) for group in groups])
    # The model can tell whether a premise bears on a point, but the graph knows better how.
    strengths = 0.6 * (1 - chances[:, NONE]) + 0.4 * chances[:, relation]
    pro, con = chances[:, MAKES] + chances[:, SUPPORTS], chances[:, ATTACKS]
    disagrees = con > pro if relation == SUPPORTS else pro > con
    # Yet one or two links may well be the miner's mistakes.
    is_kept = ~disagrees | (numpy.array([len(group) for group in groups]) > 2)
    return list(compress(map(Reason, strengths.tolist(), groups), is_kept))


def conceded(premises: Sequence[Premise], point: str, matcher: Matcher) -> list[Premise]:
    """Return those that surely attack the point. Many of a miner's attacks are none."""
    chances = matcher.models.relations([(premise.text, point) for premise in premises])
    return list(compress(premises, chances[:, ATTACKS] >= _CONCEDED))


def ranked(
    reasons: Iterable[Reason], documents: Container[str]
) -> tuple[list[Statement], list[Quote]]:
    """Return the reasons that recur among these documents, and the lone remarks."""
    found: list[tuple[float, Statement]] = []
    for strength, premises in reasons:
        kept = [(premise, cosine) for premise, cosine in premises if premise.document in documents]
        quotes: dict[str, Quote] = {}
        for (document, (start, end), _), cosine in kept:
            quotes.setdefault(document, Quote(document, start, end, round(strength * cosine, 3)))
        if kept and strength >= (_RECURRING if len(quotes) > 1 else _LONE):
            ids = sorted(quotes, key=natural_order)
            statement = Statement(kept[0][0].text, len(ids), ids, list(quotes.values()))
            found.append((len(ids) * strength, statement))
    statements = [statement for _, statement in sorted(found, key=lambda entry: -entry[0])]
    return [s for s in statements if s.count > 1], [s.quotes[0] for s in statements if s.count == 1]


def _grouped(
    premises: Sequence[Premise], point: str, matcher: Matcher
) -> list[list[tuple[Premise, float]]]:
    """Return groups, the largest first, each under a premise that can stand alone."""
    said = defaultdict(list)
    for premise in premises:
        said[premise.text].append(premise)
    texts = sorted(said, key=lambda text: (-fitness(text, is_reason=True), text))
    fits = numpy.array([fitness(text, is_reason=True) for text in texts[:_MAX_HEADS]])
    if not fits.any():
        return []
    vectors = matcher.centred(matcher.models.vectors(texts))
    cosines = vectors[: len(fits)] @ vectors.T
    left = numpy.sqrt([len(said[text]) for text in texts])
    left[vectors @ matcher.centred(matcher.models.vectors([point]))[0] >= _REPEAT] = 0
    gains = cosines * (cosines >= _SAME) * numpy.sqrt(fits)[:, None]
    groups: list[list[tuple[Premise, float]]] = []
    while len(groups) < _JUDGED and (worth := gains @ left * (left[: len(fits)] > 0)).any():
        near = cosines[worth.argmax()]
        rows = [row for row in numpy.argsort(-near, kind="stable") if near[row] >= _SAME]
        groups.append(
            [(p, float(near[row])) for row in rows if left[row] for p in said[texts[row]]]
        )
        left[rows] = 0
    return groups
