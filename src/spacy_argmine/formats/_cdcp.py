"""The format of the Cornell eRulemaking Corpus: `NAME.ann.json` beside `NAME.txt`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy_argmine.formats._labels import gold_layers, proposition_label
from spacy_argmine.formats._offsets import countings, trim
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._shapes import expect
from spacy_argmine.formats._source import Source
from spacy_argmine.formats._text import BOM
from spacy_argmine.graph import Graph, Link, Proposition
from spacy_argmine.graph._model import Range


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
    """No words are quoted, so the right way to count is the one that cuts the fewest words."""
    text = saved_text.removeprefix(BOM)
    fitting = []
    for counting in countings(saved_text):
        ranges = [range_ for pair in offsets if (range_ := counting.locate(*pair))]
        if len(ranges) == len(offsets):
            cuts = sum(_cuts_word(text, edge) for range_ in ranges for edge in range_)
            fitting.append((cuts, counting.name, ranges))
            if not cuts:
                break
    if not fitting:
        problem = f"the offsets do not fit a text of {len(text)} characters"
        raise source.error(problem, "Restore the text that was annotated.")
    # One odd edge is likelier to be the annotator's than a sign of another way to count.
    cuts, name, ranges = min(fitting, key=lambda fit: fit[0] + bool(fit[1]) * 1.5)
    if cuts > max(2, len(offsets) // 2):
        problem = "many offsets fall inside a word of the text"
        raise source.error(problem, "Restore the text that was annotated.")
    if name:
        source.repaired(f"offsets that count {name}")
    return [trim(text, *range_) for range_ in ranges]


def _cuts_word(text: str, edge: int) -> bool:
    return 0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum()


FORMAT = Format("cdcp", (".ann.json",), read=read, text_suffix=".txt")
