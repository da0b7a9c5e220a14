"""Telling a text on the command line from the name of a file."""

import os
import re
from collections.abc import Sequence
from difflib import get_close_matches
from os import PathLike
from pathlib import Path

from spacy_argmine.errors import InputError
from spacy_argmine.graph import Graph

Input = str | PathLike[str] | Graph
STDIN = "-"

_SENTENCE_END = re.compile(r"[^\s./\\][.!?…。！？؟।]+[\"'”’»)\]]*\s*\Z")
_PATH_MARK = re.compile(r"\A(\.{0,2}[/\\]|~|[A-Za-z]:[/\\])|(\.\w{0,8}[^\W\d]\w{0,2}|[/\\])\Z")


def classify_all(inputs: Sequence[Input], terse: bool = False) -> list[Path | str | Graph]:
    """Classify each input. Where texts may be `terse`, a list with few paths holds only texts.

    So "n/a", "-" and "docs" are comments among comments, and a missing value is an empty one.
    """
    strings = [given for given in inputs if isinstance(given, str)]
    paths = (os.path.exists(s) or bool(_PATH_MARK.search(s)) for s in strings)  # noqa: PTH110
    if terse and len(strings) > 1 and 2 * sum(paths) < len(strings):
        filled = ("" if isinstance(given, float | None) else given for given in inputs)
        return [Graph(given) if isinstance(given, str) else classify(given) for given in filled]
    return [STDIN if given == STDIN else classify(given, terse) for given in inputs]


def classify(argument: Input, terse: bool = False) -> Path | str | Graph:
    """An existing path, a text or a graph. Whatever might be a mistyped path is an error.

    Without a full stop, a text needs four words, or two if it may be `terse`.
    """
    if isinstance(argument, Graph):
        return argument
    # Unlike Path.exists, this does not fail on a text that is too long for a file name.
    if os.path.exists(argument):  # noqa: PTH110
        return Path(argument)
    if not isinstance(argument, str):
        raise InputError(argument, "there is no such file or folder", "Check the name.")
    if not argument.strip():
        return argument
    spaced = len(argument.split()) > 1
    similar = _similar_file(argument)
    if similar is None and not _PATH_MARK.search(argument):
        is_sentence = ends_like_a_sentence(argument) and (spaced or "." not in argument[:-1])
        is_wordy = len(argument.split()) >= (2 if terse else 4)
        if is_sentence or (is_wordy and not re.search(r"\w[/\\]\w", argument)):
            return os.fsencode(argument).decode(errors="replace")
    remedy = "If it is a text, end it with a full stop or send it to standard input."
    remedy = f"Did you mean {similar}? {remedy}" if similar else f"Check the name. {remedy}"
    raise InputError(argument, "there is no such file or folder", remedy)


def ends_like_a_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text))


def _similar_file(argument: str) -> Path | None:
    path = Path(argument)
    try:
        names = [entry.name for entry in path.parent.iterdir()]
    except (OSError, ValueError):
        return None
    matches = get_close_matches(path.name, names, n=1, cutoff=0.85)
    return path.with_name(matches[0]) if matches else None
