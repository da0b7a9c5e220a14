"""Our own JSONL: one graph a line, in the form that is stored on a Doc."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from spacy_argmine.errors import InputError
from spacy_argmine.formats._labels import gold_layers
from spacy_argmine.formats._parse import parse_json
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._shapes import expect
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.graph import Graph
from spacy_argmine.graph._codec import FORMAT_VERSION, check_version, encode
from spacy_argmine.graph._model import UNTYPED

_OUR_START = re.compile(r'\s*\{\s*"version":\s*\d+,\s*"layers":')
# They are legal in a JSON string, but `str.splitlines` and some editors end the line there.
_LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def sniff(source: Source) -> bool:
    if _OUR_START.match(source.head()):
        return True
    for _, line in islice(source.lines(), 20):
        with suppress(InputError):
            if isinstance(data := parse_json(line, source.name), dict) and "text" in data:
                listed = data.get("propositions")
                if data.keys() >= {"version", "layers"} or isinstance(listed, list):
                    return True
    return False


def read(source: Source) -> Iterator[Graph]:
    for line, data in source.json_lines():
        with source.record(line):
            yield to_graph(data, source, line)


def write(graphs: Iterable[Graph], target: Target) -> None:
    with target.path.open("w", encoding="utf-8", newline="\n") as file:
        for graph in graphs:
            line = json.dumps(encode(graph), ensure_ascii=False)
            file.write(line.translate(_LINE_SEPARATORS) + "\n")


def to_graph(value: Any, source: Source, line: int | None = None) -> Graph:
    """Check a stored graph. One written by hand may leave out its version and its layers."""
    data = expect(value, dict[str, Any], "the line", source, line)
    check_version({"version": data.pop("version", FORMAT_VERSION)})
    if "layers" in data:
        return expect(data, Graph, "the document", source, line, closed=True)
    layers = {"claims": "gold"} if "claims" in data else {}
    if isinstance(listed := data.get("propositions"), list):
        types = (str(p.get("label", UNTYPED)) for p in listed if isinstance(p, dict))
        layers.update(gold_layers(types, relations="links" in data))  # type: ignore[arg-type]
    graph = expect({**data, "layers": layers}, Graph, "the document", source, line, closed=True)
    return graph.with_claims() if "claims" in layers and "claims" not in data else graph


FORMAT = Format("jsonl", (".jsonl", ".ndjson"), read=read, sniff=sniff, write=write)
