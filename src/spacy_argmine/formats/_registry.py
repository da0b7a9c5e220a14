"""The formats that are known: ours, those of installed packages, and those of `--code` files."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import TypeVar

from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.graph import Graph

ENTRY_POINT_GROUP = "spacy_argmine_formats"
# Modules with a `FORMAT`, or several `FORMATS`. Where formats share a suffix, the earlier one is
# asked first, and is the one that is written.
_TOOLS = "jsonl docbin brat cdcp arggraph aif doccano label_studio prodigy xmi argdown kialo"
_BUILT_IN = (*(f"annotations.{tool}" for tool in _TOOLS.split()), "texts.tables")


@dataclass(frozen=True)
class Format:
    """A file format.

    `read` yields the graphs of one file; its keyword-only parameters are the format's options.
    `sniff` says whether a file with one of the `suffixes` is of this format. A format that holds
    many documents in a file has `write`; one with files for each document has `render`, which
    gives their text by suffix, and may have `configure`, which gives further files for the
    finished folder by name. `loses` names what the format cannot hold. `text_suffix` marks
    standoff annotation: a text that lacks its annotation file is an unannotated document.
    A format that `is_view` shows results to people, and is not for exchanging annotations.
    """

    name: str
    suffixes: tuple[str, ...]
    read: Callable[..., Iterable[Graph]] | None = None
    sniff: Callable[[Source], bool] | None = None
    write: Callable[[Iterable[Graph], Target], None] | None = None
    render: Callable[[Graph, Target], Mapping[str, str]] | None = None
    configure: Callable[[Path], Mapping[str, str]] | None = None
    loses: tuple[str, ...] = ()
    text_suffix: str | None = None
    is_view: bool = False

    @property
    def options(self) -> set[str]:
        """The names of the options that `read` takes."""
        parameters = inspect.signature(self.read).parameters.values() if self.read else ()
        return {p.name for p in parameters if p.kind is p.KEYWORD_ONLY}

    def suffix_of(self, name: str) -> str:
        """The longest of the format's suffixes that ends this file name, or an empty string."""
        return max(
            (s for s in self.suffixes if name.lower().endswith(s.lower())), key=len, default=""
        )


F = TypeVar("F", bound=Format)
_registered: dict[str, Format] = {}


def register(format: Format) -> None:
    """Make a format known. It goes before the built-in ones, and replaces one of its name."""
    _registered[format.name] = format


def readers() -> dict[str, Format]:
    return {name: format for name, format in _known().items() if format.read}


def writers(views: bool = False) -> dict[str, Format]:
    writable = (format for format in _known().values() if format.write or format.render)
    return {format.name: format for format in writable if views or not format.is_view}


def choose(name: str, formats: Mapping[str, Format], verb: str) -> Format:
    for known, format in formats.items():
        if known.lower() == name.lower():
            return format
    raise ArgmineError(f"{name!r} is no format that can be {verb}. Use {', '.join(formats)}.")


def by_suffix(name: str, formats: Iterable[F]) -> list[F]:
    """The formats that a file of this name may have. The longest suffix comes first."""
    fitting = (format for format in formats if format.suffix_of(name))
    return sorted(fitting, key=lambda format: -len(format.suffix_of(name)))


def _known() -> dict[str, Format]:
    formats = dict(_registered)
    for format in _installed():
        formats.setdefault(format.name, format)
    return formats


@cache
def _installed() -> list[Format]:
    formats = []
    for point in entry_points(group=ENTRY_POINT_GROUP):
        if not isinstance(format := point.load(), Format):
            raise ArgmineError(f"The entry point {point.value} must name a formats.Format.")
        formats.append(format)
    for module in (import_module(f"{__package__}.{name}") for name in _BUILT_IN):
        formats += getattr(module, "FORMATS", None) or [module.FORMAT]
    return formats
