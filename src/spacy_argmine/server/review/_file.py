"""The file of corrections: our JSONL, with a line for each document that was edited or accepted."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from spacy_argmine import formats
from spacy_argmine._wording import counted
from spacy_argmine.analysis import serialise
from spacy_argmine.errors import InputError
from spacy_argmine.graph import Graph
from spacy_argmine.server._file import LockedFile
from spacy_argmine.server.review._corrections import place_corrections


class ReviewFile(LockedFile):
    @property
    def removed(self) -> Path:
        """Where corrections wait whose text has left the input, in case it comes back."""
        return self.path.with_suffix(".removed.jsonl")

    def corrections_of(self, given: list[Graph], notify: Callable[[str], None]) -> dict[int, Graph]:
        """Return each text's correction by its number, and leave no other in the file."""
        saved, removed = _read(self.path), _read(self.removed)
        known = set(map(serialise, saved))
        waiting = [graph for graph in removed if serialise(graph) not in known]
        found, mended, left = place_corrections(given, saved + waiting)
        if mended or left != removed:
            # Wherever this is interrupted, each correction is in one of the files.
            self._set_aside(waiting + [graph for graph in left if graph not in waiting])
            self.write(map(serialise, found.values()))
            self._set_aside(left)
        if mended:
            notify(
                f"The input has changed in {counted(mended, 'corrected text')}. The corrections "
                "were carried over, with the status 'edited': look at them, and accept them again."
            )
        if left:
            notify(
                f"{self.removed} still holds {counted(len(left), 'corrected text')} that the input "
                "no longer has, apart from this review. Delete that file to erase them."
            )
        return found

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

    def _set_aside(self, graphs: list[Graph]) -> None:
        if graphs:
            formats.write(graphs, self.removed, format="jsonl")
        else:
            self.removed.unlink(missing_ok=True)


def _read(path: Path) -> list[Graph]:
    """Return what earlier reviews saved. A damaged file is refused, never replaced."""
    if not path.exists() or not path.stat().st_size:
        return []
    if formats.detect(path) != "jsonl":
        problem = "this file exists, and holds no corrections"
        raise InputError(path, problem, "Give -o another name.")
    return list(formats.read(path, format="jsonl"))
