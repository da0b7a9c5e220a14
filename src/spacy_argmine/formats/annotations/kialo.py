"""Kialo's export of a discussion: a numbered line for each claim, marked Pro or Con."""

import re
from collections.abc import Iterator

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._records import Relation, Span, grounded, make_graph
from spacy_argmine.graph import THESIS, Graph

_CLAIM = re.compile(r"\s*((?:\d+\.)+)(?:\s+|\Z)(?:(Pro|Con|Thesis):\s*)?(.*)")
_SIGN = re.compile(r"[\r\n][ \t]*+1\.(?:1\.)+\s(?:Pro|Con):")
_REFERENCE = re.compile(r"-> See (?:discussion #\d+: )?((?:\d+\.)+)")
_MARKDOWN = re.compile(r"\[((?:[^\[\]\\]|\\.)*+)\]\((?:[^()\\]|\\.)*+\)|\\([^\w\s])")
_LABELS = {"Pro": "support", "Con": "attack"}


def states_its_tree(graph: Graph) -> bool:
    """Whether the graph's writers gave it as a tree, which leaves nothing to predict."""
    return graph.meta.get("source") == "Kialo" and graph.layers.get("relations") == "gold"


def read(source: Source) -> Iterator[Graph]:
    title, claims = _parse(source)
    text, spans, relations = "", [], []
    for number, (line, side, words) in claims.items():
        parent = number.rpartition(".")[0]
        # A claim that stands in several places is written out once.
        reference = _REFERENCE.fullmatch(words)
        if side in _LABELS:
            start = reference[1].rstrip(".") if reference else number
            relations.append(Relation(f"r{number}", _LABELS[side], [start], parent, line))
        if words and not reference:
            words = _MARKDOWN.sub(lambda mark: mark[1] or mark[2] or "", words)
            label = "premise" if side in _LABELS else THESIS
            is_on_thesis = side in _LABELS and claims.get(parent, (0, side))[1] not in _LABELS
            extent = len(text), len(text) + len(words)
            spans.append(Span(number, "claim" if is_on_thesis else label, [extent], line))
            text += f"{words}\n\n"
    relations = grounded(relations, spans, source)
    meta = {"source": "Kialo", **({"title": title} if title else {})}
    yield make_graph(text.rstrip("\n"), spans, relations, id=source.id, meta=meta)


def _parse(source: Source) -> tuple[str, dict[str, tuple[int, str, str]]]:
    """The title, and the line, side and words of each claim by its number."""
    title, number, claims = "", "", dict[str, tuple[int, str, str]]()
    for line, text in source.lines():
        if text.strip() == "Sources:":
            source.dropped("list of sources", line)
            break
        if (claim := _CLAIM.match(text)) and claim[1][:-1] not in claims:
            number = claim[1][:-1]
            claims[number] = line, claim[2] or "", claim[3].strip()
        elif number:
            first, side, words = claims[number]
            claims[number] = first, side, f"{words} {text.strip()}".strip()
        else:
            title = title or text.removeprefix("Discussion Title:").strip()
    return title, claims


def _sniff(source: Source) -> bool:
    """An essay may list pros and cons too, but not from its first line."""
    head = source.head().lstrip()
    return head.startswith(("Discussion Title:", "1. ")) and bool(_SIGN.search(head))


FORMAT = Format("kialo", (".txt",), read, _sniff)
