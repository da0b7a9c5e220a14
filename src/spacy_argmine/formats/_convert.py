"""Converting annotations from one format to another."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy_argmine.errors import InputError
from spacy_argmine.formats._read import read
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._report import Report
from spacy_argmine.formats._write import write
from spacy_argmine.graph import Graph


def convert(
    input: Path, output: Path, report: Report, to: Format, lang: str, **options: Any
) -> int:
    """Write all that `read` finds with these `options`. Returns their number."""
    if output.exists() and output.resolve().is_relative_to(input.resolve()):
        problem = "this is part of the input, and would be both read and replaced"
        raise InputError(output, problem, "Give an output elsewhere.")
    if input.exists() and input.resolve().is_relative_to(output.resolve()):
        problem = "this folder holds the input, which would be replaced"
        raise InputError(output, problem, "Give an output elsewhere.")
    written = 0

    def graphs() -> Iterator[Graph]:
        nonlocal written
        for graph in read(input, report=report, **options):
            written += 1
            yield graph
        if not written:
            raise InputError(input, "no document could be read", "Nothing was written.")

    write(graphs(), output, format=to, report=report, lang=lang)
    return written
