"""Label Studio's JSON and JSON-MIN, for texts with `Labels` and `Relations`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._json import any_record, each_record, expect
from spacy_argmine.formats.annotations._offsets import bare
from spacy_argmine.formats.annotations._records import Relation, Span
from spacy_argmine.formats.annotations._tasks import Task, read_tasks
from spacy_argmine.graph import UNTYPED

_ADDRESS = re.compile(r"(/data/|\w+://)\S+")
_BOOKKEEPING = ("annotation_id", "created_at", "updated_at", "lead_time")


@dataclass
class _Result:
    """A control's value for a region or for the whole text, or a relation between regions."""

    type: str
    id: str | int | None = None
    from_name: str = ""
    to_name: str = ""
    value: dict[str, Any] = field(default_factory=dict)
    from_id: str | int | None = None
    to_id: str | int | None = None
    direction: Literal["right", "left", "bi"] = "right"
    labels: list[str] | None = None


@dataclass
class _Region:
    start: int
    end: int
    text: str | None = None
    labels: list[str] = field(default_factory=list)


@dataclass
class _Annotation:
    result: list[_Result]
    completed_by: int | str | dict[str, Any] | None = None
    was_cancelled: bool = False


@dataclass
class _Task:
    data: dict[str, Any]
    id: int | str | None = None
    annotations: list[_Annotation] = field(default_factory=list)
    # What annotations were called before release 1.0.
    completions: list[_Annotation] = field(default_factory=list)
    predictions: list[Any] | None = None


@any_record
def _sniff(record: dict[str, Any]) -> bool:
    match _as_task(record):
        case {"data": {}, "annotations": [{"result": _}, *_] | []}:
            return True
        case {"data": {}, "completions": [*_]} | {"data": {}, "predictions": [*_]}:
            return True
    return False


@each_record
def _tasks(value: Any, source: Source) -> Iterator[Task]:
    task = expect(_as_task(value), _Task, "the task", source)
    if "annotation_id" in value:
        source.dropped("any relations, as JSON-MIN leaves them out (export JSON)")
    annotations = [*task.annotations, *task.completions]
    answers = [annotation for annotation in annotations if not annotation.was_cancelled]
    if len(answers) < len(annotations):
        source.dropped("skipped task")
    if task.predictions and not answers:
        source.dropped("predictions that nobody submitted")
    source = source.at(id=task.id)
    if not answers:
        yield _task(task.data, None, source)
    yield from (_task(task.data, answer, source) for answer in answers)


def _as_task(record: Any) -> Any:
    """Reshape a record of cloud storage (the task is in its annotation) or of JSON-MIN."""
    match record:
        case {"task": {"data": _} as task, "result": _}:
            return {**task, "annotations": [record]}
        case {"annotation_id": _, "annotator": by, "id": id_, **rest}:
            data: dict[Any, Any] = {k: v for k, v in rest.items() if k not in _BOOKKEEPING}
            results = [
                {"type": "labels", "from_name": key, "value": region}
                for key in rest
                if _is_regions(data.get(key))
                for region in data.pop(key)
            ]
            annotation = {"result": results, "completed_by": by}
            return {"id": id_, "data": data, "annotations": [annotation]}
    return record


def _is_regions(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(v, dict) and "start" in v for v in value)


def _task(data: dict[str, Any], annotation: _Annotation | None, source: Source) -> Task:
    results = annotation.result if annotation else []
    regions = [result for result in results if "start" in result.value]
    key = _text_key(data, regions, source)
    task = Task(source, data[key], meta={k: v for k, v in data.items() if k != key})
    if annotation is None:
        return task
    by = annotation.completed_by
    task.annotator = str((by.get("email") or by.get("id") if isinstance(by, dict) else by) or "")
    task.spans = _spans(regions, task.text, source)
    task.relations = list(_relations(results, source)) or None
    task.meta |= {"annotator": task.annotator} if task.annotator else {}
    task.meta |= {r.from_name: _answer(r) for r in results if r.value and "start" not in r.value}
    return task


def _text_key(data: dict[str, Any], regions: list[_Result], source: Source) -> str:
    """Find the value that was annotated. The export does not say, but the regions quote it."""
    quotes = " ".join(str(region.value.get("text") or "") for region in regions)
    words = {bare(word) for word in re.split(r"\s|\\n", quotes)}
    texts = {key: value for key, value in data.items() if isinstance(value, str)}

    def fit(key: str) -> tuple[int, ...]:
        quoted = sum(map(bare(texts[key]).__contains__, words))
        return quoted, any(r.to_name == key for r in regions), key == "text", len(texts[key])

    if (key := max(texts, key=fit, default=None)) is None or _ADDRESS.fullmatch(texts[key]):
        remedy = 'Import the texts themselves, for a `Text` tag with valueType="text".'
        raise source.error("the task holds no text, or only its address", remedy)
    return key


def _spans(regions: list[_Result], text: str, source: Source) -> list[Span]:
    """Join each region's results, one for each control. The first with labels gives its type."""
    if len({region.to_name for region in regions}) > 1:
        raise source.error("the task's regions lie in several texts", "Annotate one a task.")
    spans: dict[str, Span] = {}
    for n, result in enumerate(regions, 1):
        if "startOffset" in result.value:
            problem = "this region lies in HTML or in a dialogue, and has no offsets in a text"
            raise source.error(problem, "Annotate with a `Text` tag and `Labels`.")
        # The "text" of a text area is what the annotator typed.
        value = result.value | {"text": None} if result.type == "textarea" else result.value
        region = expect(value, _Region, "a region", source)
        # A quote spells each line break out, and then cannot be told from a text that does.
        quote = "" if "\\n" in text else (region.text or "").replace("\\n", " ")
        id_ = f"p{n}" if result.id is None else str(result.id)
        span = spans.setdefault(id_, Span(id_, UNTYPED, [(region.start, region.end)]))
        span.quote = span.quote or quote
        if region.labels and span.label == UNTYPED:
            span.label = "+".join(sorted(region.labels))
        elif answer := _answer(result):
            span.meta[result.from_name] = answer
    return list(spans.values())


def _relations(results: list[_Result], source: Source) -> Iterator[Relation]:
    for n, result in enumerate((r for r in results if r.type == "relation"), 1):
        start, end = str(result.from_id), str(result.to_id)
        if not result.labels:
            source.repaired("relation without a label, read as 'relation'")
        label = "+".join(sorted(result.labels or ["relation"]))
        if result.direction != "left":
            yield Relation(f"relation{n}", label, [start], end)
        if result.direction != "right":
            yield Relation(f"relation{n}-back", label, [end], start)


def _answer(result: _Result) -> Any:
    """Return what a control such as `Choices` or `TextArea` holds; of a list of one, that one."""
    answer = result.value.get("text" if result.type == "textarea" else result.type)
    return answer[0] if isinstance(answer, list) and len(answer) == 1 else answer


_SUFFIXES = (".json", ".jsonl", ".ndjson")
FORMAT = Format("labelstudio", _SUFFIXES, partial(read_tasks, _tasks), _sniff)
