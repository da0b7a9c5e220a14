"""The format of the Cornell eRulemaking Corpus: `NAME.ann.json` beside `NAME.txt`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy_argmine.formats._labels import gold_layers, proposition_label
from spacy_argmine.formats._offsets import best_fit, cuts_word, trim
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._shapes import expect
from spacy_argmine.formats._source import Source
from spacy_argmine.formats._text import BOM
from spacy_argmine.graph import Graph, Link, Proposition, Range


@dataclass
class _Annotations:
    """A link is an inclusive range of source propositions, and a target."""

    prop_offsets: list[Range]
    prop_labels: list[str]
    reasons: list[tuple[Range, int]] | None = None
    evidences: list[tuple[Range, int]] | None = None
    url: dict[str, str] | None = None


def read(source: Source) -> Iterator[Graph]:
    saved_text = source.standoff_text()
    data = expect(source.json(), _Annotations, "the annotation", source)
    if len(data.prop_labels) != len(data.prop_offsets):
        problem = f"{len(data.prop_offsets)} propositions have {len(data.prop_labels)} labels"
        raise source.error(problem, "Give each proposition one label.")
    propositions = []
    for n, extent in enumerate(_locate(data.prop_offsets, saved_text, source)):
        label, spelling = proposition_label(data.prop_labels[n])
        meta = {"url": url} if (url := (data.url or {}).get(str(n))) else {}
        propositions.append(Proposition(str(n), (extent,), label, source_label=spelling, meta=meta))
    links = []
    for kind, listed in {"reason": data.reasons, "evidence": data.evidences}.items():
        for n, ((first, last), target) in enumerate(listed or (), 1):
            if not 0 <= first <= last < len(propositions):
                problem = f"{kind} {n} names the propositions {first} to {last}"
                raise source.error(problem, f"Number them from 0 to {len(propositions) - 1}.")
            sources = tuple(map(str, range(first, last + 1)))
            links.append(Link(f"{kind}{n}", sources, str(target), "support", source_label=kind))
    layers = gold_layers((p.label for p in propositions), relations=True)
    graph = Graph(
        saved_text.removeprefix(BOM),
        tuple(propositions),
        tuple(links),
        layers=layers,
        id=source.id,
        relation_labels=("support",),
    )
    yield graph.with_claims() if "claims" in layers else graph


def _locate(offsets: Sequence[Range], saved_text: str, source: Source) -> list[Range]:
    text, remedy = saved_text.removeprefix(BOM), "Restore the text that was annotated."
    if (fit := best_fit(offsets, saved_text, _is_odd_edge)) is None:
        raise source.error(f"the offsets do not fit a text of {len(text)} characters", remedy)
    # The propositions cover the text, so words after the last are a second sign of an edit.
    is_longer = bool(text[max((end for _, end in fit.ranges), default=0) :].strip())
    if fit.flaws > (0 if is_longer else max(2, len(offsets) // 2)):
        raise source.error("offsets fall inside a word of the text", remedy)
    if fit.counting.name:
        source.repaired(f"offsets that count {fit.counting.name}")
    return [trim(text, *range_) for range_ in fit.ranges]


def _is_odd_edge(text: str, edge: int) -> bool:
    """In this scheme a proposition includes its full stop."""
    before, after = text[edge - 1 : edge], text[edge : edge + 1]
    return cuts_word(text, edge) or (before.isalnum() and after in (".", "!", "?"))


FORMAT = Format("cdcp", (".ann.json",), read=read, text_suffix=".txt")
