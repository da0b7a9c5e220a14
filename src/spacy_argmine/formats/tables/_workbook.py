"""The cells of one sheet of an Excel workbook, as text."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from pathlib import Path
from typing import Any

from spacy_argmine.formats._office import office_file
from spacy_argmine.formats.tables._delimited import Record
from spacy_argmine.formats.tables._table import ChoiceError

_MAX_MEGABYTES = 2000


def read_workbook(path: Path, sheet: str | None) -> Iterator[Record]:
    from openpyxl import load_workbook

    with office_file(path, ".xlsx", _MAX_MEGABYTES), path.open("rb") as file:
        # openpyxl warns of styles and extensions that it drops; only values matter here.
        warnings.filterwarnings("ignore", module="openpyxl")
        with closing(load_workbook(file, read_only=True, data_only=True)) as book:
            for worksheet in book.worksheets:
                # Some programs state too small an extent, which would cut rows off.
                worksheet.reset_dimensions()
            for number, values in enumerate(_choose(book.worksheets, sheet, path).values, 1):
                yield number, [_as_text(value) for value in values]


def _choose(sheets: list[Any], name: str | None, path: Path) -> Any:
    if name is None:
        filled = [s for s in sheets if s.sheet_state == "visible" and any(map(any, s.values))]
        if len(filled) <= 1:
            return (filled or sheets)[0]
        problem, sheets = "several sheets hold data", filled
    else:
        for sheet in sheets:
            if sheet.title.casefold() == name.casefold():
                return sheet
        problem = f"there is no sheet {name!r}"
    titles = ", ".join(repr(sheet.title) for sheet in sheets)
    raise ChoiceError(path, problem, f"Choose one of {titles} with --sheet.")


def _as_text(value: object) -> str:
    from openpyxl.utils.escape import unescape

    match value:
        case None:
            return ""
        case str():
            # Escapes stand for UTF-16 units, so two of them may make one character.
            return unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value)
