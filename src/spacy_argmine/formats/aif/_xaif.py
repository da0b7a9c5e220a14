"""xAIF: an AIF map beside its text as HTML, and beside the layout that OVA draws."""

import html
import re
from collections import defaultdict
from collections.abc import Mapping

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.formats.aif import _aifdb
from spacy_argmine.formats.aif._layout import lay_out
from spacy_argmine.formats.aif._map import AifMap
from spacy_argmine.formats.aif._nodes import json_of, map_of, node_ids
from spacy_argmine.graph import Graph

# A long text can come first, and hide the map from a look at the file's head.
_HIGHLIGHT = re.compile(r'<span [^<>]*id=\\"node')
_LINE_BREAK = re.compile(r"\r\n|[\r\n]")


def sniff(source: Source) -> bool:
    head = source.head()
    return bool(_aifdb.WRAPPER.search(head) or _HIGHLIGHT.search(head))


def render(graph: Graph, target: Target) -> Mapping[str, str]:
    aif = map_of(graph)
    if not aif.nodes:
        target.lost("a drawing, as OVA cannot open a map without propositions", graph)
    fulfillments = ("schemefulfillments", "descriptorfulfillments", "cqdescriptorfulfillments")
    content = {
        "AIF": json_of(aif) | {key: [] for key in fulfillments},
        "text": _html(graph),
        "dialog": bool(aif.speakers),
        "OVA": _drawing(aif),
    }
    return _aifdb.file_of(content, graph, target)


def _drawing(aif: AifMap) -> dict[str, object]:
    nodes = [
        {"nodeID": id_, "visible": True, "x": x, "y": y, "timestamp": ""}
        for id_, (x, y) in lay_out(aif).items()
    ]
    edges = [{"fromID": edge.source, "toID": edge.target, "visible": True} for edge in aif.edges]
    return {"firstname": "", "surname": "", "url": "", "nodes": nodes, "edges": edges}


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


FORMAT = Format(
    "xaif", (".xaif.json", ".xaif", ".json"), read=_aifdb.read, sniff=sniff, render=render
)
