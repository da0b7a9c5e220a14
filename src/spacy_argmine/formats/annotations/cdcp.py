"""The format of the Cornell eRulemaking Corpus: `NAME.ann.json` beside `NAME.txt`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._json import expect
from spacy_argmine.formats.annotations._offsets import best_fit, cuts_word
from spacy_argmine.formats.annotations._records import Relation, Span, make_graph
from spacy_argmine.graph import Graph, Range, trim


@dataclass
class _Annotations:
    """A link is an inclusive range of source propositions, and a target."""

    prop_offsets: list[Range]
    prop_labels: list[str]
    reasons: list[tuple[Range, int]] | None = None
    evidences: list[tuple[Range, int]] | None = None
    url: dict[str, str] | None = None


def read(source: Source) -> Iterator[Graph]:
    saved = source.standoff_text()
    text = saved.removeprefix("\ufeff")
    data = expect(source.json(), _Annotations, "the annotation", source)
    if len(data.prop_labels) != len(data.prop_offsets):
        problem = f"{len(data.prop_offsets)} propositions have {len(data.prop_labels)} labels"
        raise source.error(problem, "Give each proposition one label.")
    spans, relations = [], []
    for n, extent in enumerate(_locate(data.prop_offsets, text, text != saved, source)):
        meta = {"url": url} if (url := (data.url or {}).get(str(n))) else {}
        spans.append(Span(str(n), data.prop_labels[n], [extent], meta=meta))
    for kind, listed in {"reason": data.reasons, "evidence": data.evidences}.items():
        for n, ((first, last), target) in enumerate(listed or (), 1):
            if not 0 <= first <= last < len(spans):
                problem = f"{kind} {n} names the propositions {first} to {last}"
                raise source.error(problem, f"Number them from 0 to {len(spans) - 1}.")
            sources = list(map(str, range(first, last + 1)))
            relations.append(Relation(f"{kind}{n}", kind, sources, str(target), means="support"))
    yield make_graph(text, spans, relations, id=source.id, relation_labels=("support",))


def _locate(offsets: Sequence[Range], text: str, marked: bool, source: Source) -> list[Range]:
    remedy = "Restore the text that was annotated."
    counting, flaws = best_fit(offsets, text, marked, _is_odd_edge)
    if (ranges := counting.locate_all(offsets)) is None:
        raise source.error(f"the offsets do not fit a text of {len(text)} characters", remedy)
    # The propositions cover the text, so words after the last are a second sign of an edit.
    is_longer = bool(text[max((end for _, end in ranges), default=0) :].strip())
    if flaws > (0 if is_longer else max(2, len(offsets) // 2)):
        raise source.error("offsets fall inside a word of the text", remedy)
    counting.reported(source)
    return [trim(text, *range_) for range_ in ranges]


def _is_odd_edge(text: str, edge: int) -> bool:
    """Whether the edge cuts a word, or cuts off a full stop, which this scheme includes."""
    before, after = text[edge - 1 : edge], text[edge : edge + 1]
    return cuts_word(text, edge) or (before.isalnum() and after in (".", "!", "?"))


FORMAT = Format("cdcp", (".ann.json",), read, text_suffix=".txt")
