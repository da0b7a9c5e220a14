"""Reading what we wrote and labelled for the pair models. It is all model-made."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import srsly

from scripts.ready import texts

DATA = Path(__file__).with_name("data")

_OPPOSITE = {"support": "attack", "attack": "support", "none": "none"}
_NEGATIVE = re.compile(r"n['’]t\b|\b(not|no|never|cannot|nobody|nothing)\b", re.IGNORECASE)
_AUXILIARY = re.compile(r"\b(should|must|is|are|will|would)\b")
_NEGATED_AUXILIARY = re.compile(r"\b(should|must|is|are)( not|n['’]t)\b")


class Side(NamedTuple):
    """Whether a text's side on a statement is support, attack or none."""

    text: str
    statement: str
    label: str

    def negated(self) -> "Side | None":
        """Return the side on the opposite statement, if a simple rule can word that."""
        opposite = negation(self.statement)
        return Side(self.text, opposite, _OPPOSITE[self.label]) if opposite else None


class Judgement(NamedTuple):
    """What a real text does to a statement of some `kind`: written, topic, real or reply."""

    text: str
    statement: str
    label: str
    kind: str


class Coded(NamedTuple):
    """A codebook, and sentences. Each code has a `kind`, topic or point, and some `wordings`.

    `makes` and `attacks` have a row for each sentence, and a column for each code.
    """

    codes: list[dict[str, Any]]
    sentences: list[str]
    makes: numpy.ndarray
    attacks: numpy.ndarray


def negation(statement: str) -> str | None:
    if _NEGATIVE.search(statement):
        opposite, changes = _NEGATED_AUXILIARY.subn(r"\1", statement)
    else:
        opposite, changes = _AUXILIARY.subn(r"\1 not", statement)
    return opposite if changes == 1 else None


def judgements() -> list[Judgement]:
    return [
        Judgement(
            texts.text_of(row["id"]),
            row.get("target") or texts.text_of(row["target_id"]),
            row["label"],
            row["kind"],
        )
        for row in texts.read_rows(DATA / "judged.jsonl.xz")
    ]


def replies() -> list[tuple[str, str]]:
    """Return real replies, each with the post that it answers. They have no labels."""
    rows = texts.read_rows(DATA / "replies.jsonl.xz")
    return [(texts.text_of(reply), texts.text_of(post)) for reply, post in rows]


def surveys() -> list[dict[str, Any]]:
    """Return each survey's `codes`, and its `answers` with the codes that they bear on."""
    return texts.read_rows(DATA / "surveys.jsonl.xz")


def coded() -> list[Coded]:
    """Return each codebook with its sentences. Other people's are stored by id and offsets."""

    def words(row: dict[str, Any]) -> str:
        return row.get("text") or texts.text_of(row["id"])[row["start"] : row["end"]]

    return [
        Coded(
            own["codes"],
            [" ".join(words(row).split()) for row in own["passages"]],
            *(
                numpy.array([numpy.isin(range(len(own["codes"])), r[key]) for r in own["passages"]])
                for key in ("makes", "attacks")
            ),
        )
        for own in texts.read_rows(DATA / "coded.jsonl.xz")
    ]


def remarks() -> dict[str, list[str]]:
    """Return, for each side, remarks that take it after any statement."""
    return srsly.read_yaml(DATA / "remarks.yml")


def sides(*paths: Path) -> Iterator[list[Side]]:
    """Yield, for each comment, its side on each statement of its topic. The last is a denial."""
    for path in paths or sorted(DATA.glob("stances/*.yml")):
        for topic in srsly.yaml_loads(path.read_text(encoding="utf-8")):
            for label, opposite in _OPPOSITE.items():
                labels = dict.fromkeys(topic["says"], label)
                labels |= dict.fromkeys(topic["denies"], opposite)
                yield from ([Side(text, *each) for each in labels.items()] for text in topic[label])


def wordings() -> list[dict[str, list[str]]]:
    """Return, for each subject, each point with our other wordings of it."""
    paths = sorted(DATA.glob("wordings/*.txt"))
    return [{line[0]: line[1:] for line in lines} for path in paths for _, lines in _blocks(path)]


def polis_points() -> list[dict[str, list[str]]]:
    """Return, for each labelled conversation, each point with the statements that make it."""
    conversations = []
    for name, lines in _blocks(DATA / "polis.txt"):
        points = defaultdict(list)
        for point, ids in lines:
            points[point] += [texts.text_of(f"polis:{name}/{id_}") for id_ in ids.split()]
        conversations.append(dict(points))
    return conversations


def _blocks(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    _, *blocks = path.read_text("utf-8").split("\n## ")
    for block in blocks:
        name, *lines = filter(None, block.splitlines())
        yield name, [line.split(" | ") for line in lines]
