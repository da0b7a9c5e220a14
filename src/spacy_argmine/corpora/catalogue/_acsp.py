"""SciArg: papers whose text files are XML, and whose split components are chained by links."""

import html
import re
from bisect import bisect_right
from dataclasses import replace
from pathlib import Path

from spacy_argmine import formats
from spacy_argmine.corpora._corpus import Splits
from spacy_argmine.corpora._relabel import renamed
from spacy_argmine.corpora._splits import connected
from spacy_argmine.formats import Report
from spacy_argmine.graph import Graph, Link, Proposition, merge, trim

_LABELS = {
    "own_claim": "claim",
    "background_claim": "claim",
    "data": "premise",
    "contradicts": "attack",
}
_MARKUP = re.compile(
    r"(?P<edge>\A.*?<Title>\s*|(?:\s|<[^<>]*>)+\Z)"
    r"|(?P<break>[^\S\n]*(?:\n|<[^<>]*>)(?:\s|<[^<>]*>)*)"
    r"|&\w+;",
    re.DOTALL,
)


def read(folder: Path, report: Report) -> Splits:
    graphs = []
    for graph in formats.read(folder, format="brat", report=report):
        path, graph = folder / f"{graph.id}.ann", renamed(graph.without("claims"), _LABELS)
        graphs.append(_without_markup(_merged(graph, path, report)).with_claims())
    return {"train": graphs}


def _merged(graph: Graph, path: Path, report: Report) -> Graph:
    """Make one proposition of each chain of `parts_of_same`, with its first part's id and type."""
    parts = sorted(graph.propositions, key=lambda p: p.fragments)
    joints: dict[str, list[str]] = {part.id: [] for part in parts}
    for link in graph.links:
        for end in (*link.sources, link.target) if link.label == "parts_of_same" else ():
            joints[end].append(link.id)
    chains = [[parts[i] for i in chain] for chain in connected(joints.values())]
    whole = {part.id: chain[0].id for chain in chains for part in chain}

    links: dict[tuple[str, str, str], Link] = {}
    for link in (link for link in graph.links if link.label != "parts_of_same"):
        source, target = whole[link.sources[0]], whole[link.target]
        if source == target:
            report.add("dropped", "relation between parts of one component", path, detail=link.id)
        elif (source, link.label, target) in links:
            report.add("dropped", "relation that repeats another", path, detail=link.id)
        else:
            unpaired = (source,) if link.label == "semantically_same" else ()
            moved = replace(link, sources=(source,), target=target, unpaired=unpaired)
            links[source, link.label, target] = moved
    return replace(graph, propositions=tuple(map(_joined, chains)), links=tuple(links.values()))


def _joined(parts: list[Proposition]) -> Proposition:
    fragments = merge((f for part in parts for f in part.fragments), lambda gap: gap[0] == gap[1])
    meta = {"parts": [part.id for part in parts]} if len(parts) > 1 else {}
    return replace(parts[0], fragments=fragments, meta={**parts[0].meta, **meta})


def _without_markup(graph: Graph) -> Graph:
    """Keep the text from its title on. Tags and indented line breaks become paragraph breaks."""
    text, position = "", 0
    # Where each stretch of kept text starts, in the old text and in the new.
    old_starts, new_starts = [0], [0]
    for match in _MARKUP.finditer(graph.text):
        plain = "" if match["edge"] else "\n\n" if match["break"] else html.unescape(match[0])
        text += graph.text[position : match.start()] + plain
        position = match.end()
        old_starts.append(position)
        new_starts.append(len(text))
    text += graph.text[position:]
    new_starts.append(len(text))

    def moved(offset: int) -> int:
        stretch = bisect_right(old_starts, offset) - 1
        return min(new_starts[stretch] + offset - old_starts[stretch], new_starts[stretch + 1])

    propositions = (
        replace(p, fragments=tuple(trim(text, moved(a), moved(b)) for a, b in p.fragments))
        for p in graph.propositions
    )
    return replace(graph, text=text, propositions=tuple(propositions))
