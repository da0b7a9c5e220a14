"""US2016 and QT30: AIF maps, many of which share propositions with others."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from spacy_argmine import formats
from spacy_argmine.corpora._corpus import Splits
from spacy_argmine.corpora._relabel import renamed
from spacy_argmine.corpora._splits import connected
from spacy_argmine.formats import Report
from spacy_argmine.graph import Graph, normalize_text

# A map with this share of its propositions in other maps only repeats them.
_REPEATED_SHARE = 0.9


def read(folder: Path, report: Report) -> Splits:
    graphs = [
        renamed(graph, {"rephrase": "support"})
        for graph in formats.read(folder, format="aif", report=report)
    ]
    repeats = _repeats([_statements(graph) for graph in graphs])
    for i in sorted(repeats):
        report.add("dropped", "map that repeats other maps", folder / f"{graphs[i].id}.json")
    kept = [graph for i, graph in enumerate(graphs) if i not in repeats]
    return {"train": [_punctuated(g) if g.assembled else g for g in _grouped(kept)]}


def _punctuated(graph: Graph) -> Graph:
    """Make each proposition a sentence, and each turn a paragraph.

    Annotators mostly wrote no full stops, and to an encoder a line break is a wrapped line.
    """
    text, end, fragments = "", 0, {}
    for id_, (start, stop) in graph.extents.items():
        if text:
            text += "\n\n" if "\n\n" in graph.text[end:start] else " "
        fragments[id_] = ((len(text), len(text) + stop - start),)
        text += graph.text[start:stop]
        text += "" if text.endswith((".", "!", "?")) else "."
        end = stop
    moved = (replace(p, fragments=fragments.get(p.id, ())) for p in graph.propositions)
    return replace(graph, text=text, propositions=tuple(moved))


def _statements(graph: Graph) -> set[str]:
    return {normalize_text(graph.text_of(proposition)) for proposition in graph.propositions}


def _repeats(maps: list[set[str]]) -> set[int]:
    """Find the maps that repeat others. Those that overlap the most go first, so parts stay."""
    holders: dict[str, set[int]] = defaultdict(set)
    for i, statements in enumerate(maps):
        for statement in statements:
            holders[statement].add(i)
    overlaps = [len({other for s in statements for other in holders[s]}) for statements in maps]
    repeats = set()
    for i in sorted(range(len(maps)), key=lambda i: (overlaps[i], i), reverse=True):
        elsewhere = sum(len(holders[statement]) > 1 for statement in maps[i])
        if maps[i] and elsewhere >= _REPEATED_SHARE * len(maps[i]):
            repeats.add(i)
            for statement in maps[i]:
                holders[statement].remove(i)
    return repeats


def _grouped(graphs: list[Graph]) -> list[Graph]:
    """Group the maps that share a proposition, under the first one's name."""
    units = connected(map(_statements, graphs))
    groups = {i: graphs[unit[0]].id for unit in units for i in unit}
    return [replace(graph, group=groups[i]) for i, graph in enumerate(graphs)]
