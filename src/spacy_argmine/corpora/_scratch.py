"""Keeping temporary folders out of what users read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_argmine._atomic import scratch_folder
from spacy_argmine.errors import InputError
from spacy_argmine.formats import Report


@contextmanager
def scratch_called(name: str, report: Report) -> Iterator[Path]:
    """Yield a temporary folder, which the notes and errors of this block call `name`."""
    start = len(report.notes)
    with scratch_folder() as folder:
        try:
            yield folder
        except InputError as error:
            path = str(error.path).replace(str(folder), name, 1)
            raise InputError(path, error.problem, error.remedy, error.line) from None
    report.notes[start:] = [
        note._replace(path=note.path.replace(str(folder), name, 1)) for note in report.notes[start:]
    ]
