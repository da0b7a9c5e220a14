"""xAIF: an AIF map beside its text as HTML, and beside the layout that OVA draws."""

import html
import re
from collections import defaultdict
from typing import Any

from spacy_argmine.formats import Target
from spacy_argmine.formats._losses import OWN_KEY
from spacy_argmine.formats.aif._map import AifMap
from spacy_argmine.formats.aif._writer import file_of, json_of, map_of, node_ids
from spacy_argmine.graph import Graph, encode

_FULFILLMENTS = ("schemefulfillments", "descriptorfulfillments", "cqdescriptorfulfillments")
_LINE_BREAK = re.compile(r"\r\n|[\r\n]")
# OVA wraps a node's text at 36 characters, in lines of 14 pixels, centred on x and below y.
_LINE_LENGTH, _LINE_HEIGHT = 30, 14
_COLUMN, _GAP = 240, 50


def render_xaif(graph: Graph, target: Target) -> dict[str, str]:
    if not graph.propositions:
        target.lost("a drawing, as OVA cannot open a map without propositions", graph)
    return file_of(to_xaif(graph), graph, target)


def to_xaif(graph: Graph) -> dict[str, Any]:
    """The graph as xAIF, ready for `json.dumps`."""
    aif = map_of(graph)
    nodes = [
        {"nodeID": id_, "visible": True, "x": x, "y": y, "timestamp": ""}
        for id_, (x, y) in _lay_out(aif).items()
    ]
    edges = [{"fromID": edge.source, "toID": edge.target, "visible": True} for edge in aif.edges]
    return {
        "AIF": json_of(aif) | {key: [] for key in _FULFILLMENTS},
        "text": _html(graph),
        "dialog": bool(aif.speakers),
        "OVA": {"firstname": "", "surname": "", "url": "", "nodes": nodes, "edges": edges},
        OWN_KEY: encode(graph),
    }


def _html(graph: Graph) -> str:
    """The text with a highlight for each proposition. Spans must nest, so a crossing one ends
    with the span that it starts in.
    """
    ids = node_ids(graph)
    tags: dict[int, str] = defaultdict(str)
    open_ends: list[int] = []
    for id_, (start, end) in sorted(graph.extents.items(), key=lambda x: (x[1][0], -x[1][1])):
        open_ends = [open_end for open_end in open_ends if open_end > start]
        open_ends.append(min([end, *open_ends]))
        tags[start] += f'<span class="highlighted" id="node{ids[id_]}">'
        tags[open_ends[-1]] += "</span>"
    parts, position = [], 0
    for cut, markup in sorted({len(graph.text): "", **tags}.items()):
        parts += [_LINE_BREAK.sub("<br>", html.escape(graph.text[position:cut])), markup]
        position = cut
    return "".join(parts)


def _lay_out(aif: AifMap) -> dict[str, tuple[int, int]]:
    """A place for each node: a row for each chain of reasons, with conclusions on the left."""
    reasons = defaultdict(list)
    for edge in aif.edges:
        reasons[edge.target].append(edge.source)
    sources = {edge.source for edge in aif.edges}
    places: dict[str, tuple[int, int]] = {}
    bottom = 0
    # Nodes that point at nothing come first; whatever is left lies on a cycle or behind one.
    for root in sorted(aif.nodes, key=lambda id_: id_ in sources):
        stack, column, y = [(root, 0)], 0, 0
        while stack:
            id_, depth = stack.pop()
            if id_ in places:
                continue
            if depth <= column:
                y = bottom + _GAP
            column = depth
            places[id_] = (_COLUMN * (depth + 1), y)
            lines = len(aif.nodes[id_].text) // _LINE_LENGTH + 1
            bottom = max(bottom, y + lines * _LINE_HEIGHT)
            stack += [(reason, depth + 1) for reason in reversed(reasons[id_])]
    return places
