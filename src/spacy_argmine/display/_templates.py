"""The templates, styles and scripts in `static/`."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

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


def page(
    template: str, parts: Sequence[str], *, live: bool = False, **values: Any
) -> Iterator[str]:
    """Stream a page that may run no script but its own.

    Args:
        template: It extends `shared/base.html`.
        parts: The page's styles and scripts. Each kind follows that of `shared/`, in this order.
        live: The page may talk to its server.
        values: For the template.
    """
    shared = ["base.css", "common.js", "search.js", "address.js", "print.js"]
    names = [
        *(f"shared/{name}" for name in shared),
        *(["shared/server.js"] if live else []),
        *parts,
    ]
    style, script = (asset(*(n for n in names if n.endswith(kind))) for kind in (".css", ".js"))
    digest = b64encode(sha256(script.encode()).digest()).decode()
    values |= {"style": style, "script": script, "digest": digest, "live": live}
    return templates.get_template(template).generate(values)
