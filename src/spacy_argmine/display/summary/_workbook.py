"""A summary as a workbook: its themes and points, its documents, and the matches between them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy_argmine.display.summary._findings import MEANING, NONE_RECURS, Data, Finding, Findings
from spacy_argmine.formats import Cell, Report, Rough, RoughShare, Share, write_workbook

Rows = Iterator[Sequence[Cell]]

_SHOWN = 3
_COUNT = ("Documents", "Share", "Checked", "95% from", "95% to")
_WORDS = ("Key point", "Key points", "Main reasons", "Main objections", "Text", "Quote")
_DEFINITION = ("Other wordings", "Counted as", "Description")
_WIDTHS = {"Rank": 7, "Theme": 30, "Notes": 110, **dict.fromkeys(_WORDS + _DEFINITION, 52)}


def write_summary_workbook(
    data: Data, path: Path, report: Report | None = None, name: str | None = None
) -> None:
    """Write the sheets that have something to show. `Key points` can be read as a codebook.

    `report` is told of each cell that goes on in another sheet, under the file's `name`.
    """
    summary = Findings(data)
    sheets = {
        "Key points": _points(summary),
        "Themes": _themes(summary),
        "Documents": _documents(summary),
        "Matches": _matches(summary, "quotes"),
        "Opponents": _matches(summary, "opponents"),
        "Reasons": _reasons(summary),
        **({"Groups": _groups(summary)} if summary["groups"] else {}),
        **({"Campaigns": _campaigns(summary)} if summary["campaigns"] else {}),
        "Notes": _notes(summary),
    }
    write_workbook(sheets, path, _WIDTHS, report, name)


def _count(item: Finding) -> list[Cell]:
    if not item.check:
        return [Rough(item.value), RoughShare(item.share), item.status, None, None]
    return [item.value, Share(item.share), item.status, item.check["low"], item.check["high"]]


def _group_headings(summary: Findings) -> list[str]:
    groups = summary["groups"].items()
    return [f"Share: {column} = {group['value']}" for column, own in groups for group in own]


def _group_shares(item: Finding, summary: Findings) -> list[Cell]:
    return [RoughShare(s["share"]) for column in summary["groups"] for s in item["by"][column]]


def _points(summary: Findings) -> Rows:
    def main(statements: list[Data]) -> str:
        lines = (f"{s['text']} (about {s['count']:,})" for s in statements[:_SHOWN])
        return "\n".join(lines) or NONE_RECURS

    yield [
        *("Rank", "Key point", *_COUNT, "Opposed", "Theme", "Side", "From campaigns"),
        *("Main reasons", "Main objections", *_DEFINITION, *_group_headings(summary)),
    ]
    for rank, point in enumerate(summary.points, 1):
        wordings = "\n".join(point["wordings"])
        yield [
            *(rank, point["text"], *_count(point), Rough(point["opposed"]), point["theme"]),
            *(point["side"], Rough(point["copies"]) if point["copies"] else 0),
            *(main(point.recurring("reasons")), main(point.recurring("objections"))),
            *((None, wordings) if point["renamed"] else (wordings, None)),
            *(point["description"], *_group_shares(point, summary)),
        ]


def _themes(summary: Findings) -> Rows:
    yield ["Rank", "Theme", *_COUNT, "Key points", "Description", *_group_headings(summary)]
    for rank, theme in enumerate(summary.themes, 1):
        points, shares = "\n".join(p["text"] for p in theme.points), _group_shares(theme, summary)
        yield [rank, theme["text"], *_count(theme), points, theme["description"], *shares]


def _documents(summary: Findings) -> Rows:
    made = defaultdict(list)
    for point in summary.points:
        for id_ in point["documents"]:
            made[id_].append(point["text"])
    piles = {id_: pile for pile in ("unmatched", "filler") for id_ in summary[pile]}
    numbered = enumerate(summary["campaigns"], 1)
    campaigns = {id_: number for number, campaign in numbered for id_ in campaign["documents"]}
    own = ["Document", "Text", "Status", "Key points", "Campaign", "Note"]
    columns = list(dict.fromkeys(name for d in summary["documents"] for name in d["columns"]))
    yield [*own, *(f"{name} (input)" if name in own else name for name in columns)]
    for id_, document in summary.documents.items():
        values = map(_as_text, map(document["columns"].get, columns))
        pile, points = piles.get(id_, "matched"), "\n".join(made[id_])
        yield [id_, document["text"], pile, points, campaigns.get(id_), document["note"], *values]


def _matches(summary: Findings, key: str) -> Rows:
    """A row for each document under each point, as a pivot table wants them."""
    columns = summary["groups"]
    yield ["Rank", "Key point", "Document", "Quote", "Score", "Confirmed", "Theme", *columns]
    for rank, point in enumerate(summary.points, 1):
        confirmed = point.confirmed() if key == "quotes" else set()
        for quote in point[key]:
            document = summary.documents[quote["document"]]
            yield [
                *(rank, point["text"], document["id"], summary.words(quote), quote["score"]),
                *("yes" if document["id"] in confirmed else None, point["theme"]),
                *(_as_text(document["groups"].get(column)) for column in columns),
            ]


def _reasons(summary: Findings) -> Rows:
    yield ["Rank", "Key point", "Kind", "Text", "Documents", "Ids"]
    for rank, point in enumerate(summary.points, 1):
        for kind in ("reason", "objection"):
            for s in point[f"{kind}s"]:
                ids = ", ".join(s["documents"])
                yield [rank, point["text"], kind, s["text"], Rough(s["count"]), ids]
        for quote in point["remarks"]:
            yield [rank, point["text"], "remark", summary.words(quote), 1, quote["document"]]


def _groups(summary: Findings) -> Rows:
    yield ["Rank", "Key point", "Column", "Group", "Documents", "Answers", "Share", "Differs"]
    for rank, point in enumerate(summary.points, 1):
        for column, shares in point["by"].items():
            for group, s in zip(summary["groups"][column], shares, strict=True):
                figures = Rough(s["count"]), group["answers"], RoughShare(s["share"])
                yield [rank, point["text"], column, s["value"], *figures, s["differs"]]


def _campaigns(summary: Findings) -> Rows:
    yield ["Campaign", "Text", "Documents"]
    for number, campaign in enumerate(summary["campaigns"], 1):
        yield [number, campaign["text"], campaign["count"]]


def _notes(summary: Findings) -> Rows:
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
