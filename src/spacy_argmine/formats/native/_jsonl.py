"""Our own JSONL: one graph a line, in the form that is stored on a Doc."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from spacy_argmine.errors import InputError
from spacy_argmine.formats._labels import gold_layers, proposition_label, relation_label
from spacy_argmine.formats._offsets import best_fit
from spacy_argmine.formats._parse import parse_json
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._shapes import expect
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.graph import FORMAT_VERSION, UNTYPED, Graph, encode

_OUR_START = re.compile(r'\s*\{\s*"version":\s*\d+,\s*"layers":')
# They are legal in a JSON string, but `str.splitlines` and some editors end the line there.
LINE_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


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
    if not source.head().strip():
        source.dropped("empty file")
    for line, data in source.json_lines():
        with source.record(line):
            yield to_graph(data, source, line)


def write(graphs: Iterable[Graph], target: Target) -> None:
    with target.path.open("w", encoding="utf-8", newline="\n") as file:
        for graph in graphs:
            line = json.dumps(encode(graph), ensure_ascii=False)
            file.write(line.translate(LINE_SEPARATORS) + "\n")


def to_graph(value: Any, source: Source, line: int | None = None) -> Graph:
    """Check a stored graph. One written by hand may leave out its version and its layers."""
    data = expect(value, dict[str, Any], "the line", source, line)
    if "version" in data:
        _check_version(data.pop("version"), source, line)
    else:
        _check_counting(data, source, line)
        _respell(data.get("propositions"), proposition_label)
        _respell(data.get("links"), relation_label)
    if "layers" in data:
        return expect(data, Graph, "the document", source, line, closed=True)
    layers = {"claims": "gold"} if "claims" in data else {}
    if isinstance(listed := data.get("propositions"), list):
        types = (str(p.get("label", UNTYPED)) for p in listed if isinstance(p, dict))
        layers.update(gold_layers(types, relations="links" in data))  # type: ignore[arg-type]
    graph = expect({**data, "layers": layers}, Graph, "the document", source, line, closed=True)
    return graph.with_claims() if "claims" in layers and "claims" not in data else graph


def _check_version(value: Any, source: Source, line: int | None) -> None:
    version = expect(value, int, "`version` of the document", source, line)
    if version != FORMAT_VERSION:
        problem = (
            f"this is version {version} of the format, and this release reads {FORMAT_VERSION}"
        )
        raise source.error(problem, "Upgrade spacy-argmine.", line)


def _respell(parts: Any, label_of: Callable[[str], tuple[str, str | None]]) -> None:
    for part in parts if isinstance(parts, list) else ():
        if isinstance(part, dict) and isinstance(part.get("label"), str):
            part["label"], spelling = label_of(part["label"])
            part.setdefault("source_label", spelling)


def _check_counting(data: dict[str, Any], source: Source, line: int | None) -> None:
    """JavaScript, Java and Go count a text otherwise, and no quoted words would show it."""
    try:
        text = data["text"]
        offsets = [(start, end) for p in data["propositions"] for start, end in p["fragments"]]
        fit = None if text.isascii() else best_fit(offsets, text, slips=0)
    except (AttributeError, KeyError, TypeError, ValueError):
        return  # The check of its shape names such a fault.
    if fit and fit.counting.name and not fit.flaws:
        problem = f"the offsets fit the words only if they count {fit.counting.name}"
        remedy = 'Count Unicode code points. If they do, say so by adding "version": 1.'
        raise source.error(problem, remedy, line)


FORMAT = Format("jsonl", (".jsonl", ".ndjson"), read=read, sniff=sniff, write=write)
