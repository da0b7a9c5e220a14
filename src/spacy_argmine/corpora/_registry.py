"""Users' own corpora, from `--code` files and from installed packages."""

import re
from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import entry_points

from spacy_argmine.corpora._corpus import Corpus
from spacy_argmine.corpora.catalogue import CATALOGUE
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph

ENTRY_POINT_GROUP = "spacy_argmine_corpora"

_registered: dict[str, Callable[[], Corpus]] = {}


def register(name: str, build: Callable[[], Corpus]) -> None:
    """Make a corpus known to `load` and `prepare` as `name`.

    `build` returns it when it is needed, with everything as `train` if it has no splits.
    """
    check_name(name)
    _registered[name] = build


def check_name(name: str) -> None:
    """Refuse a name that is the catalogue's, or that no folder can have."""
    if name.casefold() in (*CATALOGUE, "auto"):
        raise ArgmineError(f"The name {name!r} is the catalogue's. Give your corpus another.")
    if not re.fullmatch(r"[^./\\][^/\\]*", name) or not name.isprintable():
        raise ArgmineError(
            f"{name!r} cannot name a corpus. Use a folder name that does not start with a dot."
        )


def registered_names() -> list[str]:
    """Return the names of the corpora that `register` or an installed package has added."""
    installed = entry_points(group=ENTRY_POINT_GROUP).names
    return sorted({*_registered, *installed} - CATALOGUE.keys())


def build_registered(name: str) -> Corpus:
    build = _registered.get(name) or entry_points(group=ENTRY_POINT_GROUP)[name].load()
    corpus = build()
    if not isinstance(corpus, Corpus) or not isinstance(corpus.splits, dict):
        raise ArgmineError(f"The function of {name!r} must return a Corpus with a dict of splits.")
    splits = {split: list(graphs) for split, graphs in corpus.splits.items()}
    for split, graphs in splits.items():
        if not re.fullmatch(r"train|dev|test(-[\w-]+)?", split):
            raise ArgmineError(
                f"{name!r} has a split {split!r}. Use train, dev, test or test-NAME."
            )
        if not all(isinstance(graph, Graph) for graph in graphs):
            raise ArgmineError(f"The split {split!r} of {name!r} must hold only Graph objects.")
    return replace(corpus, name=name, splits=splits)
