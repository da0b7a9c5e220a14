"""The table of results, a row for each proposition, as CSV, TSV or XLSX."""

import csv
import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from spacy_argmine._markup import defused
from spacy_argmine.formats._document import NOTE
from spacy_argmine.formats._source import Target
from spacy_argmine.formats.prose import TURNS
from spacy_argmine.formats.tables._table import Table
from spacy_argmine.graph import Claim, Graph

Cell = str | int | float | None

# Each column, and its width in a workbook.
_WIDTHS = {
    "document_id": 16,
    "proposition_id": 15,
    "text": 60,
    "type": 15,
    "start": 8,
    "end": 8,
    "score": 8,
    "claim_score": 13,
    "supports": 45,
    "attacks": 45,
    "reasons": 45,
    "objections": 45,
    "other_links": 25,
    "note": 35,
}
COLUMNS = tuple(_WIDTHS)

_LINK_COLUMNS = {"support": ("supports", "reasons"), "attack": ("attacks", "objections")}
_XLSX_MAX_ROWS = 1_048_576
_XLSX_MAX_CELL = 32_767


def is_result(table: Table) -> bool:
    return tuple(table.columns[: len(COLUMNS)]) == COLUMNS


def result_rows(graphs: Iterable[Graph]) -> Iterator[list[Cell]]:
    """The header, then at least one row for each document. Each key of `meta` is a column."""
    carried: dict[str, None] = {}
    # The header is known only after the last graph, so the rows wait on disk.
    with TemporaryFile("w+", encoding="utf-8") as waiting:
        for graph in graphs:
            meta = _carried(graph)
            rows = sorted([*_proposition_rows(graph), *_claim_rows(graph)], key=_position)
            for row in rows or [{"text": graph.text, "note": _why_empty(graph)}]:
                cells = [graph.id, *map(row.get, COLUMNS[1:])]
                extra = {"speaker": row["speaker"], **meta} if row.get("speaker") else meta
                carried |= dict.fromkeys(extra)
                waiting.write(json.dumps([cells, extra]) + "\n")
        yield [*COLUMNS, *(f"{name} (input)" if name in COLUMNS else name for name in carried)]
        waiting.seek(0)
        for cells, meta in map(json.loads, waiting):
            yield [*cells, *map(meta.get, carried)]


def _carried(graph: Graph) -> dict[str, Cell]:
    """The document's `meta`, less what other columns show."""
    shown = {NOTE: not graph.layers, TURNS: isinstance(graph.meta.get(TURNS), list)}
    return {key: _as_cell(value) for key, value in graph.meta.items() if not shown.get(key)}


def _position(row: dict[str, Any]) -> float:
    return row.get("start", float("inf"))


def _as_cell(value: object) -> Cell:
    return value if value is None or isinstance(value, str) else json.dumps(value)


def _why_empty(graph: Graph) -> str:
    if not graph.layers:
        return str(graph.meta.get(NOTE, "not analysed"))
    return "no claim or proposition was found"


def _proposition_rows(graph: Graph) -> Iterator[dict[str, Any]]:
    texts = {p.id: graph.text_of(p) for p in graph.propositions}
    links: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def mention(id_: str, score: float | None) -> str:
        certainty = "" if score is None else f" ({score:.2f})"
        return f"{id_}{certainty}: {' '.join(texts[id_].split())}"

    for source, label, target, score in graph.pairs:
        if label in _LINK_COLUMNS:
            outgoing, incoming = _LINK_COLUMNS[label]
            links[source][outgoing].append(mention(target, score))
            links[target][incoming].append(mention(source, score))
        else:
            links[source]["other_links"].append(f"{label} to {mention(target, score)}")
            links[target]["other_links"].append(f"{label} from {mention(source, score)}")
    for proposition in graph.propositions:
        row: dict[str, Any] = {name: "\n".join(x) for name, x in links[proposition.id].items()}
        row |= {"proposition_id": proposition.id, "text": texts[proposition.id]}
        row |= {"type": proposition.label, "score": proposition.score}
        row["speaker"] = proposition.speaker
        if proposition.fragments:
            start, end = proposition.fragments[0][0], proposition.fragments[-1][1]
            scores = (c.score for c in _claims_over(graph, start, end) if c.score is not None)
            row |= {"start": start, "end": end, "claim_score": max(scores, default=None)}
        yield row


def _claims_over(graph: Graph, start: int, end: int) -> Sequence[Claim]:
    first = bisect_right(graph.claims, start, key=lambda claim: claim.end)
    return graph.claims[first : bisect_left(graph.claims, end, key=lambda claim: claim.start)]


def _claim_rows(graph: Graph) -> Iterator[dict[str, Any]]:
    """Sentences that make a claim, and in which no proposition was found."""
    fragments = sorted(fragment for p in graph.propositions for fragment in p.fragments)
    reach = [0, *accumulate((end for _, end in fragments), max)]
    for start, end, is_claim, score in graph.claims:
        if is_claim and reach[bisect_left(fragments, (end, 0))] <= start:
            row = {"text": graph.text[start:end], "type": "claim_sentence"}
            yield {**row, "start": start, "end": end, "claim_score": score}


def write_delimited(rows: Iterable[Sequence[Cell]], target: Target, delimiter: str) -> None:
    # Excel takes a file without a byte order mark for cp1252.
    with target.path.open("w", encoding="utf-8-sig", newline="") as file:
        # All text is quoted, so that another program's delimiter starts no cell inside it.
        writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([defused(cell) for cell in row] for row in rows)


@contextmanager
def open_workbook(path: Path) -> Iterator[Any]:
    """Yield an XlsxWriter workbook, whose rows must be written in order."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    options = {"constant_memory": True, "tmpdir": str(path.parent), "use_zip64": True}
    try:
        with Workbook(path, options) as book:
            # A fixed date makes the same results the same file.
            book.set_properties({"created": datetime(2000, 1, 1)})
            yield book
    except FileCreateError as error:
        # It wraps the error of a full disk.
        raise error.args[0] from None


def write_xlsx(rows: Iterable[Sequence[Cell]], target: Target) -> None:
    rows = iter(rows)
    header = next(rows)
    with open_workbook(target.path) as book:
        style = book.add_format({"text_wrap": True, "valign": "top"})
        sheet, number = _add_sheet(book, header), 0
        for row in rows:
            if (number := number + 1) == _XLSX_MAX_ROWS:
                sheet, number = _add_sheet(book, header), 1
            for column, cell in enumerate(row):
                if isinstance(cell, str) and (cut := cut_to_fit(cell)) != cell:
                    kind = f"the end of a cell of more than {_XLSX_MAX_CELL:,} characters"
                    target.lost(kind, Graph("", id=str(row[0])))
                    cell = cut
                write_cell(sheet, number, column, cell, style)
            sheet.autofilter(0, 0, number, len(header) - 1)


def cut_to_fit(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * _XLSX_MAX_CELL:
        return text
    return units[: 2 * _XLSX_MAX_CELL - 2].decode("utf-16-le", "ignore") + "…"


def _add_sheet(book: Any, header: Sequence[Cell]) -> Any:
    number = len(book.worksheets()) + 1
    sheet = book.add_worksheet("propositions" if number == 1 else f"propositions {number}")
    sheet.freeze_panes(1, 0)
    bold = book.add_format({"bold": True})
    for column, name in enumerate(header):
        sheet.set_column(column, column, _WIDTHS.get(str(name), 20))
        write_cell(sheet, 0, column, name, bold)
    return sheet


def write_cell(sheet: Any, row: int, column: int, cell: Cell, style: Any) -> None:
    if not isinstance(cell, str):
        if cell is not None:
            sheet.write_number(row, column, cell, style)
    elif cell.startswith("<r>") and cell.endswith("</r>"):
        # XlsxWriter would take this for its own XML, and write it unescaped. It wants three parts.
        sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:], style)
    elif cell:
        sheet.write_string(row, column, cell, style)
