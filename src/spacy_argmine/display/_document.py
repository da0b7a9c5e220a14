"""One document of the page: its row in the index, and the HTML that opening it shows."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from spacy_argmine.display._differences import differences
from spacy_argmine.display._drawing import Figure, Palette, draw_arguments, draw_key
from spacy_argmine.display._elements import Markup, classes, join, tag
from spacy_argmine.display._passage import highlight
from spacy_argmine.display._scene import Scene, Statement, Verdict, scene_of
from spacy_argmine.display._text import one_line
from spacy_argmine.graph import Graph

_ERRORS: tuple[Verdict, ...] = ("differs", "missed", "extra")
_MEANINGS: dict[Verdict, str] = {
    "correct": "correct",
    "differs": "differs: other label or bounds",
    "missed": "missed: only in gold",
    "extra": "extra: only predicted",
    "unscored": "unscored: annotated on one side only",
}


class Row(NamedTuple):
    """An entry of the index. page.js unpacks the fields in this order."""

    name: str
    lead: str
    searchable: str
    claims: int
    propositions: int
    supports: int
    attacks: int
    errors: int | None


def present(graph: Graph, gold: Graph | None, number: int, palette: Palette) -> tuple[Row, Markup]:
    scene = scene_of(graph)
    views, errors = {"Map": scene}, None
    if gold is not None:
        views = {
            "Differences": differences(gold, graph),
            "Predicted": scene,
            "Gold": scene_of(gold),
        }
        tallies = _tallies(views["Differences"]).values()
        errors = sum(tally[verdict] for tally in tallies for verdict in _ERRORS)
    name = one_line(graph.id or "") or f"Document {number}"
    facts = _facts(graph)
    article = tag(
        "article",
        tag(
            "header",
            tag("h2", name, dir="auto"),
            tag("dl", *(tag("div", tag("dt", k), tag("dd", v, dir="auto")) for k, v in facts)),
        ),
        *(_view(title, view, palette) for title, view in views.items()),
    )
    statements = scene.statements.values()
    implicit = [s.text for s in statements if not s.fragments]
    kinds = Counter(arrow.kind for arrow in scene.arrows.values())
    row = Row(
        name,
        _lead(scene),
        one_line(" · ".join([graph.text, *implicit, *(value for _, value in facts)])),
        sum(s.is_claim for s in statements),
        len(statements),
        kinds["support"],
        kinds["attack"],
        errors,
    )
    return row, article


def _facts(graph: Graph) -> list[tuple[str, str]]:
    """The metadata that fits on a line. The note on an unanalysed document is its remark."""
    return [
        (one_line(key), text)
        for key, value in graph.meta.items()
        if isinstance(value, str | int | float) and (text := one_line(str(value)))
        if graph.layers or key != "note"
    ]


def _lead(scene: Scene) -> str:
    """What the document argues: its chief conclusion, or why there is none."""

    def weight(s: Statement) -> tuple[bool, bool, int, bool]:
        replies = len(scene.incoming[s.key])
        return (
            s.label == "major_claim",
            not scene.outgoing[s.key] and replies > 0,
            replies,
            s.is_claim,
        )

    chief = max(scene.statements.values(), key=weight, default=None)
    return chief.text[:300] if chief else scene.remark or ""


def _tallies(scene: Scene) -> dict[str, Counter[Verdict]]:
    tallies = {
        "Propositions": Counter(s.verdict for s in scene.statements.values() if s.verdict),
        "Links": Counter(arrow.verdict for arrow in scene.arrows.values() if arrow.verdict),
        "Claim sentences": Counter(line.verdict for line in scene.underlines if line.verdict),
    }
    return {name: tally for name, tally in tallies.items() if tally}


def _view(title: str, scene: Scene, palette: Palette) -> Markup:
    figures = [_inline(figure) for figure in draw_arguments(scene, palette, narrow=True)]
    unlinked = [_item(scene, statement, palette) for statement in scene.unlinked]
    text = tag("div", highlight(scene, palette), class_="passage")
    return tag(
        "section",
        tag("div", *_legend(scene, palette), class_="legend"),
        tag("div", text, class_="pane text", role="region", aria_label="Text", tabindex=0),
        tag(
            "div",
            _score_table(scene),
            tag("p", scene.remark, class_="remark") if scene.remark else "",
            tag("div", *figures, class_="figures") if figures else "",
            tag("h3", f"Not linked ({len(unlinked)})") if unlinked and figures else "",
            tag("ul", *unlinked, class_="unlinked") if unlinked else "",
            class_="pane map",
            role="region",
            aria_label="Map",
        ),
        class_="view",
        data_view=title,
    )


def _inline(figure: Figure) -> Markup:
    width, height = ceil(figure.width), ceil(figure.height)
    view_box = f"0 0 {width} {height}"
    style = f"--width:{width}"
    return tag("svg", figure.markup, class_="argmine", viewBox=view_box, style=style)


def _item(scene: Scene, statement: Statement, palette: Palette) -> Markup:
    remarks = " · ".join(filter(None, [statement.speaker, *scene.remarks_on(statement)]))
    return tag(
        "li",
        tag("b", statement.caption),
        tag("small", statement.standing, class_="corner"),
        tag("p", statement.text, dir="auto"),
        tag("small", remarks) if remarks else "",
        class_=classes(
            "node", palette.tone(statement), None if statement.fragments else "implicit"
        ),
        data_keys=statement.key,
        data_score=statement.score,
    )


def _legend(scene: Scene, palette: Palette) -> Iterator[Markup]:
    names = {
        _MEANINGS[s.verdict] if s.verdict else s.type_name: palette.tone(s)
        for s in scene.statements.values()
    }
    names |= {_MEANINGS[a.verdict]: a.verdict for a in scene.arrows.values() if a.verdict}
    yield from (tag("span", name, class_=f"swatch {tone}") for name, tone in sorted(names.items()))
    if scene.underlines:
        yield tag("span", "claim sentence", class_="sentence")
    yield from map(_inline, draw_key(scene))


def _score_table(scene: Scene) -> Markup:
    tallies = _tallies(scene)
    if not tallies:
        return join()
    verdicts = [v for v in _MEANINGS if v != "unscored" or any(t[v] for t in tallies.values())]
    head = tag("tr", tag("td"), *(tag("th", v, scope="col", class_=v) for v in verdicts))
    rows = (
        tag("tr", tag("th", name, scope="row"), *(tag("td", str(tally[v])) for v in verdicts))
        for name, tally in tallies.items()
    )
    return tag("table", head, *rows, class_="tally")
