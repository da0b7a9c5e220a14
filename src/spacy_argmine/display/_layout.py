"""Placing boxes and routing edges. This module knows nothing of arguments.

The layout is Graphviz's `dot`, which the wheels of PyGraphviz bundle. It takes each box's size,
handles cycles, and routes edges around boxes. It only ever sees numbers, never users' text.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from pygraphviz import AGraph

Point = tuple[float, float]
Size = tuple[float, float]

_MAX_EDGES = 300  # Larger pieces are cut up, as dot's time grows much faster than their size.
_WIDE = 1200  # Past this width, see whether top-down is narrower than left-to-right.
_BAND = 2  # Columns of owners in a band.
_MARGIN = 8
_RANK_GAP = 20
_BOX_GAP = 14


class Edge(NamedTuple):
    """A line between two boxes. `minlen` (in ranks) and `weight` are Graphviz's.

    `owner` is the box that it belongs to. Bands never part the edges of one owner.
    """

    tail: str
    head: str
    minlen: int
    weight: int
    owner: str


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2


class Piece(NamedTuple):
    """A connected drawing. A route is a start point, then three points for each Bézier curve."""

    width: float
    height: float
    boxes: dict[str, Box]
    routes: list[tuple[Edge, list[Point]]]


def lay_out(
    sizes: Mapping[str, Size], edges: Sequence[Edge], *, narrow: bool = False
) -> Iterator[Piece]:
    """Lay out each connected piece, in the order of `sizes`. Boxes on a cut repeat.

    With `narrow`, a piece that is too wide for a page either way round is cut into bands.
    """
    for component in _components(sizes, edges):
        for start in range(0, len(component), _MAX_EDGES):
            part = component[start : start + _MAX_EDGES]
            piece = across = _run_dot(sizes, part)
            if across.width > _WIDE:
                piece = min(across, _run_dot(sizes, part, downwards=True), key=lambda p: p.width)
            if narrow and piece.width > _WIDE:
                yield from (_run_dot(sizes, band) for band in _bands(across))
            else:
                yield piece


def _bands(piece: Piece) -> Iterator[list[Edge]]:
    """Yield the connected edges in each run of columns, from left to right and then downwards."""
    column = {edge: round(piece.boxes[edge.owner].centre[0]) for edge, _ in piece.routes}
    band = {x: number // _BAND for number, x in enumerate(sorted(set(column.values())))}
    downwards = sorted(piece.boxes, key=lambda key: piece.boxes[key].y)
    for number in sorted(set(band.values())):
        yield from _components(downwards, [e for e, x in column.items() if band[x] == number])


def _components(keys: Iterable[str], edges: Sequence[Edge]) -> Iterator[list[Edge]]:
    """Group connected edges. Those of a large component come depth first, for few cuts."""
    touching = defaultdict(list)
    for number, edge in enumerate(edges):
        touching[edge.head].append(number)
        touching[edge.tail].append(number)
    for key in keys:
        found: dict[int, Edge] = {}
        pending = touching.pop(key, [])[::-1]
        while pending:
            number = pending.pop()
            edge = found[number] = edges[number]
            pending += touching.pop(edge.head, [])[::-1] + touching.pop(edge.tail, [])[::-1]
        if found:
            yield [found[n] for n in (found if len(found) > _MAX_EDGES else sorted(found))]


def _run_dot(sizes: Mapping[str, Size], edges: Sequence[Edge], *, downwards: bool = False) -> Piece:
    """Dot keeps siblings in the given order only top-down, so left-to-right is that, turned."""

    def turned(x: float, y: float) -> Point:
        return (x, y) if downwards else (y, x)

    keys = dict.fromkeys(key for edge in edges for key in (edge.head, edge.tail))
    names = {key: number for number, key in enumerate(keys)}
    lines = [
        f"ranksep={_RANK_GAP / 72:.3f} nodesep={_BOX_GAP / 72:.3f} nslimit=20 mclimit=0.5",
        'node [shape=box fixedsize=true label=""] edge [dir=none]',
    ]
    for key, name in names.items():
        width, height = turned(*sizes[key])
        lines.append(f"{name} [width={width / 72:.3f} height={height / 72:.3f}]")
    for number, (tail, head, minlen, weight, _) in enumerate(edges):
        lines.append(f"{names[head]} -> {names[tail]} [key={number} {minlen=} {weight=}]")

    with closing(AGraph(string=f"digraph {{ {' '.join(lines)} }}")) as graph:
        graph.layout("dot")
        left, bottom, right, top = map(float, graph.graph_attr["bb"].split(","))

        def point(position: str) -> Point:
            x, y = map(float, position.split(","))
            return turned(x - left + _MARGIN, top - y + _MARGIN)

        boxes, routes = {}, []
        for key, name in names.items():
            (x, y), (width, height) = point(graph.get_node(name).attr["pos"]), sizes[key]
            boxes[key] = Box(x - width / 2, y - height / 2, width, height)
        for number, edge in enumerate(edges):
            found = graph.get_edge(names[edge.head], names[edge.tail], str(number)).attr["pos"]
            start, end = boxes[edge.tail].centre, boxes[edge.head].centre
            # Dot gives up on an edge now and then; a straight line is better than none.
            route = [*map(point, found.split())][::-1] if found else [start, start, end, end]
            routes.append((edge, route))
    return Piece(*turned(right - left + 2 * _MARGIN, top - bottom + 2 * _MARGIN), boxes, routes)
