"""The pairs that the teacher scores for its students: mostly near ones, as a matcher proposes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy
from spacy.util import minibatch

from scripts.ready import texts
from scripts.ready.pairs import written
from scripts.ready.pairs.labelled import Embed, Labelled

Pair = tuple[str, str]

# Forums and chat would otherwise outweigh the surveys.
_SHARE_KEPT = {"stackexchange": 0.45, "civil": 0.6, "goemotions": 0.3}
_SURVEYS = ("polis", "remesh", "cdcp")
_SOURCES_OF_POINTS = ("polis", "remesh", "perspectrum")
_TEXT_WORDS, _POINT_WORDS = 110, 14
_JOINED_SHARE, _CAPITALS_SHARE, _NEGATED_SHARE = 0.1, 0.06, 0.35
# One neighbour is drawn from each of these ranges of rank.
_POINTS_OF_A_TEXT = (0, 1, 3, 8, 30, 120)
_TOPICS_OF_A_TEXT = (0, 3, 15, 120)
_TEXTS_OF_A_POINT = (0, 1, 3, 6, 12, 40)
_TEXTS_OF_A_TOPIC = tuple(range(0, 121, 8))


class Material(NamedTuple):
    """Texts, what they may be set against, and the pairs that need no search."""

    texts: list[str]
    points: list[str]
    topics: list[str]
    pairs: list[Pair]


def gather(labelled: Sequence[Labelled], random: Random) -> Material:
    judged, surveys = written.judgements(), written.surveys()
    topics = {row.statement for row in judged if row.kind == "topic"}
    topics |= {code["topic"] for survey in surveys for code in survey["codes"]}
    posts = {row.statement for row in judged if row.kind == "reply"}
    points = {row.statement for row in labelled} - topics - posts
    found = {answer["text"] for survey in surveys for answer in survey["answers"]}
    found |= {text for subject in written.wordings() for own in subject.values() for text in own}
    found |= {sides[0].text for sides in written.sides()}
    pairs = [*((row.text, row.statement) for row in labelled), *written.replies()]

    for id_, text in texts.pool().items():
        source, words = id_.partition(":")[0], len(text.split())
        if random.random() > _SHARE_KEPT.get(source, 1):
            continue
        if words <= _TEXT_WORDS:
            found.add(text)
        if source in _SOURCES_OF_POINTS and 3 <= words <= _POINT_WORDS:
            points.add(text)
        if words > 25 and len(sentences := _sentences(text)) > 1:
            found.update(sentences if source in _SURVEYS else [random.choice(sentences)])
            first, second = random.choice(list(pairwise(sentences)))
            pairs += [(first, second), (second, first)]

    opposites = filter(None, map(written.negation, sorted(points)))
    points.update([point for point in opposites if random.random() < _NEGATED_SHARE])
    return Material(_as_people_type(sorted(found), random), sorted(points), sorted(topics), pairs)


def propose(material: Material, embed: Embed, random: Random) -> list[Pair]:
    """Return each text with near and far statements, and each statement with near texts."""
    found, vectors = set(material.pairs), embed(material.texts)
    for statements, of_a_text, of_a_statement in (
        (material.points, _POINTS_OF_A_TEXT, _TEXTS_OF_A_POINT),
        (material.topics, _TOPICS_OF_A_TEXT, _TEXTS_OF_A_TOPIC),
    ):
        targets = embed(statements)
        rows = list(_neighbours(vectors, targets, of_a_text, random))
        rows += [(i, j) for j, i in _neighbours(targets, vectors, of_a_statement, random)]
        rows += [(i, random.randrange(len(targets))) for i in range(0, len(vectors), 2)]
        found.update((material.texts[i], statements[j]) for i, j in rows)
    return [pair for pair in sorted(found) if pair[0] != pair[1] or random.random() < 0.2]


def _sentences(text: str) -> list[str]:
    return [each for each in re.split(r"(?<=[.!?])\s+", text) if 3 <= len(each.split()) <= 45]


def _as_people_type(found: list[str], random: Random) -> list[str]:
    """Add answers that raise several things at once, and put some in capitals."""
    short = [text.rstrip(".") for text in found if len(text.split()) <= _POINT_WORDS]
    joined = [
        random.choice((". ", ", ", " ", " and ", "\n")).join(
            random.choices(short, k=random.randint(2, 4))
        )
        for _ in range(round(_JOINED_SHARE * len(found)))
    ]
    return [text.upper() if random.random() < _CAPITALS_SHARE else text for text in found + joined]


def _neighbours(
    queries: numpy.ndarray, others: numpy.ndarray, ranks: Iterable[int], random: Random
) -> Iterator[tuple[int, int]]:
    ranges = [(low, min(high, len(others))) for low, high in pairwise(ranks) if low < len(others)]
    for rows in minibatch(range(len(queries)), 1024):
        for row, cosines in zip(rows, queries[rows] @ others.T, strict=True):
            nearest = numpy.argpartition(-cosines, ranges[-1][1] - 1)[: ranges[-1][1]]
            nearest = nearest[numpy.argsort(-cosines[nearest])]
            yield from ((row, int(nearest[random.randrange(*each)])) for each in ranges)
