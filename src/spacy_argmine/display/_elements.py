"""Building HTML and SVG so that a plain string is always text, never markup."""

from html import escape

from markupsafe import Markup

from spacy_argmine.display._text import printable


def join(*children: str) -> Markup:
    return Markup("".join(c if isinstance(c, Markup) else escape(printable(c)) for c in children))


def tag(name: str, /, *children: str, **attributes: str | float | None) -> Markup:
    """Build an element. In attribute names `_` stands for `-`; None leaves an attribute out."""
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_quoted(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{listed}>{join(*children)}</{name}>")


def classes(*names: str | None) -> str:
    return " ".join(filter(None, names))


def _quoted(value: str | float) -> str:
    return escape(printable(value)) if isinstance(value, str) else str(round(value, 3))
