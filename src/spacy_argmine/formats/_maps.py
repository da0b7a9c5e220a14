"""The argument map as an output format. `display` draws it."""

from collections.abc import Iterable
from itertools import islice

from spacy_argmine.errors import InputError
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Target
from spacy_argmine.graph import Graph


def write_page(graphs: Iterable[Graph], target: Target) -> None:
    from spacy_argmine.display import write_html

    write_html(graphs, target.path)


def write_picture(graphs: Iterable[Graph], target: Target) -> None:
    from spacy_argmine.display import to_svg

    if len(first := list(islice(graphs, 2))) != 1:
        raise InputError(target.name, "a file in svg holds one document", "Write .html instead.")
    target.path.write_text(to_svg(*first), encoding="utf-8")


FORMATS = (
    Format("html", (".html", ".htm"), write=write_page, is_view=True),
    Format("svg", (".svg",), write=write_picture, is_view=True),
)
