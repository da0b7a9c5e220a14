"""One Prodigy task: its shape, and its spans and relations in characters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._offsets import (
    Counting,
    countings,
    fit_to_words,
    least_wrong,
)
from spacy_argmine.formats.annotations.prodigy._view import Arc, Mark, View
from spacy_argmine.graph import UNTYPED, Range, trim


@dataclass
class _Span:
    """A span or a token. `end` is exclusive, and `token_end` is inclusive."""

    start: int | None = None
    end: int | None = None
    token_start: int | None = None
    token_end: int | None = None
    label: str | None = None
    text: str | None = None
    answer: str | None = None


@dataclass
class _Relation:
    """`head` and `child` are the last token of the source and of the target."""

    label: str | None = None
    head: int | None = None
    child: int | None = None
    head_span: _Span | None = None
    child_span: _Span | None = None


@dataclass
class Line:
    """A task as Prodigy's JSONL has it. `entities` is doccano's key, and shows a mix-up."""

    text: str
    tokens: list[_Span] | None = None
    spans: list[_Span] | None = None
    relations: list[_Relation] | None = None
    answer: str | None = None
    meta: dict[str, Any] | None = None
    argmine: dict[str, Any] | None = None
    entities: Any = None
    interface: Annotated[str | None, Field(alias="_view_id")] = None
    _annotator_id: str | None = None
    _session_id: str | None = None

    def __post_init__(self) -> None:
        self.answer = (self.answer or "").lower()
        self.annotator = self._annotator_id or self._session_id or ""


class ViewReader:
    """Reads by characters, and by tokens only where a span or a relation gives nothing else."""

    def __init__(self, task: Line, source: Source) -> None:
        self.task, self.source = task, source
        self.text, self.spans, self.tokens = task.text, task.spans or [], task.tokens or []
        self.counting = self._find_counting()

    def read(self) -> View:
        marks = self._distinct(list(self._marks()), "repeated span")
        arcs = self._distinct(list(self._arcs(marks)), "repeated relation")
        return View(sorted(marks), sorted(arcs))

    def _distinct(self, items: list[Any], kind: str) -> set[Any]:
        for _ in range(len(items) - len(set(items))):
            self.source.dropped(kind)
        return set(items)

    def _marks(self) -> Iterator[Mark]:
        for span in self.spans:
            start, end = trim(self.text, *(marked := self._range(span)))
            if span.answer and span.answer.lower() != "accept":
                self.source.dropped("span that was not accepted", detail=f"{start}-{end}")
            elif start == end:
                self.source.dropped("empty span", detail=f"{start}-{end}")
            else:
                if (start, end) != marked:
                    self.source.repaired("white space at the edge of a span")
                yield Mark(start, end, span.label or UNTYPED)

    def _arcs(self, marks: set[Mark]) -> Iterator[Arc]:
        """Yield the relations, and add to `marks` the ends that only they name."""
        for relation in self.task.relations or ():
            if not relation.label:
                self.source.dropped("relation without a label")
                continue
            ends = (relation.head_span, relation.head), (relation.child_span, relation.child)
            self._check_numbers({token for span, token in ends if not span and token is not None})
            head, child = (self._end(span, token, marks) for span, token in ends)
            if head and child:
                marks |= {head, child}
                yield Arc(head[:2], child[:2], relation.label)
            else:
                self.source.dropped("relation whose span is gone", detail=relation.label)

    def _check_numbers(self, numbers: set[int]) -> None:
        """Refuse a relation that numbers its spans, as scripts often do, and not their tokens."""
        if not (self.spans and numbers):
            return
        edges = {span.end for span in self.spans}
        last = {i for i, token in enumerate(self.tokens) if token.end in edges}
        if strays := numbers - last - {span.token_end for span in self.spans}:
            problem = f"a relation names {min(strays)}, the last token of no span"
            if max(numbers) <= len(self.spans):
                remedy = "Give `head` and `child` as each span's `token_end`, not as its number."
                raise self.source.error(problem, remedy)
            if max(numbers) < len(self.tokens):
                self.source.repaired("relation that names no span's last token", detail=problem)

    def _end(self, span: _Span | None, token: int | None, marks: set[Mark]) -> Mark | None:
        """Find the span at one end of a relation. It may be one that only the relation names."""
        if not span and token is not None and not self.tokens:
            span = next((s for s in self.spans if s.token_end == token), None)
        span = span or _Span(token_start=token, token_end=token)
        start, end = trim(self.text, *self._range(span))
        around = [m for m in marks if m.start <= start and end <= m.end]
        if around := [m for m in around if not span.label or m[:2] == (start, end)]:
            return min(around, key=lambda mark: (mark.end, -mark.start))
        if start == end or (span.label and self.task.spans is not None):
            return None
        self.source.repaired("end of a relation that is no span, read as one")
        return Mark(start, end, span.label or UNTYPED)

    def _range(self, span: _Span) -> Range:
        start, end, first, last = span.start, span.end, span.token_start, span.token_end
        if None in (start, end) and first is not None and last is not None:
            if not 0 <= first <= last < len(self.tokens):
                problem = f"token {last} is named, but the task has {len(self.tokens)} tokens"
                raise self.source.error(problem, 'Restore the task\'s "tokens".')
            start, end = self.tokens[first].start, self.tokens[last].end
        if start is None or end is None:
            problem = "a span or the end of a relation has no position"
            raise self.source.error(problem, 'Give its "start" and "end".')
        if (range_ := self.counting.locate(start, end)) is None:
            problem = f"{start}-{end} is no range in a text of {len(self.text)} characters"
            raise self.source.error(problem, "Correct the offsets.")
        return range_

    def _find_counting(self) -> Counting:
        """Find the way of counting under which spans and tokens quote the text.

        Word pieces quote it under none, so tokens only choose among those that the spans allow.
        """
        spans, tokens, wrong = self.spans, self.tokens, self._misquotes
        if all(span.text is None for span in (*spans, *tokens)):
            offsets = [(s.start, s.end) for s in spans if s.start is not None and s.end is not None]
            return fit_to_words(offsets, self.text, self.source)
        counting = least_wrong(
            countings(self.text),
            lambda way: len(tokens) + 1 if wrong(spans, way) else len(wrong(tokens, way)),
        )
        remedy = "Restore the text that was annotated."
        for s in wrong(spans, counting):
            problem = f"the span {s.start}-{s.end} quotes {s.text!r}, unlike the text there"
            raise self.source.error(problem, remedy)
        if len(wrong(tokens, counting)) > len(tokens) / 2:
            raise self.source.error("most tokens do not match the text at their offsets", remedy)
        return counting.reported(self.source)

    def _misquotes(self, spans: list[_Span], counting: Counting) -> list[_Span]:
        def fits(span: _Span) -> bool:
            if span.text is None or span.start is None or span.end is None:
                return True
            range_ = counting.locate(span.start, span.end)
            return bool(range_ and _letters(self.text[slice(*range_)]) == _letters(span.text))

        return [span for span in spans if not fits(span)]


def _letters(text: str) -> list[str]:
    return text.lower().removeprefix("##").split()
