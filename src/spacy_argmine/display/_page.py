"""The offline page, as a file or in a notebook.

Documents go out in batches: plain rows for the index, and their HTML gzipped, which the browser
unpacks when one of them is opened. So neither side holds more than a batch of maps.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from itertools import islice, zip_longest
from os import PathLike
from pathlib import Path
from typing import Any

from markupsafe import Markup
from spacy.tokens import Doc, Span

from spacy_argmine._atomic import atomic_path
from spacy_argmine._wording import counted
from spacy_argmine.display._differences import differences
from spacy_argmine.display._document import addresses, article, index_row
from spacy_argmine.display._drawing import Palette, to_svg
from spacy_argmine.display._scene import scene_of
from spacy_argmine.display._templates import page
from spacy_argmine.display._tree import to_tree
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Format, Target
from spacy_argmine.graph import Graph, get_graph

_Documents = Doc | Graph | Iterable[Doc | Graph]

_BATCH_CHARACTERS = 500_000
_TREES_SHOWN = 10
_SAME_ORDER = "Give the gold graphs of the same texts, in the same order."
_SCRIPTS = "documents facets index places reader outline selection print keyboard"
VIEWER = ("map.css", "page.css", *(f"viewer/{name}.js" for name in _SCRIPTS.split()))


def write_html(
    graphs: Iterable[Graph], path: str | PathLike[str], *, gold: Iterable[Graph] | None = None
) -> None:
    """Write one page that holds every graph and needs no network. A failure leaves the old file.

    The graphs are read once. `gold` has the annotations of the same texts, to compare with.
    """
    if Path(path).is_dir():
        raise InputError(path, "this is a folder", "Name a file that ends in .html.")
    with atomic_path(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(_page(graphs, gold))


def _write_page(graphs: Iterable[Graph], target: Target) -> None:
    write_html(graphs, target.path)


def _write_picture(graphs: Iterable[Graph], target: Target) -> None:
    if len(first := list(islice(graphs, 2))) != 1:
        raise InputError(target.name, "a file in svg holds one document", "Write .html instead.")
    target.path.write_text(to_svg(*first), encoding="utf-8")


FORMATS = (
    Format("html", (".html", ".htm"), write=_write_page, is_view=True),
    Format("svg", (".svg",), write=_write_picture, is_view=True),
)


@dataclass(frozen=True, repr=False)
class _Rendering:
    html: str
    trees: str

    def _repr_html_(self) -> str:
        # A frame of its own keeps styles, ids and keys apart from the notebook and other maps.
        return (
            f'<iframe title="Argument map" srcdoc="{escape(self.html)}" '
            'style="width:100%;height:640px;border:1px solid #d8dde5;border-radius:6px"></iframe>'
        )

    def __repr__(self) -> str:
        return self.trees


def render(docs: _Documents, gold: _Documents | None = None) -> _Rendering:
    """Return what a notebook shows as the map page, and a console as trees.

    `docs` is a Doc or a Graph, or several. `gold` has their annotations, to compare with.
    """
    graphs = list(_graphs(docs))
    html = "".join(_page(graphs, None if gold is None else _graphs(gold)))
    trees = [to_tree(graph) for graph in graphs[:_TREES_SHOWN]]
    if len(graphs) > _TREES_SHOWN:
        trees.append(f"… and {counted(len(graphs) - _TREES_SHOWN, 'more document')}")
    return _Rendering(html, "\n\n".join(trees) or "No documents.")


def _graphs(docs: _Documents) -> Iterator[Graph]:
    # A string and a Span can be iterated, but the error should name them and not their items.
    for item in [docs] if isinstance(docs, Doc | Graph | Span | str) else docs:
        if not isinstance(item, Doc | Graph):
            problem = f"render takes Docs or Graphs, not a {type(item).__name__}"
            raise TypeError(f"{problem}: try render(nlp(text))")
        yield get_graph(item) if isinstance(item, Doc) else item


def _page(graphs: Iterable[Graph], gold: Iterable[Graph] | None) -> Iterator[str]:
    return page("page.html", [*VIEWER, "offline.js"], batches=_batches(graphs, gold))


def _batches(
    graphs: Iterable[Graph], gold: Iterable[Graph] | None
) -> Iterator[tuple[list[Any], str, Markup]]:
    """Yield rows, their packed articles, and the first of those for a browser without scripts."""
    palette, size = Palette(), 0
    rows, articles = [], []
    pairs = zip_longest(addresses(graphs), () if gold is None else gold)
    for number, (named, wanted) in enumerate(pairs, 1):
        if not named or (gold is not None and wanted is None):
            lack = "gold graph" if named else "prediction"
            raise ArgmineError(f"Document {number} has no {lack}. {_SAME_ORDER}")
        address, graph = named
        views = {"Map": (scene := scene_of(graph))}
        if wanted is not None:
            if wanted.text != graph.text:
                problem = f"Document {number} and its gold graph differ in text."
                raise ArgmineError(f"{problem} {_SAME_ORDER}")
            compared = differences(wanted, graph)
            views = {"Differences": compared, "Predicted": scene, "Gold": scene_of(wanted)}
        rows.append(index_row(address, graph, scene, views.get("Differences")))
        articles.append(article(address, graph, views, palette))
        if (size := size + len(articles[-1])) >= _BATCH_CHARACTERS:
            yield rows, _packed(articles), articles[0]
            rows, articles, size = [], [], 0
    if rows:
        yield rows, _packed(articles), articles[0]


def _packed(articles: list[Markup]) -> str:
    return b64encode(gzip.compress(json.dumps(articles).encode(), 6, mtime=0)).decode()
