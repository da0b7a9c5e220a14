"""One Prodigy task: its shape, and its spans and relations in characters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._offsets import Counting, countings, least_wrong
from spacy_argmine.formats.annotations._spans import fit_to_words, note_counting
from spacy_argmine.formats.annotations.prodigy._view import Arc, Mark, View
from spacy_argmine.graph import UNTYPED, Range, trim


@dataclass
class Span:
    """A span or a token. `end` is exclusive, and `token_end` is inclusive."""

    start: int | None = None
    end: int | None = None
    token_start: int | None = None
    token_end: int | None = None
    label: str | None = None
    text: str | None = None
    answer: str | None = None


@dataclass
class Relation:
    """`head` and `child` are the last token of the source and of the target."""

    label: str | None = None
    head: int | None = None
    child: int | None = None
    head_span: Span | None = None
    child_span: Span | None = None


@dataclass
class Task:
    """A line of Prodigy's JSONL. `entities` is doccano's key, and shows a mix-up."""

    text: str
    tokens: list[Span] | None = None
    spans: list[Span] | None = None
    relations: list[Relation] | None = None
    answer: str | None = None
    meta: dict[str, Any] | None = None
    argmine: dict[str, Any] | None = None
    entities: Any = None
    _view_id: str | None = None
    _annotator_id: str | None = None
    _session_id: str | None = None

    def __post_init__(self) -> None:
        self.answer = (self.answer or "").lower() or None

    @property
    def interface(self) -> str | None:
        return self._view_id

    @property
    def annotator(self) -> str | None:
        return self._annotator_id or self._session_id


class ViewReader:
    """Reads by characters, and by tokens only where a span or a relation gives nothing else."""

    def __init__(self, task: Task, source: Source, line: int) -> None:
        self.task, self.source, self.line = task, source, line
        self.text, self.spans, self.tokens = task.text, task.spans or [], task.tokens or []
        self.counting = self._find_counting()

    def read(self) -> View:
        marks = self._distinct(list(self._marks()), "repeated span")
        arcs = self._distinct(list(self._arcs(marks)), "repeated relation")
        return View(sorted(marks), sorted(arcs))

    def _marks(self) -> Iterator[Mark]:
        for span in self.spans:
            marked = self._range(span)
            start, end = trim(self.text, *marked)
            if span.answer and span.answer.lower() != "accept":
                self.source.dropped("span that was not accepted", self.line, f"{start}-{end}")
            elif start == end:
                self.source.dropped("empty span", self.line, f"{start}-{end}")
            else:
                if (start, end) != marked:
                    self.source.repaired("white space at the edge of a span", self.line)
                yield Mark((start, end), span.label or UNTYPED)

    def _arcs(self, marks: list[Mark]) -> Iterator[Arc]:
        """Yield the relations, and add to `marks` the ends that only they name."""
        for relation in self.task.relations or ():
            if not relation.label:
                self.source.dropped("relation without a label", self.line)
                continue
            self._check_numbers(relation)
            head = self._end(relation.head_span, relation.head, marks)
            child = self._end(relation.child_span, relation.child, marks)
            if head and child:
                marks += [end for end in dict.fromkeys((head, child)) if end not in marks]
                yield Arc(head.range, child.range, relation.label)
            else:
                self.source.dropped("relation whose span is gone", self.line, relation.label)

    def _check_numbers(self, relation: Relation) -> None:
        """Refuse a relation that numbers its spans, as scripts often do, and not their tokens."""
        ends = ((relation.head, relation.head_span), (relation.child, relation.child_span))
        numbers = {number for number, span in ends if span is None and number is not None}
        if not (self.spans and numbers):
            return
        edges = {span.end for span in self.spans}
        last = {i for i, token in enumerate(self.tokens) if token.end in edges}
        if not (strays := numbers - last - {span.token_end for span in self.spans}):
            return
        problem = f"a relation names {min(strays)}, the last token of no span"
        if max(numbers) <= len(self.spans):
            remedy = "Give `head` and `child` as each span's `token_end`, not as its number."
            raise self.source.error(problem, remedy, self.line)
        if max(numbers) < len(self.tokens):
            self.source.repaired("relation that names no span's last token", self.line, problem)

    def _end(self, span: Span | None, token: int | None, marks: list[Mark]) -> Mark | None:
        """Find the span at one end of a relation. It may be one that only the relation names."""
        if not span and token is not None and not self.tokens:
            span = next((s for s in self.spans if s.token_end == token), None)
        span = span or Span(token_start=token, token_end=token)
        start, end = trim(self.text, *self._range(span))
        around = [m for m in marks if m.range[0] <= start and end <= m.range[1]]
        if span.label:
            around = [m for m in around if m.range == (start, end)]
        if around:
            return min(around, key=lambda m: (m.range[1] - end, start - m.range[0]))
        if start == end or (span.label and self.task.spans is not None):
            return None
        self.source.repaired("end of a relation that is no span, read as one", self.line)
        return Mark((start, end), span.label or UNTYPED)

    def _range(self, span: Span) -> Range:
        start, end, first, last = span.start, span.end, span.token_start, span.token_end
        if None in (start, end) and first is not None and last is not None:
            if not 0 <= first <= last < len(self.tokens):
                problem = f"token {last} is named, but the task has {len(self.tokens)} tokens"
                raise self.source.error(problem, 'Restore the task\'s "tokens".', self.line)
            start, end = self.tokens[first].start, self.tokens[last].end
        if start is None or end is None:
            problem = "a span or the end of a relation has no position"
            raise self.source.error(problem, 'Give its "start" and "end".', self.line)
        if (range_ := self.counting.locate(start, end)) is None:
            problem = f"{start}-{end} is no range in a text of {len(self.text)} characters"
            raise self.source.error(problem, "Correct the offsets.", self.line)
        return range_

    def _find_counting(self) -> Counting:
        """Find the way of counting under which spans and tokens quote the text.

        Word pieces quote it under none, so tokens only choose among those that the spans allow.
        """
        spans, tokens = self.spans, self.tokens
        if all(span.text is None for span in (*spans, *tokens)):
            offsets = [(s.start, s.end) for s in spans if s.start is not None and s.end is not None]
            return fit_to_words(offsets, self.text, self.source, self.line)

        def faults(way: Counting) -> int:
            if self._misquotes(spans, way):
                return len(tokens) + 1
            return len(self._misquotes(tokens, way))

        counting = least_wrong(countings(self.text), faults)
        remedy = "Restore the text that was annotated."
        for s in self._misquotes(spans, counting):
            problem = f"the span {s.start}-{s.end} quotes {s.text!r}, unlike the text there"
            raise self.source.error(problem, remedy, self.line)
        if len(self._misquotes(tokens, counting)) > len(tokens) / 2:
            problem = "most tokens do not match the text at their offsets"
            raise self.source.error(problem, remedy, self.line)
        note_counting(counting, self.source, self.line)
        return counting

    def _misquotes(self, spans: list[Span], counting: Counting) -> list[Span]:
        def fits(span: Span) -> bool:
            if span.text is None or span.start is None or span.end is None:
                return True
            range_ = counting.locate(span.start, span.end)
            return bool(range_ and _letters(self.text[slice(*range_)]) == _letters(span.text))

        return [span for span in spans if not fits(span)]

    def _distinct(self, items: list[Any], kind: str) -> list[Any]:
        distinct = list(dict.fromkeys(items))
        for _ in range(len(items) - len(distinct)):
            self.source.dropped(kind, self.line)
        return distinct


def _letters(text: str) -> str:
    return " ".join(text.lower().removeprefix("##").split())
