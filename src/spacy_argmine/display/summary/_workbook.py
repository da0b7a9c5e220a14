"""A summary as a workbook: its themes and points, its documents, and the matches between them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy_argmine.display.summary._counts import (
    MEANING,
    NONE_RECURS,
    Count,
    Data,
    recurring,
    stands_alone,
    themes_of,
)
from spacy_argmine.formats import Cell, Report, Rough, RoughShare, Share, write_workbook

Rows = Iterator[Sequence[Cell]]

_SHOWN = 3
_COUNT = ("Documents", "Share", "Checked", "95% from", "95% to")
_WORDS = ("Key point", "Key points", "Main reasons", "Main objections", "Text", "Quote")
_DEFINITION = ("Other wordings", "Counted as", "Description")
_WIDTHS = {"Rank": 7, "Theme": 30, "Notes": 110, **dict.fromkeys(_WORDS + _DEFINITION, 52)}


def write_summary_workbook(
    summary: Data, path: Path, report: Report | None = None, name: str | None = None
) -> None:
    """Write the sheets that have something to show. `Key points` can be read as a codebook.

    `report` is told of each cell that goes on in another sheet, under the file's `name`.
    """
    sheets = {"Key points": _points, "Themes": _themes, "Documents": _documents}
    sheets |= {"Matches": _matches, "Opponents": _opponents, "Reasons": _reasons}
    sheets |= {"Groups": _groups} if summary["groups"] else {}
    sheets |= {"Campaigns": _campaigns} if summary["campaigns"] else {}
    filled = {title: rows(summary) for title, rows in (sheets | {"Notes": _notes}).items()}
    write_workbook(filled, path, _WIDTHS, report, name)


def _ranked(summary: Data) -> Iterator[tuple[int, Data, str | None]]:
    """Yield each point with its rank, and with its theme if it is under one."""
    listed = [(point, theme) for theme, points in themes_of(summary) for point in points]
    listed.sort(key=lambda pair: -Count.of(pair[0], summary).value)
    for rank, (point, theme) in enumerate(listed, 1):
        yield rank, point, None if stands_alone(theme) else theme["text"]


def _count(item: Data, summary: Data) -> list[Cell]:
    count = Count.of(item, summary)
    if not count.check:
        return [Rough(count.value), RoughShare(count.share), count.status, None, None]
    return [count.value, Share(count.share), count.status, count.check["low"], count.check["high"]]


def _group_headings(summary: Data) -> list[str]:
    groups = summary["groups"].items()
    return [f"Share: {column} = {group['value']}" for column, own in groups for group in own]


def _group_shares(item: Data, summary: Data) -> list[Cell]:
    return [RoughShare(s["share"]) for column in summary["groups"] for s in item["by"][column]]


def _points(summary: Data) -> Rows:
    def main(statements: list[Data]) -> str:
        lines = (f"{s['text']} (about {s['count']:,})" for s in recurring(statements)[:_SHOWN])
        return "\n".join(lines) or NONE_RECURS

    yield [
        *("Rank", "Key point", *_COUNT, "Opposed", "Theme", "Side", "From campaigns"),
        *("Main reasons", "Main objections", *_DEFINITION, *_group_headings(summary)),
    ]
    for rank, point, theme in _ranked(summary):
        wordings = "\n".join(point["wordings"])
        yield [
            *(rank, point["text"], *_count(point, summary), Rough(point["opposed"]), theme),
            *(point["side"], Rough(point["copies"]) if point["copies"] else 0),
            *(main(point["reasons"]), main(point["objections"])),
            *((None, wordings) if point["renamed"] else (wordings, None)),
            *(point["description"], *_group_shares(point, summary)),
        ]


def _themes(summary: Data) -> Rows:
    yield ["Rank", "Theme", *_COUNT, "Key points", "Description", *_group_headings(summary)]
    for rank, (theme, points) in enumerate(themes_of(summary), 1):
        yield [
            *(rank, theme["text"], *_count(theme, summary)),
            *("\n".join(point["text"] for point in points), theme["description"]),
            *_group_shares(theme, summary),
        ]


def _documents(summary: Data) -> Rows:
    made = defaultdict(list)
    for _, point, _ in _ranked(summary):
        for id_ in point["documents"]:
            made[id_].append(point["text"])
    piles = {id_: pile for pile in ("unmatched", "filler") for id_ in summary[pile]}
    numbered = enumerate(summary["campaigns"], 1)
    campaigns = {id_: number for number, campaign in numbered for id_ in campaign["documents"]}
    own = ["Document", "Text", "Status", "Key points", "Campaign", "Note"]
    columns = list(dict.fromkeys(name for d in summary["documents"] for name in d["columns"]))
    yield [*own, *(f"{name} (input)" if name in own else name for name in columns)]
    for document in summary["documents"]:
        id_, values = document["id"], map(document["columns"].get, columns)
        yield [
            *(id_, document["text"], piles.get(id_, "matched"), "\n".join(made[id_])),
            *(campaigns.get(id_), document["note"], *map(_as_text, values)),
        ]


def _matches(summary: Data, key: str = "quotes") -> Rows:
    """A row for each document under each point, as a pivot table wants them."""
    documents = {document["id"]: document for document in summary["documents"]}
    columns = summary["groups"]
    yield ["Rank", "Key point", "Document", "Quote", "Score", "Confirmed", "Theme", *columns]
    for rank, point, theme in _ranked(summary):
        agreed = {v["document"] for v in point["verdicts"] if v["makes"]}
        for quote in point[key]:
            document = documents[quote["document"]]
            words = document["text"][quote["start"] : quote["end"]]
            yield [
                *(rank, point["text"], document["id"], words, quote["score"]),
                *("yes" if key == "quotes" and document["id"] in agreed else None, theme),
                *(_as_text(document["groups"].get(column)) for column in columns),
            ]


def _opponents(summary: Data) -> Rows:
    return _matches(summary, "opponents")


def _reasons(summary: Data) -> Rows:
    yield ["Rank", "Key point", "Kind", "Text", "Documents", "Ids"]
    texts = {document["id"]: document["text"] for document in summary["documents"]}
    for rank, point, _ in _ranked(summary):
        for kind in ("reason", "objection"):
            for s in point[f"{kind}s"]:
                ids = ", ".join(s["documents"])
                yield [rank, point["text"], kind, s["text"], Rough(s["count"]), ids]
        for quote in point["remarks"]:
            words = texts[quote["document"]][quote["start"] : quote["end"]]
            yield [rank, point["text"], "remark", words, 1, quote["document"]]


def _groups(summary: Data) -> Rows:
    yield ["Rank", "Key point", "Column", "Group", "Documents", "Answers", "Share", "Differs"]
    for rank, point, _ in _ranked(summary):
        for column, shares in point["by"].items():
            for group, s in zip(summary["groups"][column], shares, strict=True):
                figures = Rough(s["count"]), group["answers"], RoughShare(s["share"])
                yield [rank, point["text"], column, s["value"], *figures, s["differs"]]


def _campaigns(summary: Data) -> Rows:
    yield ["Campaign", "Text", "Documents"]
    for number, campaign in enumerate(summary["campaigns"], 1):
        yield [number, campaign["text"], campaign["count"]]


def _notes(summary: Data) -> Rows:
    yield ["Notes"]
    yield [MEANING]
    yield ["A checked count is an estimate, so it may differ from the number of rows in Matches."]
    yield ["Shares are of the documents that are not filler. One may make several points."]
    if summary["topic"]:
        yield [f"Each point’s side is toward: {summary['topic']}"]


def _as_text(value: Any) -> str | None:
    if isinstance(value, list):
        return "; ".join(map(str, value))
    return value if value is None or isinstance(value, str) else json.dumps(value)
