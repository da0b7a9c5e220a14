"""Statements as boxes and arrows as lines, in SVG. The page and the picture share these."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from math import atan2, degrees
from string import ascii_uppercase
from typing import NamedTuple

from markupsafe import Markup

from spacy_argmine.display._elements import classes, join, tag
from spacy_argmine.display._layout import Box, Edge, Piece, Point, Size, lay_out
from spacy_argmine.display._scene import Arrow, Scene, Statement, name_of
from spacy_argmine.display._text import ems, is_right_to_left, shorten, wrap
from spacy_argmine.graph import CLAIM_TYPES, UNTYPED

_BOX_WIDTH = 232
_PADDING = 10
_INNER = _BOX_WIDTH - 2 * _PADDING
_FONT, _SMALL_FONT = 13, 11  # As in map.css.
_LINE, _SMALL_LINE = 17, 15
_MAX_LINES = 14
_BADGE = 18
_HEADING = 18
_OPEN_TONES = 6
_SIGNS = {"support": "M-4 0h8M0-4v8", "attack": "M-4 0h8"}
_HEADS = {
    "support": "M0 0l-9-4.5v9z",
    "attack": "M-2.5-5.5h-3v11h3z",
    "other": "M-1 0l-5-4-5 4 5 4z",
}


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
        unsupported = "unsupported" if statement.key in scene.unsupported else None
        implicit = "implicit" if statement.is_implicit else None
        return classes("node", self.tone(statement), unsupported, implicit)


class Figure(NamedTuple):
    width: float
    height: float
    markup: Markup


class _Card(NamedTuple):
    """The wrapped lines of a statement's box."""

    lines: list[str]
    footnotes: list[str]

    @property
    def size(self) -> Size:
        return _BOX_WIDTH, 32 + _LINE * len(self.lines) + _SMALL_LINE * len(self.footnotes)


def draw_arguments(scene: Scene, palette: Palette, *, narrow: bool = False) -> Iterator[Figure]:
    """Draw one figure for each group of linked statements, in text order.

    A group that is too large, or with `narrow` too wide for a page, comes in lettered parts.
    """
    unlinked = {statement.key for statement in scene.unlinked}
    cards = {key: _card(scene, s) for key, s in scene.statements.items() if key not in unlinked}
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
            _statement(scene, s, cards[key], box, palette, _after(own, parts[key]))
            for key, box in piece.boxes.items()
            if (s := scene.statements.get(key))
        )
        figure = Figure(piece.width, piece.height, join(*_arrows(scene, piece), *boxes))
        yield _headed(figure, f"Part {own}") if own else figure


def draw_statement(scene: Scene, statement: Statement, palette: Palette) -> Figure:
    card = _card(scene, statement)
    width, height = card.size
    box = Box(6, 6, width, height)
    return Figure(width + 12, height + 12, _statement(scene, statement, card, box, palette))


def draw_key(scene: Scene) -> Iterator[Figure]:
    """Draw a sample of each kind of arrow in the scene, with its name."""
    kinds = {arrow.kind for arrow in scene.arrows.values()}
    for kind in filter(kinds.__contains__, _HEADS):
        name = "other link" if kind == "other" else kind
        line = _line([(52, 11), (52, 11), (2, 11), (2, 11)], _HEADS[kind])
        badge = (
            _badge(Arrow("", (), "", kind), Box(22, 2, _BADGE, _BADGE)) if kind in _SIGNS else ""
        )
        sample = tag("g", line, badge, class_=f"sample {kind}")
        yield Figure(70 + ems(name) * _FONT, 22, join(sample, tag("text", name, x=58, y=15.5)))


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def _after(own: str | None, parts: list[str]) -> list[str]:
    """List a box's other parts in the order in which its tab visits them."""
    at = parts.index(own) if own in parts else 0
    return parts[at + 1 :] + parts[:at]


def _headed(figure: Figure, heading: str) -> Figure:
    body = tag("g", figure.markup, transform=f"translate(0 {_HEADING})")
    words = tag("text", heading, x=8, y=_HEADING - 2, class_="heading")
    return Figure(figure.width, figure.height + _HEADING, join(words, body))


def _also_in(parts: Sequence[str], box: Box) -> Markup:
    """Draw a tab on the lower edge of a box that stands in other parts too."""
    words = shorten(f"also in {', '.join(parts)}", 12)
    width = ems(words) * _SMALL_FONT + 12
    x, y = box.width - width - _PADDING, box.height - 8
    pill = tag("rect", x=x, y=y, width=width, height=15, rx=7.5)
    return tag("g", pill, tag("text", words, x=x + 6, y=y + 11), class_="also")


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


def _card(scene: Scene, statement: Statement) -> _Card:
    lines = list(islice(wrap(statement.text, _INNER / _FONT, ems), _MAX_LINES + 1))
    if len(lines) > _MAX_LINES:
        lines[-2:] = [shorten(" ".join(lines[-2:]) + " …", _INNER / _FONT)]
    remarks = scene.footnote(statement)
    return _Card(lines, list(wrap(remarks, _INNER / _SMALL_FONT, ems)) if remarks else [])


def _statement(
    scene: Scene,
    statement: Statement,
    card: _Card,
    box: Box,
    palette: Palette,
    parts: Sequence[str] = (),
) -> Markup:
    caption, corner = statement.caption, statement.corner
    room = (_INNER / _SMALL_FONT - ems(corner) - 1) / 1.1  # Bold letters are wider.
    direction = "rtl" if is_right_to_left(statement.text) else None
    right = _BOX_WIDTH - _PADDING
    lines = (
        tag("text", line, x=right if direction else _PADDING, y=35 + _LINE * i, direction=direction)
        for i, line in enumerate(card.lines)
    )
    top = 34 + _LINE * len(card.lines)
    footnotes = (
        tag("text", line, x=_PADDING, y=top + _SMALL_LINE * i, class_="small footnote")
        for i, line in enumerate(card.footnotes)
    )
    roles = [scene.describe(arrow) for arrow in scene.outgoing[statement.key]]
    return tag(
        "g",
        tag("title", "\n".join([f"{caption}: {statement.text}", *card.footnotes, *roles])),
        tag("rect", width=box.width, height=box.height, rx=6),
        tag("text", shorten(caption, room), x=_PADDING, y=18, class_="caption"),
        tag("text", corner, x=right, y=18, class_="small corner") if corner else "",
        *lines,
        *footnotes,
        _also_in(parts, box) if parts else "",
        class_=palette.box_classes(scene, statement),
        transform=f"translate({box.x:.1f} {box.y:.1f})",
        role="img",
        data_keys=statement.key,
        data_bounds=statement.bounds,
        data_score=scene.confidence(statement),
    )


def _arrows(scene: Scene, piece: Piece) -> Iterator[Markup]:
    lines = defaultdict(list)
    for edge, route in piece.routes:
        arrow = scene.arrows[edge.owner]
        arrives = (edge.tail, edge.head) == (arrow.key, arrow.target)
        lines[arrow.key].append(_line(route, _HEADS[arrow.kind] if arrives else None))
    for key, box in piece.boxes.items():
        if arrow_here := scene.arrows.get(key):
            yield tag(
                "g",
                tag("title", scene.describe(arrow_here)),
                *lines[key],
                _badge(arrow_here, box),
                class_=classes("link", arrow_here.kind, arrow_here.verdict),
                data_link=key,
                data_sources=" ".join(arrow_here.sources),
                data_target=arrow_here.target,
                data_score=scene.confidence(arrow_here),
            )


def _line(route: Sequence[Point], head: str | None) -> Markup:
    start, *curves = (f"{x:.1f} {y:.1f}" for x, y in route)
    line = tag("path", d=f"M{start}C{' '.join(curves)}", class_="line")
    if head is None:
        return line
    x, y = route[-1]
    x0, y0 = next((point for point in reversed(route) if point != (x, y)), (x, y))
    turn = f"translate({x:.1f} {y:.1f}) rotate({degrees(atan2(y - y0, x - x0)):.0f})"
    return join(line, tag("path", d=head, transform=turn, class_="head"))


def _badge_words(arrow: Arrow) -> str:
    words = [name_of(arrow.label) if arrow.kind == "other" else None, arrow.note]
    return ", ".join(shorten(word, 9) for word in words if word)


def _badge_width(arrow: Arrow) -> float:
    words = _badge_words(arrow)
    return _BADGE + (round(ems(words) * _SMALL_FONT) + 6 * (arrow.kind in _SIGNS) if words else 0)


def _badge(arrow: Arrow, box: Box) -> Markup:
    x, y = box.centre
    parts = [tag("rect", x=box.x, y=box.y, width=box.width, height=box.height, rx=_BADGE / 2)]
    if arrow.kind in _SIGNS:
        place = f"translate({box.x + _BADGE / 2:.1f} {y:.1f})"
        parts.append(tag("path", d=_SIGNS[arrow.kind], transform=place, class_="sign"))
        x += 5
    if words := _badge_words(arrow):
        parts.append(tag("text", words, x=x, y=y + 3.8))
    return join(*parts)
