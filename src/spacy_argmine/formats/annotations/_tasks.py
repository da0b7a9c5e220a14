"""Texts with people's answers: what an input's files say together, and which answers to read."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._offsets import locate
from spacy_argmine.formats.annotations._records import Span, grounded, make_graph
from spacy_argmine.graph import Graph

_ANSWERED_TWICE = "further answer to a text, read as a document (--annotator picks one person's)"


@dataclass
class Task:
    """A text and one answer to it, with offsets as the tool counts them.

    `spans` is None where nobody answered, and `relations` where the task does not say that
    they were annotated. `source` has the task's line and id.
    """

    source: Source
    text: str = ""
    spans: list[Span] | None = None
    relations: Sequence[Any] | None = None
    annotator: str = ""
    meta: dict[str, Any] = field(default_factory=dict)


Parser = Callable[[Source], Iterable[Task]]


class Survey:
    """The proposition `types` of a whole input, and whether it has `relations`."""

    def __init__(self, sources: Sequence[Source], parse: Parser) -> None:
        self.types, self.relations, self._annotators = set[str](), False, set[str]()
        self.covered, self._answered = set[int](), set[int]()
        # What is broken is left for reading to report.
        for source in (source.quietly(skip_broken=True) for source in sources):
            with source.record():
                for task in parse(source):
                    self.types.update(span.label for span in task.spans or ())
                    self.relations |= bool(task.relations)
                    self._annotators |= {task.annotator} - {""}
                    if task.spans is not None:
                        self.covered.add(hash((task.source.id, task.text)))

    def is_wanted(self, by: str, wanted: str | None, source: Source) -> bool:
        """Whether to read an answer `by` this person, where `--annotator` is `wanted`."""
        if not wanted or by in (meant := _meant(wanted, self._annotators)):
            return True
        if not meant:
            offer = ", ".join(sorted(self._annotators)) or "none: leave --annotator out"
            raise ArgmineError(f"No task was answered by {wanted!r}. The annotators are {offer}.")
        source.dropped("task of another annotator", detail=by)
        return False

    def note_answer(self, text: str, by: str, source: Source) -> None:
        """Report an answer to a text that already has one."""
        if hash(text) in self._answered:
            source.repaired(_ANSWERED_TWICE, detail=by)
        self._answered.add(hash(text))


def _meant(wanted: str, names: Collection[str]) -> list[str]:
    """The annotator of this name, or else Prodigy's sessions `DATASET-NAME`."""
    same = [name for name in names if name.casefold() == wanted.casefold()]
    return same or [name for name in names if name.casefold().endswith(f"-{wanted.casefold()}")]


def read_tasks(parse: Parser, file: Source, *, annotator: str | None = None) -> Iterator[Graph]:
    """A graph for each task that `parse` finds. A text without an answer is given only once."""
    survey = file.survey(Survey, parse)
    for task in parse(file):
        source, text = task.source, task.text
        if task.annotator and not survey.is_wanted(task.annotator, annotator, source):
            continue
        with source.record():
            if task.spans is None:
                if annotator or hash((source.id, text)) not in survey.covered:
                    survey.covered.add(hash((source.id, text)))
                    yield Graph(text, id=source.id, meta=task.meta)
            elif not survey.types:
                source.repaired("answer in a project without spans, read as not annotated")
                yield Graph(text, id=source.id, meta=task.meta)
            else:
                spans = locate(task.spans, text, source)
                relations = grounded(task.relations or [], spans, source)
                annotated = relations if survey.relations or task.relations is not None else None
                survey.note_answer(source.id + text, task.annotator, source)
                yield make_graph(text, spans, annotated, survey.types, id=source.id, meta=task.meta)
