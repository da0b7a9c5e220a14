"""A document's text in HTML, with its statements highlighted."""

from collections import defaultdict
from itertools import pairwise

from markupsafe import Markup

from spacy_argmine.display._drawing import Palette
from spacy_argmine.display._elements import classes, join, tag
from spacy_argmine.display._scene import Scene, Statement, Underline
from spacy_argmine.display._text import printable_in_place


def highlight(scene: Scene, palette: Palette) -> Markup:
    """Mark up the text, character for character, so that a script can count offsets in it.

    Statements may overlap, so the text is cut at every edge and each stretch lists its own.
    """
    text = printable_in_place(scene.text)
    opening: dict[int, list[tuple[int, Statement]]] = defaultdict(list)
    for statement in scene.statements.values():
        for start, end in statement.fragments:
            opening[start].append((end, statement))
    underlines = {underline.extent[0]: underline for underline in scene.underlines}
    indent = len(text) - len(text.lstrip())
    edges = {0, indent, len(text), *opening}
    edges.update(end for opened in opening.values() for end, _ in opened)
    edges.update(edge for underline in scene.underlines for edge in underline.extent)

    parts: list[str] = []
    active: list[tuple[int, Statement]] = []
    underline: Underline | None = None
    for start, end in pairwise(sorted(edges)):
        active = [item for item in active if item[0] > start] + opening[start]
        underline = underlines.get(start, underline)
        part = text[start:end] if end > indent else tag("span", text[start:end], hidden="")
        if active:
            part = _mark(scene, part, active, [s.key for _, s in opening[start]], palette)
        if underline and start < underline.extent[1]:
            style = classes("sentence", underline.verdict)
            part = tag("span", part, class_=style, data_score=underline.score)
        parts.append(part)
    return join(*parts)


def _mark(
    scene: Scene,
    words: str,
    active: list[tuple[int, Statement]],
    numbers: list[str],
    palette: Palette,
) -> Markup:
    # The statement that ends first is the innermost: it gives the colour and takes the pointer.
    statements = [statement for _, statement in sorted(active, key=lambda item: item[0])]
    scores = [score for s in statements if (score := scene.confidence(s)) is not None]
    return tag(
        "mark",
        words,
        class_=classes(palette.tone(statements[0]), "overlap" if len(statements) > 1 else None),
        data_keys=" ".join(statement.key for statement in statements),
        data_number=",".join(numbers) or None,
        data_score=max(scores) if len(scores) == len(statements) else None,
    )
