"""Telling a text on the command line from the name of a file."""

import os
import re
from difflib import get_close_matches
from os import PathLike
from pathlib import Path

from spacy_argmine.errors import InputError
from spacy_argmine.graph import Graph

STDIN = "-"

_SENTENCE_END = re.compile(r"[^\s./\\][.!?…。！？؟।]+[\"'”’»)\]]*\s*\Z")
_PATH_MARK = re.compile(r"\A(\.{0,2}[/\\]|~|[A-Za-z]:[/\\])|(\.\w{0,8}[^\W\d]\w{0,2}|[/\\])\Z")
_MIN_WORDS = 4


def classify(argument: str | PathLike[str] | Graph) -> Path | str | Graph:
    """An existing path, a text or a graph. Whatever might be a mistyped path is an error."""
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
        is_wordy = len(argument.split()) >= _MIN_WORDS and not re.search(r"\w[/\\]\w", argument)
        if is_sentence or is_wordy:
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
