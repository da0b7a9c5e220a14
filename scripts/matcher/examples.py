"""The matcher's examples: small graphs of statements on one subject, with their matches linked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from spacy_argmine import corpora
from spacy_argmine.graph import Graph, Link, Proposition
from spacy_argmine.pipeline.matcher import MATCH, UNDECIDED

CORPORA = ("argkp", "perspectrum")
# These of our own subjects are not trained on.
DEV_SUBJECTS = ("library", "university", "hotel", "rivers", "congestion charge")
# Perspectrum debates the topics of ArgKP's dev and test too. Those claims are left out.
_HELD_OUT = re.compile(
    r"vaccin|immuni|social (media|network)|facebook|twitter|uniform|affirmative|"
    r"positive discrimination|bear arms|gun|austerity|\bUSA?\b|america|united states",
    re.IGNORECASE,
)
_ARGUMENTS, _STATEMENTS = 32, 48


class Statement(NamedTuple):
    """It makes the `points`, and may make those that are `undecided`."""

    text: str
    points: frozenset[str]
    undecided: frozenset[str] = frozenset()


def draw_train(rounds: int, seed: int = 0) -> list[Graph]:
    """Return the training graphs. Each round holds all of ArgKP's train, in new combinations."""
    random = Random(seed)
    argkp, claims = corpora.load("argkp").splits["train"], _perspectrum()
    subjects = [block for name, block in read_wordings().items() if name not in DEV_SUBJECTS]
    graphs: list[Graph] = []
    for _ in range(rounds):
        groups = [
            *_argkp_groups(argkp, random),
            *_packed(random.sample(claims, len(claims) // 3)),
            *(group for _ in range(2) for group in _packed(random.sample(subjects, len(subjects)))),
        ]
        graphs += map(to_graph, random.sample(groups, len(groups)))
    return graphs


def read_wordings() -> dict[str, list[Statement]]:
    """Return our own statements by subject. A point is named by its first wording."""
    _, *blocks = Path(__file__).with_name("wordings.txt").read_text("utf-8").split("\n## ")
    subjects = {}
    for block in blocks:
        name, *lines = block.strip().splitlines()
        points = [line.split(" | ") for line in lines]
        subjects[name] = [Statement(text, frozenset(p[:1])) for p in points for text in p]
    return subjects


def _argkp_groups(graphs: Sequence[Graph], random: Random) -> Iterator[list[Statement]]:
    """Yield some arguments of one topic at a time, with the key points of both its sides."""
    topics: dict[str, list[Graph]] = defaultdict(list)
    for graph in graphs:
        topics[graph.meta["topic"]].append(graph)
    for members in topics.values():
        texts = sorted({point["text"] for g in members for point in g.meta["key_points"]})
        points = [Statement(text, frozenset([text])) for text in texts]
        arguments = list(map(_argument, random.sample(members, len(members))))
        parts = max(1, round(len(arguments) / _ARGUMENTS))
        yield from (points + arguments[part::parts] for part in range(parts))


def _argument(graph: Graph) -> Statement:
    def points(match: bool | None) -> frozenset[str]:
        return frozenset(p["text"] for p in graph.meta["key_points"] if p["match"] is match)

    # Two arguments that make no listed point may still agree with each other.
    unlisted = set() if points(True) else {f"another point that is a {graph.meta['stance']}"}
    return Statement(graph.meta["argument"], points(True), points(None) | unlisted)


def _perspectrum() -> list[list[Statement]]:
    claims: dict[str, dict[str, Statement]] = defaultdict(dict)
    for meta in (graph.meta for graph in corpora.load("perspectrum").splits["train"]):
        text = meta["argument"]
        claims[meta["topic"]][text] = Statement(text, frozenset([meta["cluster"]]))
    return [
        list(statements.values())[:_STATEMENTS]
        for claim, statements in claims.items()
        if not _HELD_OUT.search(claim)
    ]


def _packed(subjects: Sequence[list[Statement]]) -> Iterator[list[Statement]]:
    """Yield several subjects at a time, as a survey mixes them."""
    group: list[Statement] = []
    for subject in subjects:
        group += subject
        if len(group) >= _STATEMENTS:
            yield group
            group = []


def to_graph(statements: Sequence[Statement]) -> Graph:
    starts = accumulate((len(s.text) + 2 for s in statements), initial=0)
    propositions = tuple(
        Proposition(f"p{number}", ((start, start + len(statement.text)),))
        for number, (statement, start) in enumerate(zip(statements, starts, strict=False))
    )
    links = tuple(
        Link(f"r{i}-{j}", (f"p{i}",), f"p{j}", MATCH if a.points & b.points else UNDECIDED)
        for (i, a), (j, b) in combinations(enumerate(statements), 2)
        if (a.points | a.undecided) & (b.points | b.undecided)
    )
    text = "\n\n".join(statement.text for statement in statements)
    layers = {"propositions": "gold", "relations": "gold"}
    return Graph(text, propositions, links, layers=layers, assembled=True)
