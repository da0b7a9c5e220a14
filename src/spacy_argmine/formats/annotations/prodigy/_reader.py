"""From Prodigy's tasks to graphs: which tasks count, and what their answers make gold."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._json import any_record, each_record, expect
from spacy_argmine.formats.annotations._records import Span, gold_layers
from spacy_argmine.formats.annotations._tasks import Survey, Task
from spacy_argmine.formats.annotations.jsonl import to_graph
from spacy_argmine.formats.annotations.prodigy._task import Line, ViewReader
from spacy_argmine.formats.annotations.prodigy._view import View, corrected, view_of
from spacy_argmine.formats.annotations.prodigy._writer import TEXT_HASH, is_gold, text_hash
from spacy_argmine.graph import UNTYPED, Graph, Layer, Origin

_REFUSALS = {"reject": "rejected task", "ignore": "ignored task"}
_SPAN_INTERFACES = ("spans_manual", "ner_manual")
# These only show spans, which can be a model's, and are seldom all that the text has.
_READ_ONLY_INTERFACES = ("ner", "spans", "dep", "pos", "classification", "choice", "text")


@any_record
def sniff(task: dict[str, Any]) -> bool:
    match task:
        case {"spans": [*_]} | {"relations": [*_]} | {"tokens": [{}, *_]} | {"_input_hash": _}:
            return "text" in task
    return False


def read(file: Source, *, annotator: str | None = None) -> Iterator[Graph]:
    survey = file.survey(Survey, _answers)

    @each_record
    def graphs(value: Any, source: Source) -> Iterator[Graph]:
        task = expect(value, Line, "the task", source)
        if task.entities and not (task.spans or task.tokens or task.interface):
            problem = "this task has doccano's `entities`, and not Prodigy's `spans`"
            raise source.error(problem, "Read it with --from doccano.")
        if task.answer in _REFUSALS:
            source.dropped(_REFUSALS[task.answer])
        elif task.answer not in ("", "accept"):
            problem = f"the answer is {task.answer!r}"
            raise source.error(problem, "Make it accept, reject or ignore.")
        elif task.interface in _READ_ONLY_INTERFACES:
            source.dropped("task of an interface that cannot edit spans", detail=task.interface)
        elif survey.is_wanted(task.annotator, annotator, source):
            graph = _graph(task, survey, source)
            if task.answer and task.annotator:
                survey.note_answer(task.text, task.annotator, source)
            yield replace(graph, id=graph.id or source.id)

    return graphs(file)


@each_record
def _answers(value: Any, source: Source) -> Iterator[Task]:
    """What the survey needs of a task. That leaves out the tokens, which are slow to check."""
    if isinstance(value, dict):
        task = expect(value | {"tokens": None}, Line, "the task", source)
        if task.answer != "accept" or task.interface in _READ_ONLY_INTERFACES:
            task.spans = task.relations = None
        spans = [Span("", span.label or UNTYPED, ()) for span in task.spans or ()]
        yield Task(source, task.text, spans, task.relations, task.annotator)


def _graph(task: Line, survey: Survey, source: Source) -> Graph:
    original, view = _original(task, source), ViewReader(task, source).read()
    if task.annotator:
        original = replace(original, meta={"annotator": task.annotator, **original.meta})
    if task.interface in _SPAN_INTERFACES and original.layers.get("relations") == "predicted":
        source.dropped("predicted relations, which a span interface does not show")
        original, view = original.without("relations"), View(view.marks, [])
        relations = False
    else:
        drawn = task.relations is not None or task.interface == "relations"
        # Prodigy's own tasks name their interface; in others, no "relations" can mean none.
        relations = drawn or (survey.relations and not task.interface and not task.argmine)

    if _adds_nothing(task, view, original, relations):
        return original
    # Early releases name no interface, and leave "spans" out where there are none.
    had_spans = task.interface in _SPAN_INTERFACES or (task.tokens and survey.types)
    if task.spans is None and not relations and not had_spans:
        source.repaired("task without spans, read as not annotated")
        return original

    propositions, links = corrected(original, view)
    origin: Origin = "gold" if task.answer else "predicted"
    if not task.answer:
        source.repaired("task without an answer, read as predicted and not as gold")
    types = {*survey.types, *(p.label for p in propositions)}
    present = gold_layers(types, relations=relations or bool(links))
    layers: dict[Layer, Origin] = {name: origin for name in present if name != "claims"}
    graph = replace(original, propositions=propositions, links=links, claims=(), layers=layers)
    if any(link.label not in (graph.relation_labels or ()) for link in links):
        graph = replace(graph, relation_labels=None)
    return graph.with_claims() if task.answer and "claims" in present else graph


def _adds_nothing(task: Line, view: View, original: Graph, relations: bool) -> bool:
    """Whether the task neither changes the graph that it was made from, nor makes it gold."""
    if not original.layers:
        return not (task.answer or view.marks)
    is_unchanged = view == view_of(original) and relations == ("relations" in original.layers)
    return is_unchanged and (is_gold(original) or not task.answer)


def _original(task: Line, source: Source) -> Graph:
    """Return the graph that we exported as this task, or else the bare document."""
    stored = dict(task.argmine or {})
    if stored and stored.pop(TEXT_HASH, None) == text_hash(task.text):
        return to_graph({**stored, "text": task.text}, source)
    if stored:
        source.dropped("what Prodigy does not show of a task whose text was edited")
    meta = dict(task.meta or {})
    id_ = str(meta.pop("id")) if isinstance(meta.get("id"), str | int) else None
    return Graph(task.text, id=id_, meta=meta)
