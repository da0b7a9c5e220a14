"""The matcher's examples: small graphs of statements on one subject, with their matches linked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from open_corpora import open_corpus
from spacy_argmine.corpora import UNLABELLED
from spacy_argmine.graph import Graph, Link, Proposition
from spacy_argmine.pipeline.matcher import MATCH, UNDECIDED

DATA = Path(__file__).with_name("data")
CORPORA = ("argkp", "perspectrum", "polis")
OWN_DATA = "model-written survey answers, and model-labelled key points of Polis statements"
# These subjects are not trained on. Nor are Polis's two largest conversations, which are the test.
DEV_SUBJECTS = ("library", "university", "hotel", "rivers", "congestion charge")
DEV_CONVERSATIONS = ("scoop-hivemind.affordable-housing", "canadian-electoral-reform")
# Perspectrum debates the topics of ArgKP's dev and test too. Those claims are left out.
_HELD_OUT = re.compile(
    r"vaccin|immuni|social (media|network)|facebook|twitter|uniform|affirmative|"
    r"positive discrimination|bear arms|gun|austerity|\bUSA?\b|america|united states",
    re.IGNORECASE,
)
_ARGUMENTS, _STATEMENTS = 32, 48


class Statement(NamedTuple):
    """It makes the `points`, and may make those that are `undecided`.

    A point that has a plain wording is named by it.
    """

    text: str
    points: frozenset[str]
    undecided: frozenset[str] = frozenset()


def draw_groups(rounds: int, seed: int = 0) -> list[list[Statement]]:
    """Return the training statements, by subject. Each round holds them in new combinations."""
    random = Random(seed)
    argkp, claims = open_corpus("argkp").splits["train"], _perspectrum()
    subjects = [own for name, own in read_wordings().items() if name not in DEV_SUBJECTS]
    talks = [own for name, own in read_polis().items() if name not in DEV_CONVERSATIONS]
    groups: list[list[Statement]] = []
    for _ in range(rounds):
        fresh = [
            *_argkp_groups(argkp, random),
            *_packed(random.sample(claims, len(claims) // 3)),
            *_packed(random.sample(subjects, len(subjects))),
            *(group for talk in talks for group in _packed(_by_point(talk, random))),
        ]
        groups += random.sample(fresh, len(fresh))
    return groups


def read_wordings() -> dict[str, list[Statement]]:
    """Return our own statements by subject."""
    return {
        name: [Statement(text, frozenset(line[:1])) for line in lines for text in line]
        for path in sorted(DATA.glob("written/*.txt"))
        for name, lines in _blocks(path)
    }


def read_polis() -> dict[str, list[Statement]]:
    """Return each labelled conversation's statements, and our wordings of their points."""
    texts = {g.id: " ".join(g.text.split()) for g in open_corpus("polis").splits[UNLABELLED]}
    conversations = {}
    for name, lines in _blocks(DATA / "polis.txt"):
        points = defaultdict(set)
        for point, ids in lines:
            for text in (point, *(texts[f"{name}/{id_}"] for id_ in ids.split())):
                points[text].add(point)
        conversations[name] = [Statement(text, frozenset(own)) for text, own in points.items()]
    return conversations


def _blocks(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    _, *blocks = path.read_text("utf-8").split("\n## ")
    for block in blocks:
        name, *lines = filter(None, block.splitlines())
        yield name, [line.split(" | ") for line in lines]


def _by_point(statements: Sequence[Statement], random: Random) -> list[list[Statement]]:
    """Return each statement once, with others that make one of its points."""
    groups = defaultdict(list)
    for statement in statements:
        groups[random.choice(sorted(statement.points))].append(statement)
    return random.sample(list(groups.values()), len(groups))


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
    for meta in (graph.meta for graph in open_corpus("perspectrum").splits["train"]):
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
    if group:
        yield group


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
