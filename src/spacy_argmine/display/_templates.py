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
from spacy_argmine.display._text import ems, printable

_SHARED = ["base.css", "common.js", "search.js", "address.js", "print.js"]


def _shown(value: object) -> object:
    if isinstance(value, float):
        return round(value, 3)
    return printable(value) if type(value) is str else value


_templates = Environment(
    loader=PackageLoader("spacy_argmine.display", "static"),
    autoescape=True,
    auto_reload=False,
    finalize=_shown,
    lstrip_blocks=True,
    trim_blocks=True,
    undefined=StrictUndefined,
)
_templates.filters.update(counted=counted, ems=ems, xy=lambda at: f"{at[0]:.1f} {at[1]:.1f}")
_templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


@cache
def macros(template: str) -> Any:
    return _templates.get_template(template).module


@cache
def asset(*names: str) -> Markup:
    """Return the text of these files, one after the other."""
    folder = files("spacy_argmine.display") / "static"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))


def filled(template: str, **values: Any) -> Markup:
    return Markup(_templates.get_template(template).render(values))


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
    shared = [*_SHARED, "server.js"] if live else _SHARED
    names = [*(f"shared/{name}" for name in shared), *parts]
    style, script = (asset(*(n for n in names if n.endswith(kind))) for kind in (".css", ".js"))
    digest = b64encode(sha256(script.encode()).digest()).decode()
    values |= {"style": style, "script": script, "digest": digest, "live": live}
    return _templates.get_template(template).generate(values)
