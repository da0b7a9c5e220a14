"""A summary as a workbook: its points, its documents, and the matches between them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy_argmine.formats import Cell, cut_to_fit, open_workbook, write_cell
from spacy_argmine.keypoints._points_file import POINT_COLUMN, POINTS_SHEET, WORDINGS_COLUMN
from spacy_argmine.keypoints._summary import Statement, Summary

Rows = Iterator[Sequence[Cell]]

_SHOWN = 3
_WIDE = {
    POINT_COLUMN,
    WORDINGS_COLUMN,
    "Key points",
    "Main reasons",
    "Main objections",
    "Text",
    "Quote",
}


def write_workbook(summary: Summary, path: Path) -> None:
    """Write the sheets that have something to show. No cell becomes a formula."""
    sheets = {POINTS_SHEET: _points, "Documents": _documents, "Matches": _matches}
    sheets |= {"Reasons": _reasons} | ({"Groups": _groups} if summary.groups else {})
    sheets |= {"Campaigns": _campaigns} if summary.campaigns else {}
    with open_workbook(path) as book:
        for name, rows in sheets.items():
            _fill(book, book.add_worksheet(name), rows(summary))


def _fill(book: Any, sheet: Any, rows: Rows) -> None:
    header = next(rows)
    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E8F0FC", "text_wrap": True})
    plain = book.add_format({"valign": "top", "text_wrap": True})
    percent = book.add_format({"valign": "top", "num_format": "0.0%"})
    for column, name in enumerate(header):
        sheet.set_column(column, column, 52 if name in _WIDE else 13)
        write_cell(sheet, 0, column, name, heading)
    number = 0
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row):
            style = percent if str(header[column]).startswith("Share") else plain
            fitting = cut_to_fit(cell) if isinstance(cell, str) else cell
            write_cell(sheet, number, column, fitting, style)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, number, len(header) - 1)


def _points(summary: Summary) -> Rows:
    def main(statements: Sequence[Statement]) -> str:
        return "\n".join(
            f"{statement.text} ({statement.count})" for statement in statements[:_SHOWN]
        )

    groups = [f"Share: {c} = {group.value}" for c, own in summary.groups.items() for group in own]
    yield [
        *("Rank", POINT_COLUMN, "Documents", "Share", "Side", "From campaigns"),
        *("Main reasons", "Main objections", WORDINGS_COLUMN, *groups),
    ]
    for rank, point in enumerate(summary.key_points, 1):
        yield [
            *(rank, point.text, point.count, point.share, point.side, point.copies),
            *(main(point.reasons), main(point.objections), "\n".join(point.wordings)),
            *(share.share for shares in point.by.values() for share in shares),
        ]


def _documents(summary: Summary) -> Rows:
    made = defaultdict(list)
    for point in summary.key_points:
        for id_ in point.documents:
            made[id_].append(point.text)
    piles = dict.fromkeys(summary.unmatched, "unmatched") | dict.fromkeys(summary.filler, "filler")
    campaigns = {
        i: n for n, campaign in enumerate(summary.campaigns, 1) for i in campaign.documents
    }
    own = ["Document", "Text", "Status", "Key points", "Campaign", "Note"]
    columns = list(dict.fromkeys(name for d in summary.documents for name in d.columns))
    yield [*own, *(f"{name} (input)" if name in own else name for name in columns)]
    for document in summary.documents:
        id_, values = document.id, map(document.columns.get, columns)
        yield [
            *(id_, document.text, piles.get(id_, "matched"), "\n".join(made[id_])),
            *(campaigns.get(id_), document.note),
            *(x if x is None or isinstance(x, str) else json.dumps(x) for x in values),
        ]


def _matches(summary: Summary) -> Rows:
    """A row for each document under each point, as a pivot table wants them."""
    documents = {document.id: document for document in summary.documents}
    yield ["Rank", POINT_COLUMN, "Document", "Quote", "Score", *summary.groups]
    for rank, point in enumerate(summary.key_points, 1):
        for quote in point.quotes:
            document = documents[quote.document]
            words = document.text[quote.start : quote.end]
            yield [rank, point.text, document.id, words, quote.score, *document.groups.values()]


def _reasons(summary: Summary) -> Rows:
    yield ["Rank", POINT_COLUMN, "Kind", "Text", "Documents", "Ids"]
    for rank, point in enumerate(summary.key_points, 1):
        for kind, statements in {"reason": point.reasons, "objection": point.objections}.items():
            for s in statements:
                yield [rank, point.text, kind, s.text, s.count, ", ".join(s.documents)]


def _groups(summary: Summary) -> Rows:
    yield ["Rank", POINT_COLUMN, "Column", "Group", "Documents", "Answers", "Share", "Differs"]
    for rank, point in enumerate(summary.key_points, 1):
        for column, shares in point.by.items():
            for group, s in zip(summary.groups[column], shares, strict=True):
                yield [
                    rank,
                    point.text,
                    column,
                    s.value,
                    s.count,
                    group.answers,
                    s.share,
                    s.differs,
                ]


def _campaigns(summary: Summary) -> Rows:
    yield ["Campaign", "Text", "Documents"]
    for number, campaign in enumerate(summary.campaigns, 1):
        yield [number, campaign.text, campaign.count]
