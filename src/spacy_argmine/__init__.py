"""Argument mining for spaCy: claims, propositions, and support and attack links."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy_argmine.display import render

__all__ = ["render"]


def __getattr__(name: str) -> object:
    # Every spaCy user on the machine imports this package, so nothing loads before it is used.
    if name == "render":
        from spacy_argmine.display import render

        return render
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
