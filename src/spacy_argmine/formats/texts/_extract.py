"""Taking the raw content out of a workbook or a PDF, in a process of its own.

Their libraries are native code, which a damaged or hostile file can crash or make use up all
memory. `_isolated.py` runs this file as a script, so it imports nothing of ours. It prints JSON
lines: the content, or an object with a `problem` and a `remedy`.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

MAX_MEGABYTES = 900
MAX_SHEET_ROWS = 1_048_576
MAX_COLUMNS = 5_000
MAX_PAGES = 5_000
# Past the limit of a document, so that the caller still sees a text as too long.
_ENOUGH_CHARACTERS = 1_500_000
# PDFium ends a line with this in the place of its hyphen.
_HYPHENS = (0x02, 0xFFFE)


class _Refusal(Exception):
    """Its arguments are the problem, the remedy, and whether an option would settle it."""


def workbook(path: str, sheet_name: str | None = None) -> Iterator[Any]:
    """The number and the cells of each row of one sheet."""
    from python_calamine import CalamineWorkbook

    with Path(path).open("rb") as file:
        sheet = _choose_sheet(CalamineWorkbook.from_filelike(file), sheet_name)
    (top, left), (bottom, right) = sheet.start or (0, 0), sheet.end or (0, 0)
    if bottom >= MAX_SHEET_ROWS or right >= MAX_COLUMNS:
        raise _Refusal(
            f"its cells reach row {bottom + 1:,} and column {right + 1:,}, past the limit of "
            f"{MAX_SHEET_ROWS:,} rows and {MAX_COLUMNS:,} columns",
            "Clear the cells far below or to the right of the table.",
        )
    for number, values in islice(enumerate(sheet.iter_rows(), 1), top, None):
        while values and values[-1] == "":
            values.pop()
        yield number, [""] * left + [_as_text(value) for value in values]


def _choose_sheet(book: Any, name: str | None) -> Any:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    titles = [sheet.name for sheet in sheets]
    if name is None:
        visible = (sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible)
        filled = [title for title in visible if book.get_sheet_by_name(title).start]
        problem, titles = "several sheets hold data", filled or titles[:1]
        chosen = titles
    else:
        problem = f"there is no sheet {name!r}"
        chosen = [title for title in titles if title.casefold() == name.casefold()]
    if len(chosen) != 1:
        raise _Refusal(problem, f"Choose one of {', '.join(map(repr, titles))} with --sheet.", True)
    return book.get_sheet_by_name(chosen[0])


def _as_text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return str(int(value))
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value)[:_ENOUGH_CHARACTERS]


def pdf(path: str) -> Iterator[Any]:
    """For each page its lower and upper edge, whether it has a picture, and its lines."""
    import pypdfium2
    from pypdfium2 import raw

    document, characters = pypdfium2.PdfDocument(path), 0
    if len(document) > MAX_PAGES:
        raise _Refusal(f"it has more than the limit of {MAX_PAGES:,} pages", "Split it.")
    for page in document:
        lines = list(_lines(page.get_textpage()))
        _, bottom, _, top = page.get_bbox()
        pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]) if len(lines) < 3 else ()
        yield bottom, top, any(True for _ in pictures), lines
        page.close()
        if (characters := characters + sum(len(line[0]) for line in lines)) > _ENOUGH_CHARACTERS:
            return


def _lines(page: Any) -> Iterator[tuple[str, float, float, float, float]]:
    """Each line's text, left and right end, foot and height."""
    from pypdfium2 import raw

    count, start = min(page.count_chars(), _ENOUGH_CHARACTERS), 0
    codes = [raw.FPDFText_GetUnicode(page.raw, index) for index in range(count)] + [0x0A]
    for end in (index for index, code in enumerate(codes, 1) if code in (0x0A, *_HYPHENS)):
        text = "".join("-" if code in _HYPHENS else chr(code) for code in codes[start:end])
        if inked := [index for index, char in enumerate(text, start) if not char.isspace()]:
            ends = (inked[0], inked[len(inked) // 2], inked[-1])
            first, middle, last = (page.get_charbox(index, loose=True) for index in ends)
            # A character outside the first plane comes as two halves.
            whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield " ".join(whole.split()), first[0], last[2], middle[1], middle[3] - middle[1]
        start = end


def _main(kind: str, *arguments: str) -> None:
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEGABYTES << 20,) * 2)
    try:
        for item in {"workbook": workbook, "pdf": pdf}[kind](*arguments):
            sys.stdout.write(json.dumps(item) + "\n")
    except _Refusal as error:
        refusal = dict(zip(("problem", "remedy", "is_choice"), error.args, strict=False))
        sys.stdout.write(json.dumps(refusal) + "\n")


if __name__ == "__main__":
    _main(*sys.argv[1:])
