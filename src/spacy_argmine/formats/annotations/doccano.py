"""doccano's JSONL, of sequence labelling with or without relations: a file for each annotator."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._json import expect, peek, records
from spacy_argmine.formats.annotations._records import Relation, Span
from spacy_argmine.formats.annotations._tasks import Task, read_tasks
from spacy_argmine.graph import Graph

# Releases and kinds of project disagree on the keys of the text and of the spans.
_TEXT_KEYS, _SPAN_KEYS = ("text", "data"), ("entities", "label", "labels")


@dataclass
class _Entity:
    label: str
    start_offset: int
    end_offset: int
    id: int | str | None = None


@dataclass
class _Relation:
    from_id: int | str
    to_id: int | str
    type: str


def sniff(source: Source) -> bool:
    for example in peek(source):
        if "spans" in example or not any(isinstance(example.get(key), str) for key in _TEXT_KEYS):
            continue
        match example.get(_spans_key(example)):
            case [{"start_offset": _}, *_] | [[int(), int(), str()], *_]:
                return True
            case [] if "Comments" in example or example.keys() >= {"entities", "relations"}:
                return True
    return False


def read(source: Source, *, annotator: str | None = None) -> Iterator[Graph]:
    return read_tasks(source, _tasks, annotator)


def _tasks(source: Source) -> Iterator[Task]:
    for number, (line, value) in enumerate(records(source), 1):
        with source.record(line):
            # What is left once doccano's own keys are taken is the example's metadata.
            meta = expect(value, dict[str, Any], "the line", source, line)
            key = next((key for key in _TEXT_KEYS if key in meta), "text")
            text = expect(meta.pop(key, None), str, f"`{key}`", source, line)
            spans = list(_spans(meta, source, line))
            arrows = meta.pop("relations", None)
            listed = expect(arrows or [], list[_Relation], "`relations`", source, line)
            relations = [
                Relation(f"r{n}", r.type, [f"e{r.from_id}"], f"e{r.to_id}", line)
                for n, r in enumerate(listed, 1)
            ]
            stated = meta.pop("id", None)
            id_ = f"{source.id}-{number}" if stated is None else str(stated)
            meta = {key: item for key, item in meta.items() if item not in ([], {})}
            # Examples that nobody opened are exported too, so no spans is no answer.
            annotated = None if arrows is None else relations
            yield Task(id_, text, line, spans or None, annotated, source.path.stem, meta)


def _spans_key(example: dict[str, Any]) -> str:
    """Return the key of the spans, if any. A list of strings holds the text's categories."""
    lists = [key for key in _SPAN_KEYS if isinstance(example.get(key), list)]
    keys = [key for key in lists if not all(isinstance(item, str) for item in example[key])]
    return (keys or [key for key in lists if not example[key]] or [""])[0]


def _spans(example: dict[str, Any], source: Source, line: int) -> Iterator[Span]:
    key = _spans_key(example)
    for n, item in enumerate(example.pop(key) if key else (), 1):
        what = f"span {n} of `{key}`"
        if isinstance(item, list):
            start, end, label = expect(item, tuple[int, int, str], what, source, line)
            yield Span(f"p{n}", label, [(start, end)], line)
        else:
            e = expect(item, _Entity, what, source, line)
            id_ = f"p{n}" if e.id is None else f"e{e.id}"
            yield Span(id_, e.label, [(e.start_offset, e.end_offset)], line)


FORMAT = Format("doccano", (".jsonl", ".ndjson", ".json", ".json1"), read, sniff)
