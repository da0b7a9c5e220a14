"""A summary as plain data, and as the JSON that holds it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import blake2b
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import TypeAdapter, ValidationError

from spacy_argmine.display import summary_tree
from spacy_argmine.errors import InputError
from spacy_argmine.formats import open_text, parse_json
from spacy_argmine.keypoints._files import save

VERSION = 2
# A theme of this name comes last, however many it counts.
OTHER_POINTS = "Other points"

Side = Literal["for", "against", "neither"]
# The start and end of a premise, its label, and the start and end of what it bears on.
Link = tuple[int, int, Literal["support", "attack"], int, int]


def id_for(*names: str) -> str:
    """Return the id of a new point or theme. It stays when they are edited."""
    return blake2b("\n".join(names).encode(errors="replace"), digest_size=5).hexdigest()


@dataclass(frozen=True)
class Quote:
    """Characters of a document, and how surely they match the statement above them."""

    document: str
    start: int
    end: int
    score: float


@dataclass(frozen=True)
class Statement:
    """Something that `count` documents say, with a quote from each, the surest first."""

    text: str
    count: int = 0
    documents: list[str] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)


@dataclass(frozen=True)
class Share:
    """How many of a group's answers make a point. `differs` is set where chance is unlikely."""

    value: str
    count: int
    share: float
    differs: Literal["higher", "lower"] | None = None


@dataclass(frozen=True)
class Verdict:
    """A person's word on whether a document makes a point. `drawn` means as part of a sample."""

    document: str
    makes: bool
    drawn: bool = False


@dataclass(frozen=True)
class Check:
    """A count as corrected by `checked` drawn verdicts, with its 95% interval."""

    checked: int
    estimate: int
    low: int
    high: int


@dataclass(frozen=True, kw_only=True)
class KeyPoint(Statement):
    """A point, with those who make it, their reasons, and those who oppose it.

    The fields up to `verdicts` define it, and counting fills in the rest. `share` is of the
    answers, which are the documents that are not filler. `remarks` are reasons that only one gave.
    `copies` of its documents belong to campaigns. `by` is keyed by column. `scores` has the
    model's score for each document that came near: from 0.5, it is a match.
    """

    id: str
    wordings: list[str] = field(default_factory=list)
    renamed: bool = False
    description: str = ""
    verdicts: list[Verdict] = field(default_factory=list)
    check: Check | None = None
    share: float = 0.0
    side: Side | None = None
    copies: int = 0
    reasons: list[Statement] = field(default_factory=list)
    remarks: list[Quote] = field(default_factory=list)
    opposed: int = 0
    opponents: list[Quote] = field(default_factory=list)
    objections: list[Statement] = field(default_factory=list)
    by: dict[str, list[Share]] = field(default_factory=dict)
    scores: dict[str, float] = field(default_factory=dict)

    @property
    def counted(self) -> list[str]:
        """What comments are matched with: the `wordings`, and the `text` unless it is a name."""
        return self.wordings if self.renamed else [self.text, *self.wordings]

    @property
    def statements(self) -> tuple[str, ...]:
        """What the models read: each of `counted`, and the first again with its description."""
        first, *others = self.counted
        opening = " ".join(re.split(r"(?<=\w\w)[.;]\s|\n", self.description)[0].split()[:30])
        return (first, *others, f"{first}: {opening}") if opening else (first, *others)

    def worded(self, name: str, counted: Sequence[str] | None = None) -> Self:
        """Return the point under this name. It counts what it did, unless `counted` is given."""
        counted = list(dict.fromkeys(self.counted if counted is None else counted))
        others = [wording for wording in counted if wording != name]
        return replace(self, text=name, wordings=others, renamed=others == counted)


@dataclass(frozen=True, kw_only=True)
class Theme:
    """Points on one subject. It counts each document that makes any of them, once.

    A point that is under no heading is a theme by itself, with the point's own id and text.
    """

    id: str
    text: str
    key_points: list[KeyPoint]
    description: str = ""
    count: int = 0
    documents: list[str] = field(default_factory=list)
    check: Check | None = None
    share: float = 0.0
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
    """A text with the `columns` that were asked for. A `note` says why it was not read.

    In `groups`, a question that allows several answers has a list. `links` and `propositions`
    are those of its graph, if the input had one.
    """

    id: str
    text: str
    columns: Mapping[str, Any] = field(default_factory=dict)
    groups: Mapping[str, str | list[str]] = field(default_factory=dict)
    note: str | None = None
    links: list[Link] | None = None
    propositions: list[tuple[int, int]] | None = None


@dataclass(frozen=True)
class Settings:
    """What a recount needs to count as the first run did. None is a ready model."""

    detail: float = 0
    pipeline: str | None = None
    matcher: str | None = None
    multilingual: bool = False


@dataclass(frozen=True, repr=False)
class Summary:
    """Themes and key points, largest first. A document makes some, or is unmatched, or filler.

    `question` heads the column of texts, and `edited` is set by a review. `print(summary)` shows
    the tree.
    """

    topic: str | None
    key_points: list[KeyPoint]
    unmatched: list[str]
    filler: list[str]
    campaigns: list[Campaign]
    groups: dict[str, list[Group]]
    documents: list[Document]
    themes: list[Theme] = field(default_factory=list)
    settings: Settings = Settings()
    question: str | None = None
    edited: bool = False

    @property
    def answers(self) -> int:
        """The number of documents that are not filler."""
        return len(self.documents) - len(self.filler)

    @property
    def matched(self) -> int:
        """The number of documents that make a key point."""
        return self.answers - len(self.unmatched)

    def to_dict(self) -> dict[str, Any]:
        """Return what the JSON file holds. There, a theme names its points by their ids."""
        bare = [replace(theme, key_points=[]) for theme in self.themes]
        data = _adapter().dump_python(replace(self, themes=bare), mode="json")
        for entry, theme in zip(data["themes"], self.themes, strict=True):
            entry["key_points"] = [point.id for point in theme.key_points]
        return {"version": VERSION, **data}

    @classmethod
    def from_dict(cls, data: Any, source: str | PathLike[str] = "the summary") -> "Summary":
        """Return the summary that `to_dict` of this release, or of an earlier one, gave."""
        remedy = "Give a .json file that `argmine summarize` wrote."
        try:
            if data["version"] > VERSION:
                raise InputError(source, "a later version saved this", "Upgrade spacy-argmine.")
            data = _from_version_1(data) if data["version"] == 1 else data
            bare = [{**theme, "key_points": []} for theme in data["themes"]]
            summary = _adapter().validate_python({**data, "themes": bare})
            points = {point.id: point for point in summary.key_points}
            themes = [
                replace(theme, key_points=[points[id_] for id_ in entry["key_points"]])
                for theme, entry in zip(summary.themes, data["themes"], strict=True)
            ]
        except ValidationError as error:
            fault = error.errors()[0]
            problem = f"at {'.'.join(map(str, fault['loc']))}: {fault['msg']}"
            raise InputError(source, problem, remedy) from error
        except (KeyError, TypeError) as error:
            raise InputError(source, "this is no summary", remedy) from error
        return replace(summary, themes=themes)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Summary":
        """Return the summary that was saved as .json."""
        with open_text(Path(path), str(path)) as file:
            return cls.from_dict(parse_json(file.read(), Path(path)), path)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a page (.html), a workbook (.xlsx), a report (.docx), .json, or points (.txt)."""
        save(self.to_dict(), Path(path))

    def __str__(self) -> str:
        return summary_tree(self.to_dict())

    def __repr__(self) -> str:
        return f"<Summary: {len(self.key_points)} key points in {len(self.documents)} documents>"


def theme_of(point: KeyPoint) -> Theme:
    """Return the theme of a point that is under no heading."""
    same = ("id", "text", "count", "documents", "check", "share", "by")
    return Theme(key_points=[point], **{name: getattr(point, name) for name in same})


@cache
def _adapter() -> TypeAdapter[Summary]:
    return TypeAdapter(Summary)


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """It had no ids and no themes."""
    points = [{**point, "id": id_for(point["text"])} for point in data["key_points"]]
    themes = [{**point, "key_points": [point["id"]]} for point in points]
    return {**data, "key_points": points, "themes": themes}
