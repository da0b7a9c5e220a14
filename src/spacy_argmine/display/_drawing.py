"""A map's figures, for the page and for the picture. Their markup is in `static/drawing.svg`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, product
from math import atan2, degrees
from string import ascii_uppercase
from typing import NamedTuple

from markupsafe import Markup

from spacy_argmine.display._layout import Box, Edge, Piece, Point, lay_out
from spacy_argmine.display._scene import Arrow, Scene, Statement, name_of, scene_of
from spacy_argmine.display._templates import asset, macros
from spacy_argmine.display._text import ems, is_right_to_left, shorten, wrap
from spacy_argmine.graph import CLAIM_TYPES, UNTYPED, Graph

_SVG = "drawing.svg"
_BADGE, _HEADING, _HEADING_FONT, _ROW_WIDTH = 18, 18, 14, 1000
_OPEN_TONES = 6
_KINDS = {"support": "support", "attack": "attack", "other": "other link"}


class Palette:
    """The colour class of each type. An open label keeps its first colour through a page."""

    def __init__(self) -> None:
        self._open: dict[str, str] = {}

    def tone(self, statement: Statement) -> str:
        if statement.verdict:
            return statement.verdict
        if statement.is_thesis:
            return "major"
        if statement.label in (UNTYPED, "premise", *CLAIM_TYPES):
            return "claim" if statement.acts_as_claim else "premise"
        return self._open.setdefault(statement.label, f"open{len(self._open) % _OPEN_TONES}")

    def box_classes(self, scene: Scene, statement: Statement) -> str:
        unsupported = " unsupported" if statement.key in scene.unsupported else ""
        implicit = " implicit" if statement.is_implicit else ""
        return f"node {self.tone(statement)}{unsupported}{implicit}"


class Figure(NamedTuple):
    width: float
    height: float
    markup: Markup


class _Card:
    """The words of a statement's box, cut to fit. Each line comes after its place from the top."""

    WIDTH, PADDING, MAX_LINES = 232, 10, 14
    FONT, SMALL_FONT, LINE, SMALL_LINE = 13, 11, 17, 15  # The fonts are those of map.css.

    def __init__(self, scene: Scene, statement: Statement) -> None:
        inner = self.WIDTH - 2 * self.PADDING
        room, small_room = inner / self.FONT, inner / self.SMALL_FONT
        lines = list(islice(wrap(statement.text, room, ems), self.MAX_LINES + 1))
        if len(lines) > self.MAX_LINES:
            lines[-2:] = [shorten(" ".join(lines[-2:]) + " …", room)]
        footnotes = list(filter(None, wrap(scene.footnote(statement), small_room, ems)))
        roles = map(scene.describe, scene.outgoing[statement.key])
        self.statement, self.is_right_to_left = statement, is_right_to_left(statement.text)
        self.tooltip = "\n".join([f"{statement.caption}: {statement.text}", *footnotes, *roles])
        # Bold letters are wider.
        self.caption = shorten(statement.caption, (small_room - ems(statement.corner) - 1) / 1.1)
        self.lines = [(35 + self.LINE * n, line) for n, line in enumerate(lines)]
        top = 34 + self.LINE * len(lines)
        self.footnotes = [(top + self.SMALL_LINE * n, line) for n, line in enumerate(footnotes)]
        self.size = self.WIDTH, 32 + self.LINE * len(lines) + self.SMALL_LINE * len(footnotes)


def to_svg(graph: Graph) -> str:
    """Return the text of an SVG file: the graph's map, its unlinked propositions and a key."""
    scene, palette = scene_of(graph), Palette()
    arguments = list(draw_arguments(scene, palette))
    width = max([_ROW_WIDTH, *(figure.width for figure in arguments)])
    sections = [_rows(arguments, width, gap=16)] if arguments else []
    if scene.unlinked:
        sections += [_words("Not linked", "heading")] if arguments else []
        sections.append(_rows(_unlinked(scene, palette), width))
    if scene.remark:
        sections += map(_words, wrap(scene.remark, width / _HEADING_FONT, ems))
    else:
        sections.append(_rows(draw_key(scene), width, gap=8))
    return str(macros(_SVG).picture(graph.id, asset("map.css"), _rows(sections, 0, gap=8)))


def draw_arguments(scene: Scene, palette: Palette, *, narrow: bool = False) -> Iterator[Figure]:
    """Draw one figure for each group of linked statements, in text order.

    A group that is too large, or with `narrow` too wide for a page, comes in lettered parts.
    """
    svg, unlinked = macros(_SVG), {statement.key for statement in scene.unlinked}
    cards = {key: _Card(scene, s) for key, s in scene.statements.items() if key not in unlinked}
    sizes = {key: card.size for key, card in cards.items()}
    sizes |= {key: (_badge_width(arrow), _BADGE) for key, arrow in scene.arrows.items()}
    pieces = list(lay_out(sizes, list(_edges(scene)), narrow=narrow))
    copies = Counter(key for piece in pieces for key in piece.boxes)
    cut = [n for n, piece in enumerate(pieces) if any(copies[key] > 1 for key in piece.boxes)]
    letters = dict(zip(cut, _letters(), strict=False))
    parts = defaultdict(list)
    for number, letter in letters.items():
        for key in pieces[number].boxes:
            parts[key].append(letter)

    for number, piece in enumerate(pieces):
        own = letters.get(number)
        boxes = (
            svg.statement(scene, cards[key], box, palette, _also_in(parts[key], own))
            for key, box in piece.boxes.items()
            if key in cards
        )
        markup = Markup().join([*_links(scene, piece), *boxes])
        if own:
            yield Figure(piece.width, piece.height + _HEADING, svg.part(own, markup, _HEADING))
        else:
            yield Figure(piece.width, piece.height, markup)


def draw_key(scene: Scene) -> Iterator[Figure]:
    """Draw a sample of each kind of arrow in the scene, with its name."""
    for kind, name in _KINDS.items():
        if any(arrow.kind == kind for arrow in scene.arrows.values()):
            sample = macros(_SVG).sample(kind, name, Box(22, 2, _BADGE, _BADGE))
            yield Figure(70 + ems(name) * _Card.FONT, 22, sample)


def _edges(scene: Scene) -> Iterator[Edge]:
    """Route every arrow through a badge, where linked premises meet and undercuts land."""
    for key, arrow in scene.arrows.items():
        if arrow.target in scene.arrows:
            yield Edge(key, arrow.target, minlen=0, weight=1, owner=key)
        else:
            # Level with its first reason, a conclusion heads its argument as in an outline.
            siblings = scene.incoming[arrow.target]
            weight = len(siblings) + 1 if arrow is siblings[0] else 1
            yield Edge(key, arrow.target, minlen=2, weight=weight, owner=key)
        yield from (Edge(source, key, minlen=1, weight=30, owner=key) for source in arrow.sources)


def _links(scene: Scene, piece: Piece) -> Iterator[Markup]:
    lines = defaultdict(list)
    for edge, route in piece.routes:
        arrives = (edge.tail, edge.head) == (edge.owner, scene.arrows[edge.owner].target)
        lines[edge.owner].append((route, _last_angle(route) if arrives else None))
    for key, box in piece.boxes.items():
        if arrow := scene.arrows.get(key):
            yield macros(_SVG).link(scene, arrow, lines[key], box, _badge_words(arrow))


def _last_angle(route: Sequence[Point]) -> int:
    x, y = route[-1]
    x0, y0 = next((point for point in reversed(route) if point != (x, y)), (x, y))
    return round(degrees(atan2(y - y0, x - x0)))


def _badge_words(arrow: Arrow) -> str:
    words = [name_of(arrow.label) if arrow.kind == "other" else None, arrow.note]
    return ", ".join(shorten(word, 9) for word in words if word)


def _badge_width(arrow: Arrow) -> int:
    words, sign = _badge_words(arrow), 0 if arrow.kind == "other" else 6
    return _BADGE + (round(ems(words) * _Card.SMALL_FONT) + sign if words else 0)


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def _also_in(parts: list[str], own: str | None) -> str:
    """Name a box's other parts, in the order in which its tab visits them."""
    at = parts.index(own) if own in parts else 0
    others = ", ".join(parts[at + 1 :] + parts[:at])
    return others and shorten(f"also in {others}", 12)


def _unlinked(scene: Scene, palette: Palette) -> Iterator[Figure]:
    for statement in scene.unlinked:
        card = _Card(scene, statement)
        box = Box(6, 6, *card.size)
        markup = macros(_SVG).statement(scene, card, box, palette)
        yield Figure(box.width + 12, box.height + 12, markup)


def _words(text: str, style: str | None = None) -> Figure:
    return Figure(ems(text) * _HEADING_FONT + 12, 24, macros(_SVG).words(text, style))


def _rows(figures: Iterable[Figure], limit: float, gap: float = 0) -> Figure:
    """Set figures side by side, in rows no wider than `limit`."""
    placed = []
    x = y = width = height = 0.0
    for figure in figures:
        if x and x + figure.width > limit:
            x, y = 0, height + gap
        placed.append(((x, y), figure))
        width, height = max(width, x + figure.width), max(height, y + figure.height)
        x += figure.width + gap
    return Figure(width, height, macros(_SVG).placed(placed))
