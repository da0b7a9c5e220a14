"""The part of a graph that Prodigy can show, and taking an annotator's corrections back in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy_argmine.formats.annotations._records import Relation, proposition_label, spelt
from spacy_argmine.graph import Graph, Link, Proposition, Range, fresh_ids, surviving_links, trim


class Mark(NamedTuple):
    start: int
    end: int
    label: str


class Arc(NamedTuple):
    head: Range
    child: Range
    label: str


class View(NamedTuple):
    """The spans and relations of a task, in characters, sorted."""

    marks: Sequence[Mark]
    arcs: Sequence[Arc]


def shown(graph: Graph) -> dict[str, Range]:
    """Return the ranges of the propositions that Prodigy shows: of two that overlap, the first."""
    ranges, position = {}, 0
    for id_, extent in sorted(graph.extents.items(), key=lambda item: (item[1][0], -item[1][1])):
        start, end = trim(graph.text, *extent)
        if position <= start < end:
            ranges[id_], position = (start, end), end
    return ranges


def view_of(graph: Graph) -> View:
    ranges = shown(graph)
    marks = (Mark(*ranges[p.id], p.label) for p in graph.propositions if p.id in ranges)
    pairs = (pair for pair in graph.pairs if pair.source in ranges and pair.target in ranges)
    return View(
        sorted(marks), sorted(Arc(ranges[p.source], ranges[p.target], p.label) for p in pairs)
    )


def corrected(original: Graph, view: View) -> tuple[tuple[Proposition, ...], tuple[Link, ...]]:
    """Return the propositions and links of `original` as the view corrects them, without scores.

    What is unchanged keeps its id, fragments and linked premises. Gold that could not be shown
    stays while its ends do.
    """
    ranges = shown(original)
    taken = {part.id for part in original.parts}
    known = {ranges[p.id]: p for p in original.propositions if p.id in ranges}
    new_ids = fresh_ids("p", taken)
    propositions, ids = [], dict[Range, str]()
    for start, end, spelling in view.marks:
        range_ = start, end
        proposition = known.pop(range_, None) or Proposition(next(new_ids), (range_,))
        if spelling != proposition.label:
            proposition = replace(proposition, **spelt(proposition_label(spelling), spelling))
        propositions.append(replace(proposition, score=None))
        ids.setdefault(range_, proposition.id)
    propositions += [p for p in original.propositions if p.id not in ranges and p.score is None]

    arcs = dict.fromkeys((ids[arc.head], arc.label, ids[arc.child]) for arc in view.arcs)
    links = list(_upheld(original, ranges, arcs))
    for id_, (head, spelling, child) in zip(fresh_ids("r", taken), arcs, strict=False):
        links.append(Relation(id_, spelling, [head], child).link())
    return tuple(propositions), surviving_links(links, {p.id for p in propositions})


def _upheld(
    original: Graph, ranges: Mapping[str, Range], arcs: dict[tuple[str, str, str], None]
) -> Iterator[Link]:
    """Yield the original links less the sources whose arc is gone, and take their arcs out."""
    were_shown = {p[:3] for p in original.pairs if p.source in ranges and p.target in ranges}
    removed = were_shown - arcs.keys()
    for link in original.links:
        sources = []
        for source in link.sources:
            arc = (source, link.label, link.target)
            if arc not in removed and (arc in were_shown or link.score is None):
                sources.append(source)
                if source not in link.unpaired:
                    arcs.pop(arc, None)
        unpaired = tuple(source for source in link.unpaired if source in sources)
        if any(source not in unpaired for source in sources) or tuple(sources) == link.sources:
            yield replace(link, sources=tuple(sources), unpaired=unpaired, score=None)
