"""The templates, styles and scripts in `static/`."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from spacy_argmine._wording import counted
from spacy_argmine.display._text import printable

templates = Environment(
    loader=PackageLoader("spacy_argmine.display", "static"),
    autoescape=True,
    auto_reload=False,
    finalize=lambda value: printable(value) if type(value) is str else value,
    lstrip_blocks=True,
    trim_blocks=True,
    undefined=StrictUndefined,
)
templates.filters["counted"] = counted
templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


@cache
def asset(*names: str) -> Markup:
    """Return the text of these files, one after the other."""
    folder = files("spacy_argmine.display") / "static"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))
