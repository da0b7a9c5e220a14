"""The argument map as output formats."""

from collections.abc import Iterable
from itertools import islice

from spacy_argmine.display._page import write_html
from spacy_argmine.display._svg import to_svg
from spacy_argmine.errors import InputError
from spacy_argmine.formats import Format, Target
from spacy_argmine.graph import Graph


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
