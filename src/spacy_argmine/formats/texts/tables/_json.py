"""JSON as a table: an object a line, or a list of them. `b` inside `a` is the column `a.b`."""

import json
from collections.abc import Iterator
from typing import Any

from spacy_argmine.errors import InputError
from spacy_argmine.formats._parse import parse_json
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts.isolated import MAX_COLUMNS
from spacy_argmine.formats.texts.tables._nested import opening_posts, posts
from spacy_argmine.formats.texts.tables._table import Row, Table

_MAX_MEGABYTES = 100


def json_table(source: Source, with_titles: bool = False) -> Table:
    """`with_titles` reads the title of a thread as a post, even where it has no text."""
    items = None
    if not _has_lines(source.quietly()):
        if source.path.stat().st_size > _MAX_MEGABYTES << 20:
            problem = f"it is larger than the limit of {_MAX_MEGABYTES} MB for one JSON value"
            raise source.error(problem, "Save it as JSONL, with an object on each line.")
        value = source.json()
        items = opening_posts(value) or _items(value)

    def read(source: Source) -> Iterator[Row]:
        numbered = _lines(source) if items is None else enumerate(items, 1)
        for rank, (number, item) in enumerate(numbered, 1):
            if isinstance(item, dict):
                found = posts(item, str(rank), source, with_titles)
                yield from (Row.of(number, _flatten(post)) for post in found)
            elif isinstance(item, str):
                yield Row.of(number, [("text", item)])
            elif isinstance(item, InputError):
                yield Row.broken(number, item)
            else:
                place, line = ("the line", number) if items is None else (f"item {number}", None)
                remedy = 'Write it as {"text": "..."}.'
                yield Row.broken(number, source.error(f"{place} is no JSON object", remedy, line))

    columns: dict[str, None] = {}
    for row in read(source.quietly()):
        columns |= dict.fromkeys(row.cells)
        if len(columns) > MAX_COLUMNS:
            problem = f"its objects have more than the limit of {MAX_COLUMNS:,} keys"
            raise source.error(problem, 'Write it as a list of objects such as {"text": "..."}.')
    return Table(source, list(columns), read, unit="line" if items is None else "item")


def _has_lines(source: Source) -> bool:
    """Whether it is JSONL. Programs mix up the two suffixes, so the content decides if it can."""
    with source.open() as file:
        start = file.read(1 << 20).strip()
    first, _, rest = start.replace("\r", "\n").partition("\n")
    if source.path.suffix.lower() != ".json":
        return not (first.startswith("[") or first.strip() == "{")
    try:
        return bool(rest) and isinstance(json.loads(first), dict | str)
    except (ValueError, RecursionError):
        return False


def _lines(source: Source) -> Iterator[tuple[int, Any]]:
    """The number of each line, and its value or what is wrong with it."""
    for number, line in source.lines():
        try:
            yield number, parse_json(line.strip(), source.name, number)
        except InputError as error:
            yield number, error


def _items(value: Any) -> list[Any]:
    """The rows of a list, of an object that wraps one, or of an object of columns."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    lists = [inner for inner in value.values() if isinstance(inner, list) and inner]
    if wrapped := [inner for inner in lists if all(isinstance(item, dict) for item in inner)]:
        return max(wrapped, key=len)
    if lists and len(lists) == len(value) and len(set(map(len, lists))) == 1:
        return [dict(zip(value, cells, strict=True)) for cells in zip(*lists, strict=True)]
    if not value or not all(isinstance(inner, dict) for inner in value.values()):
        return [value]
    first = next(iter(value.values()))
    if len(value) == 1 and not all(map(str.isdecimal, first)):
        return _items(first)
    # pandas writes each column as an object by row number. Others write each row by its id.
    if all(map(str.isdecimal, first)):
        return [{name: column.get(key) for name, column in value.items()} for key in first]
    return [{"id": key, **inner} for key, inner in value.items()]


def _flatten(values: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        elif isinstance(value, str):
            yield prefix + key, value
        else:
            # pandas writes a missing value as NaN, which is not equal to itself.
            is_missing = value is None or value != value
            yield prefix + key, "" if is_missing else json.dumps(value, ensure_ascii=False)
