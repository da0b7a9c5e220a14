"""Saving a summary in the format that a file's name asks for."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from spacy_argmine._atomic import atomic_path, check_writable
from spacy_argmine.analysis import protect_inputs
from spacy_argmine.display import summary_page, write_summary_report, write_summary_workbook
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Report

_HOW_TO_EDIT = """\
# One key point a line, under its ## theme. Delete a line to drop a point, or write one to add it.
# To merge points: One wording | another.  To rename one: New name := old wording
"""
# What a codebook would take for markup.
_SPECIAL = re.compile(r"\||:(?=[\s=]|$)|(?<=\s)[-–—](?=\s)|^[*_\[]")
_SUFFIXES = (".html", ".xlsx", ".docx", ".json", ".txt")


def save(data: Mapping[str, Any], path: Path, report: Report | None = None) -> None:
    """Write a summary's JSON data. A failure leaves an earlier file whole."""
    _check_name(path, _SUFFIXES)
    suffix = path.suffix.lower()
    with atomic_path(path) as draft:
        if suffix == ".xlsx":
            write_summary_workbook(data, draft, report, str(path))
        elif suffix == ".docx":
            write_summary_report(data, draft)
        elif suffix == ".json":
            text = json.dumps(data, ensure_ascii=False, indent=1) + "\n"
            draft.write_bytes(text.encode(errors="replace"))
        else:
            text = _to_outline(data) if suffix == ".txt" else summary_page(data, _to_outline(data))
            draft.write_bytes(text.encode(errors="replace"))


def check_outputs(
    paths: Sequence[Path], inputs: Sequence[Any], suffixes: Sequence[str] = _SUFFIXES
) -> None:
    """Refuse, before any work, what cannot be written or would replace an input."""
    # Unlike that of Path, this function does not fail on a text that is too long for a name.
    named = [x for x in inputs if isinstance(x, str | PathLike) and os.path.exists(x)]  # noqa: PTH110
    for path in paths:
        _check_name(path, suffixes)
        if any(path.resolve().is_relative_to(Path(name).resolve()) for name in named):
            raise ArgmineError(f"{path} would be among the inputs. Give -o another place.")
        protect_inputs(path, named)
        check_writable(path)


def _to_outline(summary: Mapping[str, Any]) -> str:
    """Return the points of a summary's JSON, as `--key-points` reads them back."""
    points, lines = {point["id"]: point for point in summary["key_points"]}, []
    # A point under no heading must come before the first one.
    for theme in sorted(summary["themes"], key=lambda theme: theme["id"] not in points):
        if theme["id"] not in points:
            lines += ["", f"## {_escaped(theme['text'])}"]
        for point in map(points.__getitem__, theme["key_points"]):
            name, *others = map(_escaped, [point["text"], *point["wordings"]])
            joint = " := " if point["renamed"] else " | " * bool(others)
            lines.append(f"- {name}{joint}{' | '.join(others)}")
            lines += [f"  > {line}" for line in point["description"].splitlines()]
    return _HOW_TO_EDIT + "".join(f"{line}\n" for line in lines)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def _check_name(path: Path, suffixes: Sequence[str]) -> None:
    if path.is_dir() or path.suffix.lower() not in suffixes:
        remedy = f"Name a file that ends in one of {', '.join(suffixes)}."
        raise InputError(path, "the result cannot be saved like this", remedy)
