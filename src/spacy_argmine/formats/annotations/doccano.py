"""doccano's JSONL, of sequence labelling with or without relations: a file for each annotator."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._json import any_record, each_record, expect
from spacy_argmine.formats.annotations._records import Relation, Span
from spacy_argmine.formats.annotations._tasks import Task, read_tasks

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


@any_record
def _sniff(example: dict[str, Any]) -> bool:
    if "spans" in example or not any(isinstance(example.get(key), str) for key in _TEXT_KEYS):
        return False
    match listed := example.get(_spans_key(example)):
        case [{"start_offset": _}, *_] | [[int(), int(), str()], *_]:
            return True
    return listed == [] and ("Comments" in example or example.keys() >= {"entities", "relations"})


@each_record
def _tasks(value: Any, source: Source) -> Iterator[Task]:
    # What is left once doccano's own keys are taken is the example's metadata.
    meta = expect(value, dict[str, Any], "the line", source)
    key = next((key for key in _TEXT_KEYS if key in meta), "text")
    text = expect(meta.pop(key, None), str, f"`{key}`", source)
    # Examples that nobody opened are exported too, so no spans is no answer.
    spans, relations = list(_spans(meta, source)) or None, None
    if (arrows := meta.pop("relations", None)) is not None:
        listed = enumerate(expect(arrows or [], list[_Relation], "`relations`", source), 1)
        relations = [Relation(f"r{n}", r.type, [f"e{r.from_id}"], f"e{r.to_id}") for n, r in listed]
    source = source.at(id=meta.pop("id", None))
    meta = {key: item for key, item in meta.items() if item not in ([], {})}
    yield Task(source, text, spans, relations, source.path.stem, meta)


def _spans_key(example: dict[str, Any]) -> str:
    """Return the key of the spans, if any. A list of strings holds the text's categories."""
    lists = [key for key in _SPAN_KEYS if isinstance(example.get(key), list)]
    keys = [key for key in lists if not all(isinstance(item, str) for item in example[key])]
    return (keys or [key for key in lists if not example[key]] or [""])[0]


def _spans(example: dict[str, Any], source: Source) -> Iterator[Span]:
    key = _spans_key(example)
    for n, item in enumerate(example.pop(key) if key else (), 1):
        what = f"span {n} of `{key}`"
        if isinstance(item, list):
            start, end, label = expect(item, tuple[int, int, str], what, source)
            yield Span(f"p{n}", label, [(start, end)])
        else:
            e = expect(item, _Entity, what, source)
            id_ = f"p{n}" if e.id is None else f"e{e.id}"
            yield Span(id_, e.label, [(e.start_offset, e.end_offset)])


_SUFFIXES = (".jsonl", ".ndjson", ".json", ".json1")
FORMAT = Format("doccano", _SUFFIXES, partial(read_tasks, _tasks), _sniff)
