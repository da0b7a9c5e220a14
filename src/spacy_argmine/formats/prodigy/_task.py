"""One Prodigy task: its shape, and its spans and relations in characters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from spacy_argmine.formats import Source
from spacy_argmine.formats._offsets import Counting, countings, least_wrong
from spacy_argmine.formats._spans import fit_to_words, note_counting
from spacy_argmine.formats.prodigy._view import Arc, Mark, View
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
        self.counting = self._find_counting()

    def read(self) -> View:
        marks = self._distinct(list(self._marks()), "repeated span")
        arcs = self._distinct(list(self._arcs(marks)), "repeated relation")
        return View(sorted(marks), sorted(arcs))

    def _marks(self) -> Iterator[Mark]:
        for span in self.task.spans or ():
            start, end = self._range(span)
            if span.answer and span.answer.lower() != "accept":
                self.source.dropped("span that was not accepted", self.line, f"{start}-{end}")
            elif start == end:
                self.source.dropped("empty span", self.line, f"{start}-{end}")
            else:
                if (start, end) != self._outer_range(span):
                    self.source.repaired("white space at the edge of a span", self.line)
                yield Mark((start, end), span.label or UNTYPED)

    def _arcs(self, marks: list[Mark]) -> Iterator[Arc]:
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
        """Scripts that write tasks often number the spans, where Prodigy numbers the tokens."""
        spans, tokens = self.task.spans or [], self.task.tokens or []
        ends = ((relation.head, relation.head_span), (relation.child, relation.child_span))
        numbers = [number for number, span in ends if span is None and number is not None]
        if not (spans and numbers):
            return
        edges = {span.end for span in spans}
        last = {s.token_end for s in spans} | {i for i, t in enumerate(tokens) if t.end in edges}
        if last.issuperset(numbers):
            return
        problem = f"a relation names {min(set(numbers) - last)}, the last token of no span"
        if max(numbers) <= len(spans):
            remedy = "Give `head` and `child` as each span's `token_end`, not as its number."
            raise self.source.error(problem, remedy, self.line)
        if max(numbers) < len(tokens):
            self.source.repaired("relation that names no span's last token", self.line, problem)

    def _end(self, span: Span | None, token: int | None, marks: list[Mark]) -> Mark | None:
        """The span at one end of a relation. It may be one that only the relation names."""
        ending_there = (s for s in self.task.spans or () if s.token_end == token)
        if not span and token is not None and not self.task.tokens:
            span = next(ending_there, None)
        span = span or Span(token_start=token, token_end=token)
        start, end = self._range(span)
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
        return trim(self.task.text, *self._outer_range(span))

    def _outer_range(self, span: Span) -> Range:
        start, end, tokens = span.start, span.end, self.task.tokens or []
        first, last = span.token_start, span.token_end
        if None in (start, end) and first is not None and last is not None:
            if not 0 <= first <= last < len(tokens):
                problem = f"token {last} is named, but the task has {len(tokens)} tokens"
                raise self.source.error(problem, 'Restore the task\'s "tokens".', self.line)
            start, end = tokens[first].start, tokens[last].end
        if start is None or end is None:
            problem = "a span or the end of a relation has no position"
            raise self.source.error(problem, 'Give its "start" and "end".', self.line)
        if (range_ := self.counting.locate(start, end)) is None:
            problem = f"{start}-{end} is no range in a text of {len(self.task.text)} characters"
            raise self.source.error(problem, "Correct the offsets.", self.line)
        return range_

    def _find_counting(self) -> Counting:
        """The way of counting under which spans and tokens quote the text.

        Word pieces quote it under none, so tokens only choose among those that the spans allow.
        """
        text, spans, tokens = self.task.text, self.task.spans or [], self.task.tokens or []
        if all(span.text is None for span in (*spans, *tokens)):
            offsets = [(s.start, s.end) for s in spans if s.start is not None and s.end is not None]
            return fit_to_words(offsets, text, self.source, self.line)

        def faults(way: Counting) -> int:
            if self._misquotes(spans, way):
                return len(tokens) + 1
            return len(self._misquotes(tokens, way))

        counting = least_wrong(countings(text), faults)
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
            return bool(range_ and _letters(self.task.text[slice(*range_)]) == _letters(span.text))

        return [span for span in spans if not fits(span)]

    def _distinct(self, items: list[Any], kind: str) -> list[Any]:
        distinct = list(dict.fromkeys(items))
        for _ in range(len(items) - len(distinct)):
            self.source.dropped(kind, self.line)
        return distinct


def _letters(text: str) -> str:
    return " ".join(text.lower().removeprefix("##").split())
