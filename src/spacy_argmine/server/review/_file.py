"""The file of corrections: our JSONL, with a line for each document that was edited or accepted."""

from contextlib import suppress

from spacy_argmine import formats
from spacy_argmine.errors import InputError
from spacy_argmine.graph import Graph
from spacy_argmine.server._file import LockedFile


class ReviewFile(LockedFile):
    def read(self) -> list[Graph]:
        """Return what earlier reviews saved. A damaged file is refused, never replaced."""
        if not self.path.exists() or not self.path.stat().st_size:
            return []
        if formats.detect(self.path) != "jsonl":
            problem = "this file exists, and holds no corrections"
            raise InputError(self.path, problem, "Give -o another name.")
        return list(formats.read(self.path, format="jsonl"))

    @property
    def place(self) -> str | None:
        """The address of the document that was open last. Losing it costs no work."""
        with suppress(OSError, ValueError):
            return self.hidden("place").read_text(encoding="utf-8")
        return None

    @place.setter
    def place(self, address: str) -> None:
        with suppress(OSError):
            self.hidden("place").write_text(address, encoding="utf-8")
