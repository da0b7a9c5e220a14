"""The styles, script and frame that are written into pages and pictures."""

from functools import cache
from importlib.resources import files

from spacy_argmine.display._elements import Markup


@cache
def asset(name: str) -> Markup:
    return Markup((files(__package__) / "static" / name).read_text(encoding="utf-8"))
