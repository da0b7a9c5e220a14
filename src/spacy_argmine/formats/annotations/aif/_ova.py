"""The drawing that xAIF has under `OVA`. OVA shows only the nodes and edges that it lists."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from statistics import fmean
from typing import Any

from spacy_argmine.formats.annotations.aif._map import AifMap, Id

# OVA wraps a node's text at 36 characters, in lines of 14 pixels, centred on x and below y.
_LINE_LENGTH, _LINE_HEIGHT = 30, 14
_COLUMN, _GAP, _ROW = 240, 50, 80

_Point = tuple[float, float]


def draw(aif: AifMap) -> dict[str, Any]:
    """Return a drawing of the whole map."""
    nodes = [_node(id_, *point) for id_, point in _lay_out(aif).items()]
    edges = [_edge(*ends) for ends in aif.edges]
    return {"firstname": "", "surname": "", "url": "", "nodes": nodes, "edges": edges}


def add_to_drawing(drawing: Any, nodes: Iterable[Id], edges: Iterable[tuple[Id, Id]]) -> None:
    """Add new nodes and edges to somebody else's drawing, if it is one."""
    match drawing:
        case {"nodes": [_, *_], "edges": [*_]}:
            points = dict(_points(drawing["nodes"]))
        case _:
            return
    rows = count(round(max((y for _, y in points.values()), default=0)) + _ROW, _ROW)
    neighbours = defaultdict(list)
    for source, target in edges:
        neighbours[source].append(str(target))
        neighbours[target].append(str(source))
        drawing["edges"].append(_edge(source, target))
    for id_ in nodes:
        around = [points[other] for other in neighbours[id_] if other in points]
        # A relation stands between its ends, and anything else in a new row.
        x, y = map(fmean, zip(*around, strict=True)) if len(around) > 1 else (_COLUMN, next(rows))
        points[str(id_)] = x, y
        drawing["nodes"].append(_node(id_, x, y))


def _node(id_: Id, x: float, y: float) -> dict[str, Any]:
    return {"nodeID": id_, "visible": True, "x": x, "y": y, "timestamp": ""}


def _edge(source: Id, target: Id) -> dict[str, Any]:
    return {"fromID": source, "toID": target, "visible": True}


def _points(nodes: list[Any]) -> Iterator[tuple[str, _Point]]:
    for node in nodes:
        match node:
            case {"nodeID": id_, "x": int(x) | float(x), "y": int(y) | float(y)}:
                if abs(x) < 1e9 and abs(y) < 1e9:
                    yield str(id_), (x, y)


def _lay_out(aif: AifMap) -> dict[str, _Point]:
    """Place each node: a row for each chain of reasons, with conclusions on the left."""
    reasons = defaultdict(list)
    for source, target in aif.edges:
        reasons[target].append(source)
    sources = {source for source, _ in aif.edges}
    points: dict[str, _Point] = {}
    bottom = 0
    # Nodes that point at nothing come first; whatever is left lies on a cycle or behind one.
    for root in sorted(aif.nodes, key=lambda id_: id_ in sources):
        stack, column, y = [(root, 0)], 0, 0
        while stack:
            id_, depth = stack.pop()
            if id_ in points:
                continue
            if depth <= column:
                y = bottom + _GAP
            column = depth
            points[id_] = (_COLUMN * (depth + 1), y)
            lines = len(aif.nodes[id_].text) // _LINE_LENGTH + 1
            bottom = max(bottom, y + lines * _LINE_HEIGHT)
            stack += [(reason, depth + 1) for reason in reversed(reasons[id_])]
    return points
