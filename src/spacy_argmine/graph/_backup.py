"""A second copy of a Doc's graph, for `Doc.to_json` and `Doc.from_docs`, which drop `attrs`.

They keep a span group's key and its spans. So the copy is the key of a group, whose one span marks
where the graph's text starts. A span's label would survive too, but the vocabulary would then hold
every graph for ever.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc, SpanGroup

from spacy_argmine.graph._codec import decode
from spacy_argmine.graph._model import Claim, Graph, Layer, Origin

_PREFIX = "argmine:"


def write_backup(doc: Doc, data: dict[str, Any], length: int) -> None:
    """Keep `data`, the stored graph of `length` characters, in place of any earlier copies."""
    for key in [key for key in doc.spans if key.startswith(_PREFIX)]:
        del doc.spans[key]
    copy = json.dumps([length, data], separators=(",", ":"), skipkeys=True, default=_as_json)
    doc.spans[_PREFIX + copy] = SpanGroup(doc, name=_PREFIX, spans=[doc[:1]] if length else [])


def _as_json(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def read_backup(doc: Doc) -> tuple[Graph, bool]:
    """Join the graphs of the Docs that `doc` was made from, and say whether they cover its text.

    A layer is gold only if it is gold for the whole text.
    """
    text = doc.text
    placed = sorted(_copies(doc, text), key=lambda copy: copy[0])
    graphs = [graph for _, graph in placed]
    if len(graphs) == 1 and graphs[0].text == text:
        return graphs[0], True
    is_whole = "".join("".join(graph.text for graph in graphs).split()) == "".join(text.split())
    propositions, links, claims = [], [], list[Claim]()
    for number, (shift, graph) in enumerate(placed, 1):
        rename = f"d{number}-{{}}".format
        for p in graph.propositions:
            fragments = tuple((start + shift, end + shift) for start, end in p.fragments)
            propositions.append(replace(p, id=rename(p.id), fragments=fragments))
        for x in graph.links:
            sources, unpaired = tuple(map(rename, x.sources)), tuple(map(rename, x.unpaired))
            id_, target = rename(x.id), rename(x.target)
            links.append(replace(x, id=id_, sources=sources, target=target, unpaired=unpaired))
        claims += [c._replace(start=c.start + shift, end=c.end + shift) for c in graph.claims]

    def origin(layer: Layer) -> Origin:
        is_gold = is_whole and all(graph.layers.get(layer) == "gold" for graph in graphs)
        return "gold" if is_gold else "predicted"

    annotated = [set(g.relation_labels) for g in graphs if g.relation_labels is not None]
    return Graph(
        text,
        tuple(propositions),
        tuple(links),
        tuple(claims),
        layers={layer: origin(layer) for graph in graphs for layer in graph.layers},
        assembled=any(graph.assembled for graph in graphs),
        relation_labels=tuple(sorted(set.intersection(*annotated))) if annotated else None,
    ), is_whole


def _copies(doc: Doc, text: str) -> Iterator[tuple[int, Graph]]:
    """Yield where each graph's text starts, and the graph."""
    for key, group in doc.spans.items():
        if key.startswith(_PREFIX):
            length, data = json.loads(key.removeprefix(_PREFIX))
            # Docs with equal graphs share a key. An empty Doc has no token to mark.
            for start in [span.start_char for span in group] if text else [0]:
                yield start, decode({**data, "text": text[start : start + length]})
