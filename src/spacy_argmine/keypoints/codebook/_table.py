"""A codebook as a table, whose columns are known by their names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from os import PathLike

from spacy_argmine.errors import InputError
from spacy_argmine.formats import Notify
from spacy_argmine.keypoints.codebook._outline import Entry, read_outline

# From the narrowest to the broadest: the first that a table has is counted.
_LEVELS = (
    *("keypoint", "point", "statement", "subcode", "subtheme", "subtopic", "subcategory"),
    *("childcode", "level2", "codename", "codelabel", "label", "name", "code", "text"),
    *("topic", "category", "theme", "maintheme", "parent", "parentcode", "level1", "codegroup"),
)
_HEADINGS = ("code", *_LEVELS[_LEVELS.index("topic") :])
_DESCRIPTIONS = ("description", "definition", "codedescription", "codedefinition", "meaning")
# Such as 7, T1, 2.3a or ENV-04.
_SERIAL = re.compile(r"[A-Za-z]{0,5}[-_ .]?\d[\d.]*[a-z]?|")


def read_table(grid: Sequence[Sequence[str]], path: PathLike[str], notify: Notify) -> list[Entry]:
    """Return the codes in a table's rows of cells."""
    grid = [[cell.strip() for cell in row] for row in grid]
    known = [sum(_role(cell) in (*_LEVELS, *_DESCRIPTIONS) for cell in row) for row in grid[:20]]
    # Titles may stand above the header, and it may be repeated, as on each printed page.
    start = known.index(max(known)) + 1 if any(known) else 0
    header = grid[start - 1] if start else []
    rows = [row for row in grid[start:] if row != header]
    columns = dict(enumerate(zip_longest(*rows, fillvalue="")))
    worded = [n for n, cells in columns.items() if not all(map(_SERIAL.fullmatch, cells))]
    named = {_role(header[n]): n for n in reversed(worded) if n < len(header)}
    levels = [named[role] for role in _LEVELS if role in named]
    described = [named[role] for role in _DESCRIPTIONS if role in named]
    if len(worded) > 1 and not (levels or described):
        remedy = "Head the one with the points 'Key point', and others 'Theme' and 'Description'."
        raise InputError(path, "the table has several columns", remedy)
    if not (levels or described):
        return read_outline([cell for n in worded for cell in columns[n]], notify)
    point = (levels or described)[0]
    theme = next((n for n in levels[1:] if _role(header[n]) in _HEADINGS), None)
    description = next((n for n in described if n != point), None)
    roles = {"points": point, "themes": theme, "descriptions": description}
    found = (f"{role} from {header[n]!r}" for role, n in roles.items() if n is not None)
    notify(f"The codebook gives {', '.join(found)}.")
    wanted = (*roles.values(), named.get("otherwording"), named.get("counteda"))
    return _entries([[""] * len(rows) if n is None else columns[n] for n in wanted])


def _entries(columns: Sequence[Sequence[str]]) -> list[Entry]:
    # A heading that is written once stands over the rows below it.
    is_sparse = len({*columns[1]} - {""}) == sum(map(bool, columns[1]))
    entries, above = [], ""
    for point, heading, description, others, counted in zip(*columns, strict=True):
        above = heading or (above if is_sparse else "")
        wordings = counted.splitlines() or [point, *others.splitlines()]
        entries.append(Entry(wordings, point, description, above))
    # A heading with no point under it is one itself.
    filled = {entry.theme for entry in entries if entry.name}
    return [e if e.name or e.theme in filled else replace(e, name=e.theme) for e in entries]


def _role(column: str) -> str:
    return re.sub(r"[\W_]", "", column.casefold()).replace("ies", "y").removesuffix("s")
