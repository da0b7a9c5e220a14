"""Keeping temporary folders out of what users read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_argmine.errors import InputError
from spacy_argmine.formats import Report


@contextmanager
def shown_as(folder: Path, name: str, report: Report) -> Iterator[None]:
    """Notes and errors that arise in this block call `folder` by `name`."""
    start = len(report.notes)
    try:
        yield
    except InputError as error:
        path = str(error.path).replace(str(folder), name, 1)
        raise InputError(path, error.problem, error.remedy, error.line) from None
    report.notes[start:] = [
        note._replace(path=note.path.replace(str(folder), name, 1)) for note in report.notes[start:]
    ]
