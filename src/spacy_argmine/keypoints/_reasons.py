"""Why people make a point, and what is said against it.

The graph proposes: a reason is a premise of a matched passage. The pair model then confirms it.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy

from spacy_argmine.graph import Range
from spacy_argmine.keypoints._groups import natural_order
from spacy_argmine.keypoints._headings import deniable, fitness, trimmed
from spacy_argmine.keypoints._matching import Matcher, Matches
from spacy_argmine.keypoints._models import ATTACKS, MAKES, NONE, SUPPORTS, Maps
from spacy_argmine.keypoints._passages import to_mine, words_at
from spacy_argmine.keypoints._summary import Link, Quote, Statement

# Centred cosines. Two premises give one reason, a premise repeats its point, and an answer that
# was not sampled may give a reason.
_SAME, _REPEAT, _MAY_GIVE = 0.5, 0.6, 0.4
# The pair model reads the heads of this many groups. A head needs this fitness.
_JUDGED, _MAX_HEADS, _FIT = 20, 1000, 0.1
# The pair model's chances: that a premise bears on its point in the way that the graph says, if
# one or two give it; that it only says the point again; that it is conceded against the point.
_BEARS_ONCE, _BEARS_TWICE, _RESTATES, _CONCEDED = 0.29, 0.2, 0.62, 0.75
# How deniable a lone premise must be, and a point if it is no mere topic label.
_WHOLE, _STATEMENT = 0.75, 0.2
# An answer with a lower margin may not make the point, so it gives no reason on its own.
_SURE = 0.7


class Premise(NamedTuple):
    row: int
    span: Range
    text: str
    margin: float


class Reason(NamedTuple):
    """Premises that say the same, the closest first, and how well the first bears on its point."""

    strength: float
    premises: list[tuple[Premise, float]]


class Reasons(NamedTuple):
    pro: list[Reason]
    con: list[Reason]


def find_reasons(
    points: Sequence[tuple[str, ...]], texts: Sequence[str], matcher: Matcher, maps: Maps
) -> dict[tuple[str, ...], Reasons]:
    """Return the reasons of each point, given as its wordings, and its objections.

    Mining is dear. So a sample of a large point's answers shows which reasons recur, and of the
    rest only those are mined that come near one.
    """
    found = {}
    sides = {
        point: [numpy.flatnonzero(side.margins > 0).tolist() for side in matcher.find(point)]
        for point in points
    }

    def read(rows: Mapping[tuple[str, ...], set[int]]) -> None:
        mined = maps(set().union(*rows.values()))
        for point, own in rows.items():
            found[point] = _reasons(point, texts, {row: mined[row].links for row in own}, matcher)

    sampled = {
        point: {*to_mine(pro, texts), *to_mine(con, texts)} for point, (pro, con) in sides.items()
    }
    read(sampled)
    rest = {point: {*pro, *con} - sampled[point] for point, (pro, con) in sides.items()}
    near = {point: rows & _near(found[point], matcher) for point, rows in rest.items() if rows}
    read({point: sampled[point] | rows for point, rows in near.items() if rows})
    return found


def ranked(
    reasons: Iterable[Reason], rows: Container[int], ids: Sequence[str]
) -> tuple[list[Statement], list[Quote]]:
    """Return the reasons that recur among these answers, and the lone remarks."""
    found: list[tuple[float, Statement]] = []
    for strength, premises in reasons:
        kept = [(premise, cosine) for premise, cosine in premises if premise.row in rows]
        quotes: dict[str, Quote] = {}
        for (row, (start, end), *_), cosine in kept:
            quotes.setdefault(ids[row], Quote(ids[row], start, end, round(strength * cosine, 3)))
        if kept:
            documents = sorted(quotes, key=natural_order)
            statement = Statement(kept[0][0].text, len(quotes), documents, list(quotes.values()))
            found.append((len(quotes) * strength, statement))
    statements = [statement for _, statement in sorted(found, key=lambda entry: -entry[0])]
    return [s for s in statements if s.count > 1], [s.quotes[0] for s in statements if s.count == 1]


def _near(reasons: Reasons, matcher: Matcher) -> set[int]:
    """Return the answers with a passage near a reason that recurs."""
    heads = [own[0][0].text for _, own in (*reasons.pro, *reasons.con) if len(own) > 1]
    if not heads:
        return set()
    is_near = (matcher.vectors @ matcher.centred(matcher.models.vectors(heads)).T).max(1)
    passages = matcher.passages
    return set(passages.owners[is_near[passages.rows] >= _MAY_GIVE].tolist())


def _reasons(
    point: tuple[str, ...], texts: Sequence[str], links: Mapping[int, list[Link]], matcher: Matcher
) -> Reasons:
    def premises(matches: Matches, label: str) -> list[Premise]:
        found = []
        for row in sorted(row for row in links if matches.margins[row] > 0):
            first, last = matcher.passages.spans[matches.passages[row]]
            tied = (x[:2] for x in links[row] if x[2] == label and x[3] < last and first < x[4])
            for span in sorted({trimmed(texts[row], span) for span in tied}):
                found.append(Premise(row, span, words_at(texts[row], span), matches.margins[row]))
        return found

    makes, opposes = matcher.find(point)
    # Many of a miner's attacks are none.
    conceded = premises(makes, "attack")
    attacks = matcher.models.relations([(p.text, point[0]) for p in conceded])[:, ATTACKS]
    against = [*premises(opposes, "support"), *compress(conceded, attacks >= _CONCEDED)]
    return Reasons(
        _confirmed(premises(makes, "support"), point[0], SUPPORTS, matcher),
        _confirmed(against, point[0], ATTACKS, matcher),
    )


def _confirmed(
    premises: Sequence[Premise], point: str, relation: int, matcher: Matcher
) -> list[Reason]:
    """Return the groups of premises that bear on the point by this relation."""
    groups = _grouped(premises, point, matcher)
    chances = matcher.models.relations([(group[0][0].text, point) for group in groups])
    is_label = bool(groups) and deniable([point], matcher)[0] < _STATEMENT
    reasons = []
    for group, chance in zip(groups, chances.tolist(), strict=True):
        head, voices = group[0][0], len({premise.row for premise, _ in group})
        fit = fitness(head.text, is_reason=True)
        if voices > 2 and not is_label:
            # The model can tell whether a premise bears on a point, but three graphs know how.
            holds = chance[NONE] < 0.5
        elif voices > 1:
            holds = chance[relation] >= _BEARS_TWICE
        else:
            holds = chance[relation] * fit**0.4 >= _BEARS_ONCE and head.margin >= _SURE
            holds = holds and deniable([head.text], matcher)[0] >= _WHOLE
        if holds and not (relation == SUPPORTS and chance[MAKES] >= _RESTATES):
            reasons.append(Reason((1 - chance[NONE] + chance[relation]) / 2 * fit**0.15, group))
    return reasons


def _grouped(
    premises: Sequence[Premise], point: str, matcher: Matcher
) -> list[list[tuple[Premise, float]]]:
    """Return groups, the largest first, each under a premise that can stand alone."""
    said = defaultdict(list)
    for premise in premises:
        said[premise.text].append(premise)
    texts = sorted(said, key=lambda text: (-fitness(text, is_reason=True), text))
    fits = numpy.array([fitness(text, is_reason=True) for text in texts[:_MAX_HEADS]])
    if not len(fits := fits[fits >= _FIT]):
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
