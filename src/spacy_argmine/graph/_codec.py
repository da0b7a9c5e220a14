"""The graph's stored form: versioned, JSON-compatible data, the same on a Doc and in JSONL."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import fields
from typing import Any

from spacy_argmine.graph._model import Claim, Graph, GraphError, Link, Proposition

FORMAT_VERSION = 1

# The value at which each field is left out of the stored form.
_DEFAULTS: dict[type, dict[str, Any]] = {
    kind: {f.name: {} if f.default_factory is dict else f.default for f in fields(kind)}
    for kind in (Graph, Proposition, Link)
} | {Claim: dict.fromkeys(Claim._fields)}


def encode(graph: Graph) -> dict[str, Any]:
    """Return the graph as plain data. Fields that hold their default are left out."""
    return {"version": FORMAT_VERSION, "layers": {}, **_plain(graph)}


def decode(data: Mapping[str, Any]) -> Graph:
    """Undo `encode`. This checks the graph, but trusts the types of the values."""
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
    if defaults := _DEFAULTS.get(type(value)):
        return {
            name: item if isinstance(item, str | float) else _plain(item)
            for name, default in defaults.items()
            if (item := getattr(value, name)) != default
        }
    if isinstance(value, tuple | list):
        return [item if isinstance(item, str | int) else _plain(item) for item in value]
    return deepcopy(dict(value)) if isinstance(value, Mapping) else value


def _frozen(values: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {**values, **{key: _tuples(values[key]) for key in keys if key in values}}


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list | tuple) else value
