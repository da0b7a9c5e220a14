"""A second copy of a Doc's graph, for `Doc.to_json` and `Doc.from_docs`, which drop `attrs`.

They keep a span group's key and its spans. So the copy is the key of a group, whose one span marks
where the graph's text starts. A span's label would survive too, but the vocabulary would then hold
every graph for ever.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from spacy.tokens import Doc, SpanGroup

from spacy_argmine.graph._codec import decode
from spacy_argmine.graph._model import Claim, Graph, Layer, Origin

_PREFIX = "argmine:"


class Part(NamedTuple):
    """The graph of one of the Docs that a Doc was made from, and where its text starts."""

    start: int
    graph: Graph


def write_backup(doc: Doc, data: dict[str, Any], length: int) -> None:
    """Keep `data`, the stored graph of `length` characters, in place of any earlier copies."""
    for key in [key for key in doc.spans if key.startswith(_PREFIX)]:
        del doc.spans[key]
    copy = json.dumps([length, data], separators=(",", ":"), skipkeys=True, default=_as_json)
    doc.spans[_PREFIX + copy] = SpanGroup(doc, name=_PREFIX, spans=[doc[:1]] if length else [])


def read_backup(doc: Doc) -> tuple[Graph, bool]:
    """Join the graphs of the Docs that `doc` was made from, and say whether they cover its text.

    A layer is gold only if it is gold for the whole text.
    """
    text = doc.text
    parts = sorted(_parts(doc, text), key=lambda part: part.start)
    if len(parts) == 1 and parts[0].graph.text == text:
        return parts[0].graph, True
    graphs = [_moved(part, f"d{number}-", text) for number, part in enumerate(parts, 1)]
    covered = "".join(part.graph.text for part in parts)
    is_whole = "".join(covered.split()) == "".join(text.split())
    return _combined(text, graphs, is_whole), is_whole


def _as_json(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _parts(doc: Doc, text: str) -> Iterator[Part]:
    for key, group in doc.spans.items():
        if key.startswith(_PREFIX):
            length, data = json.loads(key.removeprefix(_PREFIX))
            # Docs with equal graphs share a key. An empty Doc has no token to mark.
            for start in [span.start_char for span in group] if text else [0]:
                yield Part(start, decode({**data, "text": text[start : start + length]}))


def _moved(part: Part, prefix: str, text: str) -> Graph:
    """Move the part's graph to its place in `text`, and put `prefix` before each id."""
    shift, graph = part

    def renamed(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(prefix + id_ for id_ in ids)

    propositions = tuple(
        replace(
            p, id=prefix + p.id, fragments=tuple((a + shift, b + shift) for a, b in p.fragments)
        )
        for p in graph.propositions
    )
    links = tuple(
        replace(
            link,
            id=prefix + link.id,
            sources=renamed(link.sources),
            target=prefix + link.target,
            unpaired=renamed(link.unpaired),
        )
        for link in graph.links
    )
    claims = tuple(Claim(c.start + shift, c.end + shift, c.is_claim, c.score) for c in graph.claims)
    return replace(graph, text=text, propositions=propositions, links=links, claims=claims)


def _combined(text: str, graphs: Sequence[Graph], is_whole: bool) -> Graph:
    def origin(layer: Layer) -> Origin:
        is_gold = is_whole and all(graph.layers.get(layer) == "gold" for graph in graphs)
        return "gold" if is_gold else "predicted"

    annotated = [set(g.relation_labels) for g in graphs if g.relation_labels is not None]
    return Graph(
        text,
        tuple(p for graph in graphs for p in graph.propositions),
        tuple(link for graph in graphs for link in graph.links),
        tuple(claim for graph in graphs for claim in graph.claims),
        layers={layer: origin(layer) for graph in graphs for layer in graph.layers},
        assembled=any(graph.assembled for graph in graphs),
        relation_labels=tuple(sorted(set.intersection(*annotated))) if annotated else None,
    )
