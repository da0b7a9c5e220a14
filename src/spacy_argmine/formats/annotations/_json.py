"""What the JSON formats share: finding a file's records, checking their shape, writing lines."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from spacy_argmine.formats._parse import parse_json
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.graph import GraphError

T = TypeVar("T")

_WHOLE_FILE = re.compile(r'\s*(\[|\{\s*\n\s*")')
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
# They are legal in a JSON string, but `str.splitlines` and some editors end the line there.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def each_record(parse: Callable[[Any, Source], Iterable[T]]) -> Callable[[Source], Iterator[T]]:
    """Make a parser of one record, at its line and with its id, a parser of whole files."""

    def parse_file(source: Source) -> Iterator[T]:
        for number, (line, value) in enumerate(_records(source), 1):
            with source.record(line):
                yield from parse(value, source.at(line, f"{source.id}-{number}"))

    return parse_file


def any_record(fits: Callable[[dict[str, Any]], bool]) -> Callable[[Source], bool]:
    """Make a test of one record a test of a file's first ones. The last may be cut short."""

    def sniff(source: Source) -> bool:
        if len(found := list(_first_records(source.head()))) < 2:
            # One long text can fill the head.
            with source.open() as file:
                found = list(_first_records(file.read(1 << 22)))
        return any(map(fits, found))

    return sniff


def _records(source: Source) -> Iterable[tuple[int, Any]]:
    """The line and value of each record of a JSONL file or a JSON list, or of the one record."""
    if not _WHOLE_FILE.match(source.head()):
        return source.json_lines()
    if isinstance(value := parse_json(text := source.text(), source.name), list):
        return zip(item_lines(text, text.index("[") + 1), value, strict=True)
    return [(1, value)]


def _first_records(start: str) -> Iterator[dict[str, Any]]:
    for text in [start] if _WHOLE_FILE.match(start) else re.split("[\r\n]+\ufeff?", start):
        with suppress(ValueError):
            value = from_json(text, allow_partial=True)
            items = value if isinstance(value, list) else [value]
            yield from (item for item in items if isinstance(item, dict))


def item_lines(text: str, position: int) -> Iterator[int]:
    """The line of each item of the list whose bracket ends at `position`, in valid JSON."""
    counted, line, decoder = 0, 1, json.JSONDecoder()
    while (gap := _BETWEEN_ITEMS.match(text, position)) and text[gap.end()] != "]":
        line += text.count("\n", counted, gap.end())
        counted = gap.end()
        yield line
        position = decoder.raw_decode(text, counted)[1]


def expect(value: Any, shape: type[T], what: str, source: Source, *, closed: bool = False) -> T:
    """`value` as `shape`, which is any type, a dataclass or a TypedDict too. Nothing is coerced.

    `what` names the value for the user. With `closed`, a key that the shape lacks is a fault.
    """
    extra: Any = "forbid" if closed else None
    try:
        return _adapter(shape).validate_json(json.dumps(value), strict=True, extra=extra)
    except ValidationError as errors:
        error = errors.errors()[0]
    if isinstance(cause := error.get("ctx", {}).get("error"), GraphError):
        raise source.error(str(cause), "Correct the annotation.")
    # In a union, pydantic names the type that it tried as a further step.
    path = [step for step in error["loc"] if step not in ("int", "str")]
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    place = f"`{''.join(steps).lstrip('.')}` of {what}" if path else what
    if error["type"].startswith("missing"):
        raise source.error(f"{place} is missing", "Add it.")
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        remedy = "Check its spelling, or move it under `meta`."
        raise source.error(f"{place} is no known key", remedy)
    found = json.dumps(error["input"], ensure_ascii=False)
    problem = f"{place} is {found[:40]}{'…' * (len(found) > 40)}"
    raise source.error(problem, error["msg"].replace("Input", "It") + ".")


def write_lines(values: Iterable[Any], target: Target) -> None:
    with target.path.open("w", encoding="utf-8", newline="\n") as file:
        for value in values:
            file.write(json.dumps(value, ensure_ascii=False).translate(_LINE_SEPARATORS) + "\n")
