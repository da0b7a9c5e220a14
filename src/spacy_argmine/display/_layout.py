"""Placing boxes and routing edges. This module knows nothing of arguments.

The layout is Graphviz's `dot`, which the wheels of PyGraphviz bundle. It takes each box's size,
handles cycles, and routes edges around boxes. It only ever sees numbers, never users' text.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import pairwise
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
_PORT_GAP = 13
_RUN_IN = 9  # The straight end of an edge, under its arrowhead.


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
            piece = across = _left_to_right(sizes, part)
            if across.width > _WIDE:
                turned = _left_to_right(
                    {k: (b.height, b.width) for k, b in across.boxes.items()}, part
                )
                piece = _transposed(turned) if turned.height < across.width else across
            if narrow and piece.width > _WIDE:
                yield from (_left_to_right(sizes, band) for band in _bands(across))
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


def _left_to_right(sizes: Mapping[str, Size], edges: Sequence[Edge]) -> Piece:
    own = {key: sizes[key] for edge in edges for key in (edge.head, edge.tail)}
    boxes, splines = _run_dot(own, edges)
    routes = _tidied(boxes, edges, splines)
    corners = [p for b in boxes.values() for p in ((b.x, b.y), (b.x + b.width, b.y + b.height))]
    xs, ys = zip(*corners, *(point for route in routes for point in route), strict=True)
    dx, dy = _MARGIN - min(xs), _MARGIN - min(ys)
    return Piece(
        max(xs) + dx + _MARGIN,
        max(ys) + dy + _MARGIN,
        {key: box._replace(x=box.x + dx, y=box.y + dy) for key, box in boxes.items()},
        [(e, [(x + dx, y + dy) for x, y in r]) for e, r in zip(edges, routes, strict=True)],
    )


def _transposed(piece: Piece) -> Piece:
    boxes = {key: Box(b.y, b.x, b.height, b.width) for key, b in piece.boxes.items()}
    routes = [(edge, [(y, x) for x, y in route]) for edge, route in piece.routes]
    return Piece(piece.height, piece.width, boxes, routes)


def _run_dot(
    sizes: Mapping[str, Size], edges: Sequence[Edge]
) -> tuple[dict[str, Box], list[list[Point]]]:
    """Run dot top-down, where it keeps siblings in the given order, and turn the result."""

    def turned(position: str) -> Point:
        x, y = position.split(",")
        return -float(y), float(x)

    names = {key: number for number, key in enumerate(sizes)}
    lines = [
        f"ranksep={_RANK_GAP / 72:.3f} nodesep={_BOX_GAP / 72:.3f} nslimit=20 mclimit=0.5",
        'node [shape=box fixedsize=true label=""] edge [dir=none]',
        *(f"{names[k]} [width={h / 72:.3f} height={w / 72:.3f}]" for k, (w, h) in sizes.items()),
        *(
            f"{names[e.head]} -> {names[e.tail]} [key={n} minlen={e.minlen} weight={e.weight}]"
            for n, e in enumerate(edges)
        ),
    ]
    with closing(AGraph(string=f"digraph {{ {' '.join(lines)} }}")) as graph:
        graph.layout("dot")
        boxes = {}
        for key, (width, height) in sizes.items():
            x, y = turned(graph.get_node(names[key]).attr["pos"])
            boxes[key] = Box(x - width / 2, y - height / 2, width, height)
        splines = []
        for number, edge in enumerate(edges):
            found = graph.get_edge(names[edge.head], names[edge.tail], str(number)).attr["pos"]
            tail, head = boxes[edge.tail].centre, boxes[edge.head].centre
            # Dot gives up on an edge now and then; a straight line is better than none.
            splines.append(
                [*map(turned, found.split())][::-1] if found else [tail, tail, head, head]
            )
    return boxes, splines


def _tidied(
    boxes: Mapping[str, Box], edges: Sequence[Edge], splines: Sequence[list[Point]]
) -> list[list[Point]]:
    """Redraw edges as even curves, each to its own spot: dot aims at centres and hits corners."""
    widths: dict[int, float] = defaultdict(float)
    column = {key: round(box.centre[0]) for key, box in boxes.items()}
    for key, box in boxes.items():
        widths[column[key]] = max(widths[column[key]], box.width)
    neighbours = set(pairwise(sorted(widths)))
    arriving = defaultdict(list)
    for number, edge in enumerate(edges):
        head, spline = boxes[edge.head], splines[number]
        if (column[edge.head], column[edge.tail]) in neighbours:
            arriving[edge.head].append((boxes[edge.tail].centre[1], number))
        elif abs(spline[-1][0] - head.x - head.width) < 2:
            arriving[edge.head].append((spline[-4][1], number))

    curves = list(splines)
    for key, arrivals in arriving.items():
        head = boxes[key]
        ports = _ports(head, sorted(y for y, _ in arrivals))
        for (y, number), port in zip(sorted(arrivals), ports, strict=True):
            tail = edges[number].tail
            start, end = (boxes[tail].x, y), (head.x + head.width, port)
            if (column[key], column[tail]) not in neighbours:
                *before, (x, last_y), (_, end_y) = splines[number]
                curves[number] = [*before, (x, last_y + port - end_y), end]
                continue
            run_in = 0 if key == edges[number].owner else _RUN_IN
            # Only the gap between the two columns is sure to be free of boxes.
            leave = column[tail] - widths[column[tail]] / 2, y
            enter = column[key] + widths[column[key]] / 2 + run_in, port
            middle = (leave[0] + enter[0]) / 2
            bend = [(middle, y), (middle, port), enter]
            curves[number] = [start, start, leave, leave, *bend, enter, end, end]
    return curves


def _ports(box: Box, origins: Sequence[float]) -> list[float]:
    """Spread edges along a box's side. If there is room, one from straight ahead stays so."""
    middle, reach = box.centre[1], max(box.height / 2 - 10, 0)
    step = min(_PORT_GAP, 2 * reach / max(len(origins) - 1, 1))
    ahead = min(range(len(origins)), key=lambda i: abs(origins[i] - middle))
    first = min(
        max(middle - ahead * step, middle - reach), middle + reach - (len(origins) - 1) * step
    )
    return [first + i * step for i in range(len(origins))]
