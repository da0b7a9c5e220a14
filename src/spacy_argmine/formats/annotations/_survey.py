"""What the files of one input say together: what was annotated, and by whom."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats._source import Source

T = TypeVar("T")

_ANSWERED_TWICE = "further answer to a text, read as a document (--annotator picks one person's)"


def look_ahead(sources: Sequence[Source], parse: Callable[[Source], Iterable[T]]) -> Iterator[T]:
    """All that `parse` finds in these files. What is broken is left for reading to report."""
    for source in sources:
        quiet = source.quietly(skip_broken=True)
        with quiet.record():
            yield from parse(quiet)


@dataclass
class Survey:
    """The proposition `types` of an input, its `annotators`, and whether it has `relations`."""

    types: set[str] = field(default_factory=set)
    annotators: set[str] = field(default_factory=set)
    relations: bool = False
    _answered: set[int] = field(default_factory=set)

    def add(self, types: Iterable[str], relations: object, annotator: str | None = None) -> None:
        self.types.update(types)
        self.relations |= bool(relations)
        self.annotators.update([annotator] if annotator else [])

    def is_wanted(self, by: str | None, wanted: str | None, source: Source, line: int) -> bool:
        """Whether to read an answer `by` this person, where `--annotator` is `wanted`."""
        if not wanted or _is_by(by or "", wanted):
            return True
        if not any(_is_by(name, wanted) for name in self.annotators):
            offer = ", ".join(sorted(self.annotators)) or "none: leave --annotator out"
            raise ArgmineError(f"No task was answered by {wanted!r}. The annotators are {offer}.")
        source.dropped("task of another annotator", line, by or "")
        return False

    def note_answer(self, text: str, by: str, source: Source, line: int) -> None:
        """Report an answer to a text that already has one."""
        if hash(text) in self._answered:
            source.repaired(_ANSWERED_TWICE, line, by)
        self._answered.add(hash(text))


def _is_by(name: str, wanted: str) -> bool:
    """Prodigy names a session `DATASET-NAME`."""
    return f"-{name}".casefold().endswith(f"-{wanted}".casefold())
