"""From graphs to a summary: who makes each point, and with which reasons."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from spacy_argmine.graph import Graph
from spacy_argmine.keypoints._campaigns import find_campaigns
from spacy_argmine.keypoints._english import is_filler
from spacy_argmine.keypoints._groups import compare, natural_order
from spacy_argmine.keypoints._matching import Matcher, Point
from spacy_argmine.keypoints._selection import choose_points, cover
from spacy_argmine.keypoints._statements import Assertion, Passage, assertions_of, has_claim
from spacy_argmine.keypoints._summary import (
    Document,
    KeyPoint,
    Quote,
    Side,
    Statement,
    Summary,
    id_for,
    theme_of,
)

_SIDES: tuple[Side, ...] = ("for", "against", "neither")
# A point that is found must be made by two answers, and by one in this many.
_RAREST = 1000

# A document's id, one of its assertions, and the score of its match with a key point.
Hit = tuple[str, Assertion, float]


def count(
    documents: Sequence[Document],
    graphs: Mapping[str, Graph],
    matcher: Matcher,
    topic: str | None = None,
    points: Sequence[Point] | None = None,
) -> Summary:
    """Return the summary of `documents`. Those with no `note` have their graph under their id.

    The `points` that are given all stay, however few make them. Without any, they are found.
    """
    documents = sorted(documents, key=lambda document: natural_order(document.id))
    read = [document.id for document in documents if not document.note]
    filler = [i for i in read if is_filler(graphs[i].text, has_claim=has_claim(graphs[i]))]
    said = {id_: assertions_of(graphs[id_]) for id_ in sorted(set(read) - set(filler))}
    answers = [document for document in documents if document.note or document.id in said]
    if points is None:
        points = _find_points(said, matcher)
    hits = _hits(said, points, matcher)

    campaigns = find_campaigns(answers)
    copies = {id_: campaign.documents[0] for campaign in campaigns for id_ in campaign.documents}
    sides = _sides(points, topic, matcher)
    key_points = [
        _key_point(point, own, side, len(answers), copies, matcher)
        for point, own, side in zip(points, hits, sides, strict=True)
    ]
    key_points.sort(key=lambda point: (-point.count, point.text))

    groups, voices = {}, {answer.id: copies.get(answer.id, answer.id) for answer in answers}
    for column in documents[0].groups:
        values = {answer.id: answer.groups[column] for answer in answers}
        groups[column], shares = compare(values, [p.documents for p in key_points], voices)
        key_points = [
            replace(point, by={**point.by, column: own})
            for point, own in zip(key_points, shares, strict=True)
        ]
    matched = {id_ for point in key_points for id_ in point.documents}
    unmatched = [answer.id for answer in answers if answer.id not in matched]
    themes = list(map(theme_of, key_points))
    return Summary(topic, key_points, unmatched, filler, campaigns, groups, documents, themes)


def _find_points(said: Mapping[str, Sequence[Assertion]], matcher: Matcher) -> list[list[str]]:
    minimum = max(2, round(len(said) / _RAREST))
    claims = Counter(
        text for own in said.values() for text in {a.passage.text for a in own if a.is_claim}
    )
    points = choose_points(claims, matcher, minimum)
    sizes = [len({id_ for id_, _, _ in own}) for own in _hits(said, points, matcher)]
    return [point for point, size in zip(points, sizes, strict=True) if size >= minimum]


def _hits(
    said: Mapping[str, Sequence[Assertion]], points: Sequence[Point], matcher: Matcher
) -> list[list[Hit]]:
    matches = matcher.match(sorted({a.passage.text for own in said.values() for a in own}), points)
    hits: list[list[Hit]] = [[] for _ in points]
    for id_, assertions in said.items():
        for assertion in assertions:
            if match := matches.get(assertion.passage.text):
                hits[match.point].append((id_, assertion, match.score))
    return hits


def _sides(points: Sequence[Point], topic: str | None, matcher: Matcher) -> Sequence[Side | None]:
    if not topic:
        return [None] * len(points)
    stances = matcher.stances([(point[0], topic) for point in points])
    return [_SIDES[label] for label in stances.argmax(1)]


def _key_point(
    point: Point,
    hits: Sequence[Hit],
    side: Side | None,
    answers: int,
    copies: Mapping[str, str],
    matcher: Matcher,
) -> KeyPoint:
    made = _statement(point[0], ((id_, a.passage, score) for id_, a, score in hits))
    return KeyPoint(
        **vars(made),
        id=id_for(point[0]),
        share=round(made.count / max(answers, 1), 4),
        wordings=list(point[1:]),
        side=side,
        copies=sum(id_ in copies for id_ in made.documents),
        reasons=_grouped([(id_, p) for id_, a, _ in hits for p in a.reasons], matcher),
        objections=_grouped([(id_, p) for id_, a, _ in hits for p in a.objections], matcher),
    )


def _grouped(passages: Sequence[tuple[str, Passage]], matcher: Matcher) -> list[Statement]:
    """Group the reasons, or the objections, of one point. They are all on one side already."""
    counts = Counter(text for _, text in {(id_, passage.text) for id_, passage in passages})
    # Most of them may well be one reason, so one that is near to most needs no higher bar.
    heads, texts = cover(counts, matcher, minimum=2, max_rise=0), sorted(counts)
    nearest = matcher.nearest(texts, heads, matcher.threshold)
    groups = defaultdict(list)
    for id_, passage in passages:
        options = nearest.get(passage.text)
        head, score = (heads[options[0][0]], options[0][1]) if options else (passage.text, 1.0)
        groups[head].append((id_, passage, score))
    statements = [_statement(head, members) for head, members in groups.items()]
    return sorted(statements, key=lambda statement: (-statement.count, statement.text))


def _statement(text: str, members: Iterable[tuple[str, Passage, float]]) -> Statement:
    """Count each document once, by its closest passage."""
    quotes: dict[str, Quote] = {}
    for id_, passage, score in sorted(members, key=lambda m: (-m[2], m[1].text, m[0])):
        quotes.setdefault(id_, Quote(id_, passage.start, passage.end, score))
    return Statement(text, len(quotes), sorted(quotes, key=natural_order), list(quotes.values()))
