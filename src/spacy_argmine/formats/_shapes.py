"""Checking that parsed JSON has the shape that its format asks for."""

import json
from collections.abc import Hashable
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from spacy_argmine.formats._source import Source
from spacy_argmine.graph import GraphError

T = TypeVar("T")


def expect(
    value: Any,
    shape: type[T],
    what: str,
    source: Source,
    line: int | None = None,
    *,
    closed: bool = False,
) -> T:
    """`value` as `shape`, which is any type, a dataclass or a TypedDict too. Nothing is coerced.

    `what` names the value for the user. With `closed`, a key that the shape lacks is a fault.
    """
    try:
        checked: T = _adapter(cast(Hashable, shape)).validate_json(
            json.dumps(value), strict=True, extra="forbid" if closed else None
        )
    except ValidationError as errors:
        error = errors.errors()[0]
        if isinstance(cause := error.get("ctx", {}).get("error"), GraphError):
            raise source.error(str(cause), "Correct the annotation.", line) from None
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in error["loc"])
        place = f"`{''.join(steps).lstrip('.')}` of {what}" if error["loc"] else what
        if error["type"].startswith("missing"):
            raise source.error(f"{place} is missing", "Add it.", line) from None
        if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            remedy = "Check its spelling, or move it under `meta`."
            raise source.error(f"{place} is no known key", remedy, line) from None
        found = json.dumps(error["input"], ensure_ascii=False)
        problem = f"{place} is {found[:40]}{'…' * (len(found) > 40)}"
        raise source.error(problem, error["msg"].replace("Input", "It") + ".", line) from None
    return checked


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
