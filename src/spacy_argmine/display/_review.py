"""The review page: the viewer, with an editor's controls and documents that come from a server."""

from collections.abc import Iterable
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from spacy_argmine.display._document import article, index_row
from spacy_argmine.display._drawing import Palette
from spacy_argmine.display._page import VIEWER
from spacy_argmine.display._scene import Scene, scene_of
from spacy_argmine.display._templates import page
from spacy_argmine.graph import Graph

_SCRIPTS = ("waiting", "server", "words", "aiming", "dragging", "editor")
_PARTS = ("review/review.css", *(f"review/{name}.js" for name in _SCRIPTS))


def review_page(rows: Iterable[dict[str, Any]], session: dict[str, Any]) -> str:
    """Return the page, with its index `rows` and the state of the review, both as JSON data."""
    return "".join(
        page("review.html", [*VIEWER, *_PARTS], live=True, rows=list(rows), session=session)
    )


def review_row(address: str, graph: Graph) -> dict[str, Any]:
    """Return a document's row of the index."""
    return index_row(address, graph, _as_typed(graph))


def review_view(address: str, graph: Graph, palette: Palette) -> dict[str, Any]:
    """Return a document's `html`, the graph's `parts` by their keys in it, and a `cycle`."""
    scene = _as_typed(graph)
    parts: dict[str, Any] = {
        scene.keys[p.id]: {"id": p.id, "label": p.label} for p in graph.propositions
    }
    for link in graph.links:
        arrow = scene.arrows[scene.keys[link.id]]
        parts[arrow.key] = {"id": link.id, "label": link.label, "route": scene.route(arrow)}
    html = article(address, graph, {"Map": scene}, palette)
    return {"html": html, "parts": parts, "cycle": _cycle(scene)}


def _cycle(scene: Scene) -> str | None:
    """Name statements that argue in a circle, as in `1 → 3 → 1`."""
    reasons = {
        key: [source for arrow in scene.incoming[key] for source in arrow.sources]
        for key in scene.statements
    }
    try:
        TopologicalSorter(reasons).prepare()
    except CycleError as error:
        return " → ".join(error.args[1])
    return None


def _as_typed(graph: Graph) -> Scene:
    """Show the types that will be saved, and underline only the claims that no type shows."""
    layers: Any = {**graph.layers, "types": "gold", "claims": "predicted"}
    typed = set(graph.with_claims().claims)
    claims = tuple(claim for claim in graph.claims if claim not in typed)
    return scene_of(replace(graph, layers=layers, claims=claims))
