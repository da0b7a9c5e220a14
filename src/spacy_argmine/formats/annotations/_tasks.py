"""Reading the exports of tools that list texts, each with one person's spans and relations."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._records import Relation, Span, grounded, make_graph
from spacy_argmine.formats.annotations._spans import locate
from spacy_argmine.formats.annotations._survey import Survey, look_ahead
from spacy_argmine.graph import Graph


@dataclass
class Task:
    """A text and one answer to it, with offsets as the tool counts them.

    `spans` is None where nobody answered, and `relations` where the task does not say that
    they were annotated.
    """

    id: str
    text: str
    line: int
    spans: list[Span] | None = None
    relations: list[Relation] | None = None
    annotator: str = ""
    meta: dict[str, Any] = field(default_factory=dict)


Parser = Callable[[Source], Iterable[Task]]


def read_tasks(source: Source, parse: Parser, annotator: str | None) -> Iterator[Graph]:
    """A graph for each task that `parse` finds. A text without an answer is given only once."""
    survey, given = source.survey(_survey, parse)
    for task in parse(source):
        if not survey.is_wanted(task.annotator or annotator, annotator, source, task.line):
            continue
        with source.record(task.line):
            if task.spans is not None:
                yield _graph(task, task.spans, survey, source)
            elif (key := hash((task.id, task.text))) not in given or annotator:
                given.add(key)
                yield Graph(task.text, id=task.id, meta=task.meta)


def _survey(sources: Sequence[Source], parse: Parser) -> tuple[Survey, set[int]]:
    """What the input's tasks say together, and which of its documents have an answer."""
    survey, answered = Survey(), set()
    for task in look_ahead(sources, parse):
        survey.add((span.label for span in task.spans or ()), task.relations, task.annotator)
        if task.spans is not None:
            answered.add(hash((task.id, task.text)))
    return survey, answered


def _graph(task: Task, spans: list[Span], survey: Survey, source: Source) -> Graph:
    if not survey.types:
        source.repaired("answer in a project without spans, read as not annotated", task.line)
        return Graph(task.text, id=task.id, meta=task.meta)
    spans = locate(spans, task.text, source, task.line)
    relations = grounded(task.relations or [], (span.id for span in spans), source)
    annotated = relations if survey.relations or task.relations is not None else None
    survey.note_answer(task.id + task.text, task.annotator, source, task.line)
    return make_graph(task.text, spans, annotated, survey.types, id=task.id, meta=task.meta)
