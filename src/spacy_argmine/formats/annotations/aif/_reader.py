"""From an AIF map to a graph."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain

from spacy_argmine.errors import InputError
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._records import Relation, grounded
from spacy_argmine.formats.annotations.aif._map import RELATIONS, AifMap, Node, parse_map
from spacy_argmine.formats.annotations.aif._text import place
from spacy_argmine.formats.annotations.aif._transcript import Transcript
from spacy_argmine.formats.annotations.aif._writer import map_of
from spacy_argmine.formats.annotations.native import to_graph
from spacy_argmine.graph import Graph, Link, Proposition, fresh_ids

_STATEMENTS = ("I", "EN")
_DIALOGUE = ("L", "YA", "TA")


def read(source: Source) -> Iterator[Graph]:
    yield graph_of(parse_map(source.text(), source), source, source.sibling(".txt"))


def graph_of(aif: AifMap, source: Source, text_file: Source | None = None) -> Graph:
    """Return the graph that we stored in the map, unless the map was edited since."""
    if aif.stored is None:
        return _graph(aif, _transcript(aif, text_file), source)
    stored = to_graph(aif.stored, source)
    id_, written = stored.id or source.id, map_of(stored)
    if written.nodes == aif.nodes and set(written.edges) == set(aif.edges):
        return replace(stored, id=id_)
    source.dropped("types and scores of a map that was edited after it was written")
    transcript = Transcript(stored.text) if stored.text else _transcript(aif, text_file)
    graph = _graph(aif, transcript, source)
    assembled = graph.assembled or stored.assembled
    return replace(graph, id=id_, group=stored.group, assembled=assembled, meta=stored.meta)


def _graph(aif: AifMap, transcript: Transcript, source: Source) -> Graph:
    statements = list(_statements(aif, source))
    graph = place(aif, [node for node in statements if node.type == "I"], transcript, source)
    links = _links(aif, {node.id for node in statements}, source)
    if not statements:
        source.repaired("map without propositions, read as not annotated")
        return Graph(graph.text, id=source.id)
    implicit = (
        Proposition(n.id, (), implicit_text=n.text.strip()) for n in statements if n.type == "EN"
    )
    return replace(graph, propositions=(*graph.propositions, *implicit), links=links, id=source.id)


def _transcript(aif: AifMap, file: Source | None) -> Transcript:
    if file and not aif.html:
        try:
            return Transcript.from_file(file.text())
        except InputError as error:
            file.dropped("source text that cannot be decoded", error.line, error.problem)
    return Transcript.from_html(aif.html)


def _statements(aif: AifMap, source: Source) -> Iterator[Node]:
    for node in aif.nodes.values():
        if node.type in _STATEMENTS and node.text.strip():
            yield node
        elif node.type in _STATEMENTS:
            source.dropped("proposition without text", node.line, node.id)
        elif node.type not in (*RELATIONS, *_DIALOGUE):
            source.dropped("node of an unknown type", node.line, f"{node.id} ({node.type})")
    if dialogue := [node for node in aif.nodes.values() if node.type in _DIALOGUE]:
        kind = "dialogue layer, but for each proposition's locution"
        source.dropped(kind, dialogue[0].line, f"{len(dialogue)} nodes")


def _links(aif: AifMap, statements: Collection[str], source: Source) -> tuple[Link, ...]:
    """Make a link for each relation node and each of its targets."""
    # The inner dicts are ordered sets, as edges can repeat.
    sources: dict[str, dict[str, None]] = defaultdict(dict)
    targets: dict[str, dict[str, None]] = defaultdict(dict)
    for edge in aif.edges:
        start, end = aif.nodes[edge.source], aif.nodes[edge.target]
        detail = f"{start.id} ({start.type}) -> {end.id} ({end.type})"
        if start.type in RELATIONS and (end.id in statements or end.type in RELATIONS):
            targets[start.id][end.id] = None
        elif start.id in statements and end.type in RELATIONS:
            sources[end.id][start.id] = None
        elif start.id in statements and end.id in statements:
            source.dropped("edge between propositions, with no relation node", edge.line, detail)
        elif "L" in (start.type, end.type) and RELATIONS.keys() & {start.type, end.type}:
            source.dropped("edge between a relation and a locution", edge.line, detail)

    relations = []
    for node in (node for node in aif.nodes.values() if node.type in RELATIONS):
        if len(targets[node.id]) > 1:
            source.repaired("relation with several targets, read as one each", node.line, node.id)
        label, default = RELATIONS[node.type]
        # A relation without a target gets no premises either, so that `grounded` reports it.
        scheme, premises = node.text.strip(), list(sources[node.id] if targets[node.id] else ())
        meta = {"scheme": scheme} if scheme not in ("", node.type, default) else {}
        ids = chain([node.id], fresh_ids(f"{node.id}.", aif.nodes))
        for target, id_ in zip(targets[node.id] or [""], ids, strict=False):
            relations.append(
                Relation(id_, node.type, premises, target, node.line, meta, means=label)
            )
    return tuple(relation.link() for relation in grounded(relations, statements, source))
