"""The offline page, written as a stream.

Documents go out in batches: plain rows for the index, and their HTML gzipped, which the browser
unpacks when one of them is opened. So neither side holds more than a batch of maps.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from string import Template

from spacy_argmine._atomic import atomic_path
from spacy_argmine.display._assets import asset
from spacy_argmine.display._document import Row, present
from spacy_argmine.display._drawing import Palette
from spacy_argmine.display._elements import Markup, tag
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.graph import Graph

_BATCH_CHARACTERS = 500_000
_SAME_ORDER = "Give the gold graphs of the same texts, in the same order."


def write_html(
    graphs: Iterable[Graph], path: str | PathLike[str], *, gold: Iterable[Graph] | None = None
) -> None:
    """Write one page that holds every graph and needs no network.

    `gold` has the annotated graph of each text, in the same order, and adds a comparison.
    """
    if Path(path).is_dir():
        raise InputError(path, "this is a folder", "Name a file that ends in .html.")
    with atomic_path(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(page(graphs, gold))


def page(graphs: Iterable[Graph], gold: Iterable[Graph] | None) -> Iterator[str]:
    script = asset("page.js")
    opening, closing = asset("page.html").split("$documents")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    yield Template(opening).substitute(style=asset("map.css") + asset("page.css"), digest=digest)
    palette, size = Palette(), 0
    batch: list[tuple[Row, Markup]] = []
    for number, (graph, wanted) in enumerate(_paired(graphs, gold), 1):
        row, article = present(graph, wanted, number, palette)
        if number == 1:
            yield tag("noscript", article)
        batch.append((row, article))
        size += len(article)
        if size >= _BATCH_CHARACTERS:
            yield _packed(batch)
            batch, size = [], 0
    if batch:
        yield _packed(batch)
    yield Template(closing).substitute(script=script)


def _paired(
    graphs: Iterable[Graph], gold: Iterable[Graph] | None
) -> Iterator[tuple[Graph, Graph | None]]:
    if gold is None:
        yield from ((graph, None) for graph in graphs)
        return
    for number, (graph, wanted) in enumerate(zip_longest(graphs, gold), 1):
        if graph is None or wanted is None:
            lacking = "prediction" if graph is None else "gold graph"
            raise ArgmineError(f"Document {number} has no {lacking}. {_SAME_ORDER}")
        if graph.text != wanted.text:
            raise ArgmineError(
                f"Document {number} and its gold graph differ in text. {_SAME_ORDER}"
            )
        yield graph, wanted


def _packed(batch: list[tuple[Row, Markup]]) -> str:
    rows, articles = zip(*batch, strict=True)
    # With no `<` in it, no text can end the element that holds it.
    listed = json.dumps(rows, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    zipped = gzip.compress(json.dumps(articles, ensure_ascii=False).encode(), 6, mtime=0)
    return (
        f'<script type="application/json" class="rows">{listed}</script>\n'
        f'<script type="application/gzip" class="articles">{b64encode(zipped).decode()}</script>\n'
    )
