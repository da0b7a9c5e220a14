"""One document of the page: its row in the index, and the HTML that opening it shows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from markupsafe import Markup

from spacy_argmine.display._differences import ERRORS, MEANINGS, tallies
from spacy_argmine.display._drawing import Palette, draw_arguments, draw_key
from spacy_argmine.display._outline import gist, outline
from spacy_argmine.display._passage import highlight
from spacy_argmine.display._scene import Scene, why_unread
from spacy_argmine.display._templates import templates
from spacy_argmine.display._text import one_line, opening
from spacy_argmine.graph import DistinctIds, Graph

_CONCLUSIONS_LISTED = 3


def addresses(graphs: Iterable[Graph]) -> Iterator[tuple[str, Graph]]:
    """Pair each graph with a name that no other has: its id, or its id and `#2`, `#3` and so on."""
    distinct = DistinctIds()
    for number, graph in enumerate(graphs, 1):
        yield distinct(one_line(graph.id or "") or f"Document {number}"), graph


def index_row(
    address: str, graph: Graph, scene: Scene, differences: Scene | None = None
) -> dict[str, Any]:
    """Return what the index shows and searches of a document, as JSON data."""
    statements = scene.statements.values()
    kinds = Counter(arrow.kind for arrow in scene.arrows.values())
    heading, conclusions = gist(scene)
    verdicts = sum(tallies(differences).values(), Counter()) if differences else None
    return {
        "address": address,
        "name": _name(address, graph),
        "heading": heading if statements else scene.remark,
        "conclusions": [opening(s.text, 300) for s in conclusions[:_CONCLUSIONS_LISTED]],
        "unlisted": len(conclusions[_CONCLUSIONS_LISTED:]),
        "text": one_line(" · ".join([graph.text, *(s.text for s in statements if s.is_implicit)])),
        "facts": _facts(graph),
        "claims": sum(s.is_claim for s in statements),
        "unsupported": len(scene.unsupported) if scene.has_gold_links else None,
        "propositions": len(statements),
        "supports": kinds["support"],
        "attacks": kinds["attack"],
        "errors": None if verdicts is None else sum(verdicts[verdict] for verdict in ERRORS),
    }


def article(address: str, graph: Graph, views: Mapping[str, Scene], palette: Palette) -> Markup:
    """Return a document's HTML, with a section for each view."""
    html = templates.get_template("document.html").render(
        name=_name(address, graph),
        facts=_facts(graph),
        views=views,
        palette=palette,
        meanings=MEANINGS,
        draw_arguments=draw_arguments,
        draw_key=draw_key,
        highlight=highlight,
        outline=outline,
        swatches=_swatches,
        tallies=tallies,
    )
    return Markup(html)


def _swatches(scene: Scene, palette: Palette) -> dict[str, str]:
    """Return the colour class of each type or verdict in the scene, by its name in the legend."""
    types = {s.type_name: palette.tone(s) for s in scene.statements.values() if not s.verdict}
    return types | {MEANINGS[v]: v for tally in tallies(scene).values() for v in tally}


def _name(address: str, graph: Graph) -> str:
    return one_line(graph.id or "") or address


def _facts(graph: Graph) -> dict[str, str]:
    """Return the metadata that fits on a line. The note on an unanalysed text is its remark."""
    return {
        one_line(key): text
        for key, value in graph.meta.items()
        if isinstance(value, str | int | float) and (text := one_line(str(value)))
        if key != "note" or not why_unread(graph)
    }
