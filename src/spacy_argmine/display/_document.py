"""One document of the page: its row in the index, and the HTML that opening it shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from markupsafe import Markup

from spacy_argmine.display._differences import ERRORS, MEANINGS, tallies
from spacy_argmine.display._drawing import Palette, draw_arguments, draw_key
from spacy_argmine.display._outline import gist, outline
from spacy_argmine.display._scene import Scene, Statement, Underline, why_unread
from spacy_argmine.display._templates import filled
from spacy_argmine.display._text import one_line, opening, printable_in_place
from spacy_argmine.graph import DistinctIds, Graph

_CONCLUSIONS_LISTED = 3


class _Stretch(NamedTuple):
    """Words that lie in the same statements, innermost first. Those with `numbers` start here."""

    words: str
    is_indent: bool
    statements: list[Statement]
    numbers: str | None
    score: float | None
    underline: Underline | None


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
    return filled(
        "document.html",
        name=_name(address, graph),
        facts=_facts(graph),
        views=views,
        palette=palette,
        meanings=MEANINGS,
        draw_arguments=draw_arguments,
        draw_key=draw_key,
        outline=outline,
        stretches=_stretches,
        swatches=_swatches,
        tallies=tallies,
    )


def _stretches(scene: Scene) -> Iterator[_Stretch]:
    """Cut the text at every edge, and keep its length, so that a script can count offsets in it."""
    text = printable_in_place(scene.text)
    starting = defaultdict(list)
    for statement in scene.statements.values():
        for start, end in statement.fragments:
            starting[start].append((end, statement))
    underlines = {underline.extent[0]: underline for underline in scene.underlines}
    indent = len(text) - len(text.lstrip())
    edges = {0, indent, len(text), *starting}
    edges.update(end for started in starting.values() for end, _ in started)
    edges.update(edge for underline in scene.underlines for edge in underline.extent)
    active: list[tuple[int, Statement]] = []
    underline = None
    for start, end in pairwise(sorted(edges)):
        active = [item for item in active if item[0] > start] + starting[start]
        statements = [statement for _, statement in sorted(active, key=lambda item: item[0])]
        scores = [score for s in statements if (score := scene.confidence(s)) is not None]
        score = max(scores, default=None) if len(scores) == len(statements) else None
        numbers = ",".join(statement.key for _, statement in starting[start]) or None
        underline = underlines.get(start, underline)
        line = underline if underline and start < underline.extent[1] else None
        yield _Stretch(text[start:end], end <= indent, statements, numbers, score, line)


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
