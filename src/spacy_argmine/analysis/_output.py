"""Refusing, before the analysis, an output that could not be written after it."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from spacy_argmine import display
from spacy_argmine._atomic import check_writable
from spacy_argmine.errors import InputError
from spacy_argmine.formats import STDIN, Format, Input, check_target, detect, writer_for
from spacy_argmine.graph import Graph


def choose_writer(path: Path, format: str | None, inputs: Sequence[Input]) -> Format:
    """Return the format to write in, and refuse a place that is unfit for the output."""
    if str(path) == "-" or (path.exists() and not (path.is_file() or path.is_dir())):
        raise InputError(path, "-o needs a file or folder", "Leave it out to print the trees.")
    writer = writer_for(path, format, display.FORMATS)
    paths = (given for given in inputs if not isinstance(given, Graph))
    is_passed_over = writer.is_view and writer.suffix_of(path.name)
    for folder in map(Path, filter(os.path.isdir, paths)):
        if not is_passed_over and path.resolve().is_relative_to(folder.resolve()):
            problem = f"this lies in the input {folder}, where the next run would read it"
            raise InputError(path, problem, "Give -o a place outside it.")
    protect_inputs(path, inputs)
    check_target(path, writer)
    check_writable(path)
    return writer


def protect_inputs(output: Path, inputs: Iterable[Input]) -> None:
    """Refuse an output that would replace an input, under whatever name or link."""
    is_input = False
    for given in (given for given in inputs if not isinstance(given, Graph)):
        # Either may not exist, and a text or standard input may be no file.
        with suppress(OSError, ValueError):
            if given == STDIN:
                files = [os.fstat(sys.stdin.fileno())]
            else:
                path = Path(given).resolve(strict=True)
                parts = (*_halves(path), *path.parents)
                files = [part.stat() for part in parts if part.exists()]
            is_input |= any(os.path.samestat(file, output.stat()) for file in files)
    if is_input:
        raise InputError(output, "this is also an input, or holds one", "Give -o another name.")


def _halves(path: Path) -> list[Path]:
    """Return the file, and any that is read with it: annotations may have their text apart."""
    if path.suffix in (".ann", ".txt"):
        return [path.with_suffix(".ann"), path.with_suffix(".txt")]
    if path.suffix == ".json":
        text = path.with_name(f"{path.stem.removesuffix('.ann')}.txt")
        if text.exists() and detect(path) in ("cdcp", "aif", "xaif"):
            return [path, text]
    return [path]
