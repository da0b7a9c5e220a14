"""The graph's stored form: versioned, JSON-compatible data, the same on a Doc and in JSONL."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import fields
from typing import Any

from spacy_argmine.graph._model import Claim, Graph, GraphError, Link, Proposition

FORMAT_VERSION = 1


def encode(graph: Graph) -> dict[str, Any]:
    """The graph as plain data. Fields that hold their default are left out."""
    return {"version": FORMAT_VERSION, "layers": {}, **_plain(graph)}


def decode(data: Mapping[str, Any]) -> Graph:
    """The inverse of `encode`. It checks the graph, but trusts the types of the values."""
    check_version(data)
    try:
        values = {key: value for key, value in data.items() if key != "version"}
        values["propositions"] = tuple(
            Proposition(**_frozen(p, "fragments")) for p in data.get("propositions", ())
        )
        values["links"] = tuple(
            Link(**_frozen(link, "sources", "unpaired")) for link in data.get("links", ())
        )
        values["claims"] = tuple(Claim(**claim) for claim in data.get("claims", ()))
        return Graph(**_frozen(values, "relation_labels"))
    except TypeError as error:
        raise GraphError(f"the stored graph is malformed: {error}") from error


def check_version(data: Mapping[str, Any]) -> None:
    if data.get("version") != FORMAT_VERSION:
        raise GraphError(
            f"the graph has format version {data.get('version')!r}, and this release reads "
            f"version {FORMAT_VERSION}: upgrade spacy-argmine"
        )


def _plain(value: Any) -> Any:
    if isinstance(value, Graph | Proposition | Link):
        items = ((f.name, getattr(value, f.name), f.default) for f in fields(value))
        return {name: _plain(v) for name, v, default in items if v != default and v != {}}
    if isinstance(value, Claim):
        return {name: v for name, v in value._asdict().items() if v is not None}
    if isinstance(value, Mapping):
        return deepcopy(dict(value))
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value


def _frozen(values: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: _tuples(value) if key in keys else value for key, value in values.items()}


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list | tuple) else value
