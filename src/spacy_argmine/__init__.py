"""Argument mining for spaCy: claims, propositions, and support and attack links."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy_argmine.analysis import analyze as analyze
    from spacy_argmine.analysis.relating import relate as relate
    from spacy_argmine.display import render as render
    from spacy_argmine.keypoints import summarize as summarize
    from spacy_argmine.ready import load as load
    from spacy_argmine.training import evaluate as evaluate
    from spacy_argmine.training import train as train

    __version__: str

# The package that defines each public name.
_HOMES = {
    "analyze": "analysis",
    "evaluate": "training",
    "load": "ready",
    "relate": "analysis.relating",
    "render": "display",
    "summarize": "keypoints",
    "train": "training",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    # Every spaCy user on the machine imports this package, so nothing loads before it is used.
    if name == "__version__":
        return import_module("importlib.metadata").version("spacy-argmine")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, "__version__"})
