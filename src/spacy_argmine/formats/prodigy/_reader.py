"""Prodigy's JSONL: a task a line, as `db-out` gives those of `rel.manual` and `spans.manual`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats._json_items import item_lines
from spacy_argmine.formats._labels import gold_layers, proposition_label
from spacy_argmine.formats._parse import parse_json
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._shapes import expect
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.native._jsonl import to_graph
from spacy_argmine.formats.prodigy._task import Task, ViewReader
from spacy_argmine.formats.prodigy._view import View, corrected, view_of
from spacy_argmine.formats.prodigy._writer import TEXT_HASH, text_hash, write
from spacy_argmine.graph import UNTYPED, Graph, Layer, Origin

_SIGNS = re.compile(r'"(spans|relations)"\s*:\s*\[|"_input_hash"\s*:|"tokens"\s*:\s*\[\s*\{')
_WHOLE_FILE = re.compile(r'\s*(\[|\{\s*\n\s*")')
_REFUSALS = {"reject": "rejected task", "ignore": "ignored task"}
_ANSWERED_TWICE = "further answer to a text, read as a document (--annotator picks one person's)"
_SPAN_INTERFACES = ("spans_manual", "ner_manual")
# These only show spans, which can be a model's, and are seldom all that the text has.
_READ_ONLY_INTERFACES = ("ner", "spans", "dep", "pos", "classification", "choice", "text")


class _Survey(NamedTuple):
    types: set[str]
    annotators: set[str]
    relations: bool


def sniff(source: Source) -> bool:
    head = source.head()
    if '"text"' in head and _SIGNS.search(head):
        return True
    # One long text can fill the head.
    first = next(source.lines(), (1, ""))[1] if "\n" not in head.strip() else ""
    return '"text"' in first and bool(_SIGNS.search(first))


def read(source: Source, *, annotator: str | None = None) -> Iterator[Graph]:
    survey = source.survey(_survey)
    if annotator and not any(_is_by(name, annotator) for name in survey.annotators):
        offer = ", ".join(sorted(survey.annotators)) or "none: leave --annotator out"
        raise ArgmineError(f"No task was answered by {annotator!r}. The annotators are {offer}.")
    answered = set()
    for number, (line, value) in enumerate(_values(source), 1):
        with source.record(line):
            task = expect(value, Task, "the task", source, line)
            task.answer = (task.answer or "").lower() or None
            if task.answer not in (None, "accept", *_REFUSALS):
                problem = f"the answer is {task.answer!r}"
                raise source.error(problem, "Make it accept, reject or ignore.", line)
            if task.answer in _REFUSALS:
                source.dropped(_REFUSALS[task.answer], line)
            elif task.interface in _READ_ONLY_INTERFACES:
                source.dropped("task of an interface that cannot edit spans", line, task.interface)
            elif annotator and not _is_by(task.annotator or "", annotator):
                source.dropped("task of another annotator", line, task.annotator or "")
            else:
                graph = _graph(task, survey, source, line)
                if task.answer and task.annotator:
                    if hash(task.text) in answered:
                        source.repaired(_ANSWERED_TWICE, line, task.annotator)
                    answered.add(hash(task.text))
                yield replace(graph, id=graph.id or f"{source.id}-{number}")


def _values(source: Source) -> Iterator[tuple[int, Any]]:
    """The tasks of a JSONL file, of the JSON list that Prodigy also loads, or the one task."""
    if not _WHOLE_FILE.match(source.head()):
        return source.json_lines()
    text = source.text()
    value = parse_json(text, source.name)
    if isinstance(value, list):
        return zip(item_lines(text, text.index("[") + 1), value, strict=True)
    return iter([(1, value)])


def _graph(task: Task, survey: _Survey, source: Source, line: int | None) -> Graph:
    original = _original(task, source, line)
    view = ViewReader(task, source, line).read()
    if task.interface in _SPAN_INTERFACES and original.layers.get("relations") == "predicted":
        source.dropped("predicted relations, which a span interface does not show", line)
        original, view = original.without("relations"), View(view.marks, [])
        relations = False
    else:
        drawn = task.relations is not None or task.interface == "relations"
        # Prodigy's own tasks name their interface; in others, no "relations" can mean none.
        relations = drawn or (survey.relations and not task.interface and not task.argmine)

    if task.answer is None and not (view.marks or original.layers):
        return original
    reviewed = task.answer is not None
    settled = "propositions" in original.layers and "predicted" not in original.layers.values()
    unchanged = view == view_of(original) and relations == ("relations" in original.layers)
    if unchanged and original.layers and (settled or not reviewed):
        return original
    # Early releases name no interface, and leave "spans" out where there are none.
    had_spans = task.interface in _SPAN_INTERFACES or (task.tokens and survey.types)
    if task.spans is None and not relations and not had_spans:
        source.repaired("task without spans, read as not annotated", line)
        return original

    propositions, links = corrected(original, view)
    origin: Origin = "gold" if reviewed else "predicted"
    if not reviewed:
        source.repaired("task without an answer, read as predicted and not as gold", line)
    types = {*survey.types, *(p.label for p in propositions)}
    present = gold_layers(types, relations=relations or bool(links))
    layers: dict[Layer, Origin] = {name: origin for name in present if name != "claims"}
    graph = replace(original, propositions=propositions, links=links, claims=(), layers=layers)
    if any(link.label not in (graph.relation_labels or ()) for link in links):
        graph = replace(graph, relation_labels=None)
    return graph.with_claims() if reviewed and "claims" in present else graph


def _original(task: Task, source: Source, line: int | None) -> Graph:
    """The graph that we exported as this task, or else the bare document."""
    stored = dict(task.argmine or {})
    if stored and stored.pop(TEXT_HASH, None) == text_hash(task.text):
        graph = to_graph({**stored, "text": task.text}, source, line)
    else:
        if stored:
            source.dropped("what Prodigy does not show of a task whose text was edited", line)
        meta = dict(task.meta or {})
        id_ = meta.pop("id") if isinstance(meta.get("id"), str | int) else None
        graph = Graph(task.text, id=None if id_ is None else str(id_), meta=meta)
    return (
        replace(graph, meta={"annotator": task.annotator, **graph.meta})
        if task.annotator
        else graph
    )


def _is_by(session: str, annotator: str) -> bool:
    """Prodigy names a session `DATASET-NAME`."""
    return f"-{session}".casefold().endswith(f"-{annotator}".casefold())


def _survey(sources: Sequence[Source]) -> _Survey:
    """One text without a claim says "none", but a whole dataset without says "not annotated"."""
    types, annotators, relations = set(), set(), False
    for source in sources:
        for task in _sound_tasks(source.quietly()):
            if task.annotator:
                annotators.add(task.annotator)
            if (task.answer or "").lower() == "accept":
                types |= {proposition_label(s.label or UNTYPED)[0] for s in task.spans or ()}
                relations |= bool(task.relations)
    return _Survey(types, annotators, relations)


def _sound_tasks(source: Source) -> Iterator[Task]:
    """The tasks that can be read, less their tokens. Reading reports the others."""
    with suppress(InputError):
        whole = _WHOLE_FILE.match(source.head())
        for _, item in _values(source) if whole else source.lines():
            with suppress(InputError):
                if isinstance(value := item if whole else parse_json(item, source.name), dict):
                    yield expect(value | {"tokens": None}, Task, "the task", source)


FORMAT = Format(
    "prodigy", (".prodigy.jsonl", ".jsonl", ".ndjson", ".json"), read=read, sniff=sniff, write=write
)
