"""Key points that the user gives: a list to edit, a team's own table, or an earlier summary."""

import re
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Report, open_text, parse_json, read_table
from spacy_argmine.graph import normalize_text
from spacy_argmine.keypoints._summary import VERSION, Summary

GivenPoints = str | PathLike[str] | Summary | Iterable[str]

POINT_COLUMN, WORDINGS_COLUMN = "Key point", "Other wordings"
POINTS_SHEET = "Key points"

_MAX_POINTS = 5000
_POINT_COLUMNS = {"key point", "key points", "point", "points", "theme", "themes", "code", "text"}
_BULLET = re.compile(r"(?:[-*•–]|\d{1,4}[.)])\s+")
_EMBEDDED = re.compile(r'<script type="application/json" id="summary">(.*?)</script>', re.DOTALL)
_SEPARATOR = re.compile(r"(?<!\\)\|")


def to_line(wordings: Sequence[str]) -> str:
    """Return a point as a line that `read_points` reads back."""
    line = " | ".join(wording.replace("|", r"\|") for wording in wordings)
    return f"- {line}" if _BULLET.match(line) or line.startswith("# ") else line


def read_points(given: GivenPoints, report: Report | None = None) -> list[list[str]]:
    """Return each point's wordings. A wording that is repeated stays with its first point."""
    if isinstance(given, Summary):
        points = [[point.text, *point.wordings] for point in given.key_points]
    elif isinstance(given, str | PathLike):
        points = _read_file(Path(given), report or Report())
    else:
        points = list(map(_from_line, given))
    firsts: dict[str, tuple[int, str]] = {}
    for number, point in enumerate(points):
        for wording in filter(str.strip, point):
            firsts.setdefault(normalize_text(wording), (number, " ".join(wording.split())))
    distinct: dict[int, list[str]] = {}
    for number, wording in firsts.values():
        distinct.setdefault(number, []).append(wording)
    if not 0 < len(distinct) <= _MAX_POINTS:
        name = given if isinstance(given, str | PathLike) else "key_points"
        remedy = f"Give from 1 to {_MAX_POINTS:,}, one a line."
        raise ArgmineError(f"{name} holds {len(distinct):,} key points. {remedy}")
    return list(distinct.values())


def _from_line(line: str) -> list[str]:
    line = line.strip().lstrip("\ufeff")
    if line.startswith("# "):
        return []
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    return [wording.replace(r"\|", "|") for wording in _SEPARATOR.split(line)]


def _read_file(path: Path, report: Report) -> list[list[str]]:
    if not path.is_file():
        raise InputError(path, "there is no such file", "Give --key-points one point a line.")
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv", ".xlsx"):
        return _read_table(path, report)
    with open_text(path, str(path)) as file:
        text = file.read()
    if suffix in (".html", ".htm"):
        embedded = _EMBEDDED.search(text)
        return _from_json(embedded and parse_json(embedded[1], path), path)
    if suffix == ".json":
        return _from_json(parse_json(text, path), path)
    return list(map(_from_line, text.splitlines()))


def _from_json(data: Any, path: Path) -> list[list[str]]:
    if (
        isinstance(data, dict)
        and isinstance(data.get("version"), int)
        and data["version"] > VERSION
    ):
        raise InputError(path, "a later version saved this summary", "Upgrade spacy-argmine.")
    try:
        listed = data if isinstance(data, list) else data["key_points"]
        return [
            _from_line(point)
            if isinstance(point, str)
            else [text.strip() for text in (point["text"], *point.get("wordings", ()))]
            for point in listed
        ]
    except (AttributeError, KeyError, TypeError) as error:
        remedy = "Give a file that `argmine summarize` wrote, or a .txt with one point a line."
        raise InputError(path, "this is no summary", remedy) from error


def _read_table(path: Path, report: Report) -> list[list[str]]:
    try:
        table = read_table(path, [POINT_COLUMN], sheet=POINTS_SHEET, report=report)
        rows = list(table.rows())
    except InputError:
        table = read_table(path, [POINT_COLUMN], report=report)
        rows = list(table.rows())
    for row in rows:
        if row.error:
            raise row.error
    named = [c for c in table.columns if normalize_text(c).replace("_", " ") in _POINT_COLUMNS]
    if not named and len(table.columns) > 1:
        remedy = f"Head the one with the points {POINT_COLUMN!r}."
        raise InputError(path, "the table has several columns", remedy)
    if not named:
        # A bare list: what looked like its header is the first point.
        lines = [name for name in table.columns if name != "1"]
        return list(map(_from_line, lines + [cell for row in rows for cell in row.cells.values()]))
    return [
        [text, *row.cells.get(WORDINGS_COLUMN, "").splitlines()]
        for row in rows
        if (text := row.cells.get(named[0], "")).strip()
    ]
