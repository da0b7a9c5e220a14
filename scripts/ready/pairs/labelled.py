"""The labelled pairs that the teacher learns from, and those that refine its student."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy

from scripts.ready import credits
from scripts.ready.pairs import written
from scripts.ready.pairs.written import Coded, Side
from spacy_argmine.graph import Graph

MAKES, SUPPORTS, ATTACKS, NONE = ({label} for label in ("makes", "supports", "attacks", "none"))

_OF_SIDE = {"support": MAKES | SUPPORTS, "attack": ATTACKS, "none": NONE}
# Perspectrum debates the topics of ArgKP's dev and test too. Those claims are left out.
_HELD_OUT = re.compile(
    r"vaccin|immuni|social (media|network)|facebook|twitter|uniform|affirmative|"
    r"positive discrimination|bear arms|gun|austerity|\bUSA?\b|america|united states",
    re.IGNORECASE,
)
_LINKS_OF_A_CORPUS = 1500
_MOST_OF_A_CODE, _ARGUMENTS, _CROSSED, _TIMES_A_REMARK = 14, 5000, 1500, 8


class Labelled(NamedTuple):
    """A pair, and the labels that it may have. A corpus's "support" leaves two open."""

    text: str
    statement: str
    allowed: set[str]


Rows = Iterator[Labelled]
Embed = Callable[[Sequence[str]], numpy.ndarray]


def labelled_pairs(maps: Iterable[list[Graph]], random: Random) -> list[Labelled]:
    """Return all labelled pairs, some of them twice. `maps` holds corpora of argument maps."""
    return [
        *_judged(random),
        *(row for survey in written.surveys() for row in _survey(survey, random)),
        *_wordings(random),
        *_argkp(random),
        *_perspectrum(random),
        *_written_sides(random),
        *(row for graphs in maps for row in _links(graphs, random)),
    ]


def refining_pairs(embed: Embed, random: Random) -> list[Labelled]:
    """Return what the teacher never saw: whole codebooks, other subjects and bare verdicts.

    Some arguments that people labelled keep the sides sharp.
    """
    stances = list(_perspectrum(random))
    arguments = [*_argkp(random), *stances]
    codes = [code for survey in written.surveys() for code in survey["codes"]]
    crossed = zip(*(random.choices(stances, k=_CROSSED) for _ in range(2)), strict=True)
    return [
        *(row for own in written.coded() for row in _coded(own, embed, random)),
        *random.sample(arguments, min(len(arguments), _ARGUMENTS)),
        *(Labelled(a.text, b.statement, NONE) for a, b in crossed if _are_apart(a, b)),
        *(
            Labelled(remark, random.choice(stances).statement, allowed)
            for side, allowed in {**_OF_SIDE, "support": SUPPORTS}.items()
            for remark in written.remarks()[side] * _TIMES_A_REMARK
        ),
        *(
            Labelled(remark, random.choice(codes)[key], NONE)
            for key in ("point", "topic")
            for remark in written.remarks()["general"] * _TIMES_A_REMARK
        ),
    ]


def _are_apart(first: Labelled, second: Labelled) -> bool:
    words = (set(re.findall(r"\w{7,}", row.statement.lower())) for row in (first, second))
    return first.statement != second.statement and not set.intersection(*words)


def _coded(own: Coded, embed: Embed, random: Random) -> Rows:
    """A code's misses are mostly the nearest ones, as those are what a summary asks about."""
    cosines = embed([code["wordings"][0] for code in own.codes]) @ embed(own.sentences).T
    for code, near, makes, attacks in zip(
        own.codes, cosines, own.makes.T, own.attacks.T, strict=True
    ):
        made = random.sample(list(makes.nonzero()[0]), min(makes.sum(), _MOST_OF_A_CODE))
        others = [row for row in numpy.argsort(-near) if not makes[row] and not attacks[row]]
        nearest = others[: 2 * len(made) + 8]
        missed = random.sample(nearest, len(nearest) * 2 // 3) + random.choices(others, k=2)
        # A sentence that does not make a point may yet be on one of its sides.
        rest = NONE if code["kind"] == "topic" else SUPPORTS | ATTACKS | NONE
        for rows, allowed in ((made, MAKES), (attacks.nonzero()[0], ATTACKS), (missed, rest)):
            for row in rows:
                yield Labelled(own.sentences[row], random.choice(code["wordings"]), allowed)


def _judged(random: Random) -> Rows:
    """Real texts matter most, so they count twice. A random statement is all but surely none."""
    rows = written.judgements()
    for text, statement, label, kind in rows:
        allowed = MAKES | SUPPORTS if (kind, label) == ("reply", "supports") else {label}
        times = random.choice((1, 2)) if kind == "topic" else 2
        yield from times * [Labelled(text, statement, allowed)]
    for row in random.sample(rows, len(rows) // 8):
        yield Labelled(row.text, random.choice(rows).statement, NONE)


def _survey(survey: dict, random: Random) -> Rows:
    codes = survey["codes"]
    for answer in survey["answers"]:
        text = answer["text"]
        raised = {
            codes[i]["topic"] for key in ("makes", "mentions", "attacks") for i in answer[key]
        }
        for i, code in enumerate(codes):
            if i in answer["makes"] or i in answer["attacks"]:
                allowed = MAKES if i in answer["makes"] else ATTACKS
                yield from 2 * [Labelled(text, code["point"], allowed)]
            elif code["topic"] in raised:
                yield Labelled(text, code["point"], SUPPORTS | ATTACKS | NONE)
            elif random.random() < 0.25:
                yield Labelled(text, code["point"], NONE)
        for topic in sorted({code["topic"] for code in codes}):
            if topic in raised:
                yield from 2 * [Labelled(text, topic, MAKES)]
            elif random.random() < 0.3:
                yield Labelled(text, topic, NONE)


def _wordings(random: Random) -> Rows:
    for subject in (*written.wordings(), *written.polis_points()):
        made = defaultdict(list)
        for point, texts in subject.items():
            for text in texts:
                made[text].append(point)
        for text, points in made.items():
            yield Labelled(text, random.choice(points), MAKES)
            if others := [point for point in subject if point not in points]:
                yield Labelled(text, random.choice(others), SUPPORTS | ATTACKS | NONE)


def _argkp(random: Random) -> Rows:
    arguments = [graph.meta for graph in credits.open_corpus("argkp").splits["train"]]
    points_of = defaultdict(set)
    for meta in arguments:
        points_of[meta["topic"], meta["stance"]] |= {point["text"] for point in meta["key_points"]}
    for meta in arguments:
        text, points = meta["argument"], meta["key_points"]
        yield from (Labelled(text, point["text"], MAKES) for point in points if point["match"])
        missed = [point["text"] for point in points if point["match"] is False]
        for point in random.sample(missed, min(len(missed), random.choice((1, 2)))):
            yield Labelled(text, point, SUPPORTS | NONE)
        opposed = points_of[meta["topic"], "attack" if meta["stance"] == "support" else "support"]
        if opposed and random.random() < 0.25:
            yield Labelled(text, random.choice(sorted(opposed)), ATTACKS | NONE)
        if random.random() < 0.5:
            yield _perhaps_negated(Side(text, meta["topic"], meta["stance"]), random)


def _perspectrum(random: Random) -> Rows:
    for meta in (graph.meta for graph in credits.open_corpus("perspectrum").splits["train"]):
        if not _HELD_OUT.search(meta["topic"]) and random.random() < 0.8:
            yield _perhaps_negated(Side(meta["argument"], meta["topic"], meta["stance"]), random)


def _perhaps_negated(side: Side, random: Random) -> Labelled:
    """So that the side cannot be told from the text alone."""
    side = (random.random() < 0.25 and side.negated()) or side
    return Labelled(side.text, side.statement, _OF_SIDE[side.label])


def _written_sides(random: Random) -> Rows:
    for *others, denial in written.sides():
        for side in (random.choice(others), denial):
            yield Labelled(side.text, side.statement, _OF_SIDE[side.label])


def _links(graphs: list[Graph], random: Random) -> list[Labelled]:
    """Links between whole sentences. A clause that leans on its sentence is no user's text."""
    rows = []
    for graph in graphs:
        texts = {proposition.id: graph.text_of(proposition) for proposition in graph.propositions}
        for pair in graph.pairs:
            ends = texts[pair.source], texts[pair.target]
            if all(text[0].isupper() and text[-1] in ".!" for text in ends):
                rows.append(
                    Labelled(*ends, SUPPORTS if pair.label == "support" else ATTACKS | NONE)
                )
    return random.sample(rows, min(len(rows), _LINKS_OF_A_CORPUS))
