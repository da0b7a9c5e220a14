"""Our own JSONL: one graph a line, in the form that is stored on a Doc."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.formats.annotations._json import any_record, expect, write_lines
from spacy_argmine.formats.annotations._offsets import CUTS_A_WORD, best_fit, cuts_word
from spacy_argmine.formats.annotations._records import (
    gold_layers,
    proposition_label,
    relation_label,
)
from spacy_argmine.graph import FORMAT_VERSION, UNTYPED, Graph, encode


@any_record
def sniff(data: dict[str, Any]) -> bool:
    match data:
        case {"version": _, "layers": _} | {"propositions": [*_]}:
            return "text" in data or list(data)[:2] == ["version", "layers"]
    return False


def read(source: Source) -> Iterator[Graph]:
    if not source.head().strip():
        source.dropped("empty file")
    for line, data in source.json_lines():
        with source.record(line):
            yield to_graph(data, source.at(line))


def write(graphs: Iterable[Graph], target: Target) -> None:
    write_lines(map(encode, graphs), target)


def to_graph(value: Any, source: Source) -> Graph:
    """Check and decode a stored graph. One written by hand may lack its version and layers."""
    data = expect(value, dict[str, Any], "the line", source)
    if "version" in data:
        version = expect(data.pop("version"), int, "`version` of the document", source)
        if version != FORMAT_VERSION:
            problem = f"this is version {version} of the format, not {FORMAT_VERSION}"
            raise source.error(problem, "Upgrade spacy-argmine.")
    else:
        _check_counting(data, source)
        _respell(data.get("propositions"), proposition_label)
        _respell(data.get("links"), relation_label)
    if "layers" in data:
        return expect(data, Graph, "the document", source, closed=True)
    layers: dict[Any, str] = {"claims": "gold"} if "claims" in data else {}
    if isinstance(listed := data.get("propositions"), list):
        types = (str(p.get("label", UNTYPED)) for p in listed if isinstance(p, dict))
        layers |= gold_layers(types, relations="links" in data)
    graph = expect({**data, "layers": layers}, Graph, "the document", source, closed=True)
    return graph.with_claims() if "claims" in layers and "claims" not in data else graph


def _respell(parts: Any, label_of: Callable[[str], str]) -> None:
    for part in parts if isinstance(parts, list) else ():
        if isinstance(part, dict) and isinstance(spelling := part.get("label"), str):
            part["label"] = label = label_of(spelling)
            part.setdefault("source_label", None if label == spelling else spelling)


def _check_counting(data: dict[str, Any], source: Source) -> None:
    """Refuse offsets that count as JavaScript, Java or Go do. No quoted words would show it."""
    try:
        text = data["text"]
        offsets = [(start, end) for p in data["propositions"] for start, end in p["fragments"]]
        counting, flaws = best_fit(offsets, text, slips=0)
        is_foreign = counting.name and not flaws and not text.isascii()
        is_cut = any(cuts_word(text, edge) for range_ in offsets for edge in range_)
    except (AttributeError, KeyError, TypeError, ValueError):
        return  # The check of its shape names such a fault.
    if is_foreign:
        problem = f"the offsets fit the words only if they count {counting.name}"
        remedy = 'Count Unicode code points. If they do, say so by adding "version": 1.'
        raise source.error(problem, remedy)
    if is_cut:
        source.repaired(CUTS_A_WORD)


FORMAT = Format("jsonl", (".jsonl", ".ndjson"), read, sniff, write)
