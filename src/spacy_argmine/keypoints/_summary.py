"""A summary as plain data."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from os import PathLike
from typing import Any, Literal

VERSION = 1

Side = Literal["for", "against", "neither"]


@dataclass(frozen=True)
class Quote:
    """Characters of a document, and how surely they match the statement above them."""

    document: str
    start: int
    end: int
    score: float


@dataclass(frozen=True)
class Statement:
    """Something that `count` documents say, with a quote from each, the closest first."""

    text: str
    count: int
    documents: list[str]
    quotes: list[Quote]


@dataclass(frozen=True)
class Share:
    """How many of a group's answers make a point. `differs` is set where chance is unlikely."""

    value: str
    count: int
    share: float
    differs: Literal["higher", "lower"] | None = None


@dataclass(frozen=True)
class KeyPoint(Statement):
    """A point, with the reasons and the objections of those who make it.

    `share` is of the answers, which are the documents that are not filler. `wordings` were merged
    into this point, and `copies` of its documents belong to campaigns. `by` is keyed by column.
    """

    share: float
    wordings: list[str]
    side: Side | None
    copies: int
    reasons: list[Statement]
    objections: list[Statement]
    by: dict[str, list[Share]] = field(default_factory=dict)


@dataclass(frozen=True)
class Campaign:
    """Copies of one letter. `text` is the most frequent version."""

    text: str
    count: int
    documents: list[str]


@dataclass(frozen=True)
class Group:
    """One value of a column, and the number of answers that have it."""

    value: str
    answers: int


@dataclass(frozen=True)
class Document:
    """A text with its original `columns` and its `groups`. A `note` says why it was not read."""

    id: str
    text: str
    columns: Mapping[str, Any] = field(default_factory=dict)
    groups: Mapping[str, str] = field(default_factory=dict)
    note: str | None = None


@dataclass(frozen=True, repr=False)
class Summary:
    """Key points, largest first. Each document makes some of them, or is unmatched, or filler.

    `print(summary)` shows the tree.
    """

    topic: str | None
    key_points: list[KeyPoint]
    unmatched: list[str]
    filler: list[str]
    campaigns: list[Campaign]
    groups: dict[str, list[Group]]
    documents: list[Document]

    @property
    def answers(self) -> int:
        """The number of documents that are not filler."""
        return len(self.documents) - len(self.filler)

    @property
    def matched(self) -> int:
        """The number of documents that make a key point."""
        return self.answers - len(self.unmatched)

    def to_dict(self) -> dict[str, Any]:
        """Return what the JSON file holds."""
        return {"version": VERSION, **asdict(self)}

    def save(self, path: str | PathLike[str]) -> None:
        """Write a page (.html), a workbook (.xlsx), JSON (.json) or the points to edit (.txt)."""
        from spacy_argmine.keypoints.output import save

        save(self, path)

    def __str__(self) -> str:
        from spacy_argmine.keypoints.output import to_tree

        return to_tree(self)

    def __repr__(self) -> str:
        return f"<Summary: {len(self.key_points)} key points in {len(self.documents)} documents>"
