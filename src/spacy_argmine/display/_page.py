"""The offline page, written as a stream.

Documents go out in batches: plain rows for the index, and their HTML gzipped, which the browser
unpacks when one of them is opened. So neither side holds more than a batch of maps.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from os import PathLike
from pathlib import Path
from typing import Any

from markupsafe import Markup

from spacy_argmine._atomic import atomic_path
from spacy_argmine.display._differences import differences
from spacy_argmine.display._document import addresses, article, index_row
from spacy_argmine.display._drawing import Palette
from spacy_argmine.display._scene import scene_of
from spacy_argmine.display._templates import page
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.graph import Graph

_BATCH_CHARACTERS = 500_000
_SAME_ORDER = "Give the gold graphs of the same texts, in the same order."
_SCRIPTS = "documents facets index places reader outline selection print keyboard"
VIEWER = ("map.css", "page.css", *(f"viewer/{name}.js" for name in _SCRIPTS.split()))


def write_html(
    graphs: Iterable[Graph], path: str | PathLike[str], *, gold: Iterable[Graph] | None = None
) -> None:
    """Write one page that holds every graph and needs no network.

    Args:
        graphs: The documents. They are read once, so this may be a generator.
        path: The HTML file. A failure leaves what was there.
        gold: The annotated graph of each text, in the same order. It adds a comparison.
    """
    if Path(path).is_dir():
        raise InputError(path, "this is a folder", "Name a file that ends in .html.")
    with atomic_path(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(offline_page(graphs, gold))


def offline_page(graphs: Iterable[Graph], gold: Iterable[Graph] | None) -> Iterator[str]:
    return page("page.html", [*VIEWER, "offline.js"], batches=_batches(graphs, gold))


def _batches(
    graphs: Iterable[Graph], gold: Iterable[Graph] | None
) -> Iterator[tuple[list[Any], str, Markup]]:
    """Yield rows, their packed articles, and the first of those for a browser without scripts."""
    palette, size = Palette(), 0
    rows, articles = [], []
    annotated = repeat(None) if gold is None else chain(gold, [None])
    number = 0
    for number, (address, graph) in enumerate(addresses(graphs), 1):
        wanted, scene = next(annotated), scene_of(graph)
        if gold is None:
            views = {"Map": scene}
        elif wanted is None:
            raise ArgmineError(f"Document {number} has no gold graph. {_SAME_ORDER}")
        elif wanted.text != graph.text:
            problem = f"Document {number} and its gold graph differ in text."
            raise ArgmineError(f"{problem} {_SAME_ORDER}")
        else:
            compared = differences(wanted, graph)
            views = {"Differences": compared, "Predicted": scene, "Gold": scene_of(wanted)}
        rows.append(index_row(address, graph, scene, views.get("Differences")))
        articles.append(article(address, graph, views, palette))
        if (size := size + len(articles[-1])) >= _BATCH_CHARACTERS:
            yield rows, _packed(articles), articles[0]
            rows, articles, size = [], [], 0
    if next(annotated) is not None:
        raise ArgmineError(f"Document {number + 1} has no prediction. {_SAME_ORDER}")
    if rows:
        yield rows, _packed(articles), articles[0]


def _packed(articles: list[Markup]) -> str:
    return b64encode(gzip.compress(json.dumps(articles).encode(), 6, mtime=0)).decode()
