"""One map as a picture that stands alone."""

from collections.abc import Iterable
from math import ceil

from spacy_argmine.display._drawing import Figure, Palette, draw_arguments, draw_key, draw_statement
from spacy_argmine.display._elements import join, tag
from spacy_argmine.display._scene import scene_of
from spacy_argmine.display._templates import asset
from spacy_argmine.display._text import ems, wrap
from spacy_argmine.graph import Graph

_FONT = 14  # The larger of the sizes in map.css.
_MARGIN = 12
_ROW_WIDTH = 1000


def to_svg(graph: Graph) -> str:
    """Return the text of an SVG file: the graph's map, its unlinked propositions and a key."""
    scene, palette = scene_of(graph), Palette()
    arguments = list(draw_arguments(scene, palette))
    width = max([_ROW_WIDTH, *(figure.width for figure in arguments)])
    sections = [_rows(arguments, width, gap=16)] if arguments else []
    if scene.unlinked:
        sections += [_words("Not linked", "heading")] if arguments else []
        sections.append(_rows((draw_statement(scene, s, palette) for s in scene.unlinked), width))
    if scene.remark:
        lines = wrap(scene.remark, width / _FONT, ems)
        sections += map(_words, lines)
    else:
        sections.append(_rows(draw_key(scene), width, gap=8))
    whole = _rows(sections, 0, gap=8)
    width, height = ceil(whole.width) + 2 * _MARGIN, ceil(whole.height) + 2 * _MARGIN
    picture = tag(
        "svg",
        tag("title", f"Argument map of {graph.id}" if graph.id else "Argument map"),
        tag("style", asset("map.css")),
        tag("rect", width=width, height=height, fill="#fff"),
        tag("g", whole.markup, transform=f"translate({_MARGIN} {_MARGIN})"),
        xmlns="http://www.w3.org/2000/svg",
        class_="argmine",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
    )
    return f"{picture}\n"


def _words(text: str, style: str | None = None) -> Figure:
    return Figure(ems(text) * _FONT + 12, 24, tag("text", text, x=6, y=20, class_=style))


def _rows(figures: Iterable[Figure], limit: float, gap: float = 0) -> Figure:
    """Set figures side by side, in rows no wider than `limit`."""
    placed = []
    x = y = width = height = 0.0
    for figure in figures:
        if x and x + figure.width > limit:
            x, y = 0, height + gap
        placed.append(tag("g", figure.markup, transform=f"translate({x:.1f} {y:.1f})"))
        width, height = max(width, x + figure.width), max(height, y + figure.height)
        x += figure.width + gap
    return Figure(width, height, join(*placed))
