"""arggraph XML, the format of the argumentative microtexts.

Text segments (`edu`) reach an argument unit (`adu`) by `seg` edges, directly or through a `joint`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

from spacy_argmine.formats._labels import gold_layers, relation_label
from spacy_argmine.formats._offsets import merge
from spacy_argmine.formats._parse import XmlElement
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.graph import Graph, Link, Proposition, Range

_LABELS = {"sup": "support", "exa": "support", "reb": "attack", "und": "attack"}


class _Node(NamedTuple):
    """An element, with its tag and the names of its attributes in lower case."""

    tag: str
    attributes: dict[str, str]
    text: str
    line: int


class _Edge(NamedTuple):
    id: str
    type: str
    source: str
    target: str
    line: int


def sniff(source: Source) -> bool:
    return bool(re.search(r"<(!DOCTYPE\s+)?arggraph\b", source.head(), re.I))


def read(source: Source) -> Iterator[Graph]:
    elements = (cast(XmlElement, e) for e in source.xml().iter())
    graphs = [element for element in elements if _node(element).tag == "arggraph"]
    if not graphs:
        raise source.error("there is no <arggraph> element", "Name the right format with --from.")
    for element in graphs:
        with source.record(element.line):
            yield _graph(element, source)


def _graph(element: XmlElement, source: Source) -> Graph:
    nodes = _nodes(element, source)
    edges = [_edge(id_, nodes, source) for id_, node in nodes.items() if node.tag == "edge"]
    text, extents = _join_segments(nodes)
    segments = _segments_of_units(edges, nodes, source)
    links = _links([edge for edge in edges if edge.type != "seg"], nodes, source)
    premises = {source_id for link in links for source_id in link.sources}
    propositions = []
    for id_, node in nodes.items():
        if node.tag != "adu":
            continue
        if not segments[id_]:
            source.repaired("unit without text, read as implicit", node.line, id_)
        ranges = (extents[edu] for edu in segments[id_] if edu in extents)
        implicit = " ".join(nodes[edu].text for edu in segments[id_] if edu not in extents)
        propositions.append(
            Proposition(
                id_,
                merge(ranges, lambda gap: gap[1] - gap[0] == 1),
                "premise" if id_ in premises else "claim",
                implicit_text=implicit or None,
                source_label=node.attributes.get("type", "").lower() or None,
                meta=_further_attributes(node),
            )
        )
    used = {*extents, *(edu for edus in segments.values() for edu in edus)}
    for id_, node in nodes.items():
        if node.text and id_ not in used:
            source.dropped("implicit segment of no unit", node.line, id_)
    meta = _node(element).attributes
    id_ = meta.pop("id", source.id)
    if not propositions:
        return Graph(text, id=id_, meta=meta)
    layers = gold_layers({"claim", "premise"}, relations=True)
    return Graph(text, tuple(propositions), links, layers=layers, id=id_, meta=meta).with_claims()


def _node(element: XmlElement) -> _Node:
    attributes = {name.lower(): value.strip() for name, value in element.items()}
    tag = element.tag.rpartition("}")[2].lower()
    return _Node(
        tag, attributes, "".join(element.itertext()).strip() if tag == "edu" else "", element.line
    )


def _further_attributes(node: _Node) -> dict[str, str]:
    """Those that a project has added to the DTD's, such as an argument scheme."""
    return {k: v for k, v in node.attributes.items() if k not in ("id", "type", "src", "trg")}


def _nodes(graph: XmlElement, source: Source) -> dict[str, _Node]:
    nodes: dict[str, _Node] = {}
    for node in (_node(cast(XmlElement, child)) for child in graph):
        id_ = node.attributes.get("id")
        if node.tag not in ("edu", "joint", "adu", "edge"):
            source.dropped("element that arggraph does not define", node.line, node.tag)
        elif not id_ or id_ in nodes:
            problem = f"the id {id_!r} is used twice" if id_ else f"this <{node.tag}> has no id"
            raise source.error(problem, "Give each element its own id.", node.line)
        else:
            nodes[id_] = node
    return nodes


def _edge(id_: str, nodes: Mapping[str, _Node], source: Source) -> _Edge:
    _, attributes, _, line = nodes[id_]
    for name in ("type", "src", "trg"):
        if not attributes.get(name):
            raise source.error(f"the edge {id_!r} has no {name}", "Add it.", line)
        if name != "type" and attributes[name] not in nodes:
            problem = f"the edge {id_!r} names {attributes[name]!r}, which does not exist"
            raise source.error(problem, "Correct or delete the edge.", line)
    return _Edge(id_, attributes["type"].lower(), attributes["src"], attributes["trg"], line)


def _join_segments(nodes: Mapping[str, _Node]) -> tuple[str, dict[str, Range]]:
    """The text, and the range of each segment. Implicit ones are the annotators' own words."""
    parts, extents, start = [], {}, 0
    for id_, node in nodes.items():
        if node.text and node.attributes.get("implicit", "").lower() not in ("true", "1", "yes"):
            parts.append(node.text)
            extents[id_] = (start, start + len(node.text))
            start += len(node.text) + 1
    return " ".join(parts), extents


def _segments_of_units(
    edges: list[_Edge], nodes: Mapping[str, _Node], source: Source
) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = defaultdict(list)
    for edge in edges:
        if edge.type == "seg":
            ends = nodes[edge.source].tag, nodes[edge.target].tag
            if ends not in (("edu", "adu"), ("edu", "joint"), ("joint", "adu")):
                problem = f"the seg edge {edge.id!r} leads from <{ends[0]}> to <{ends[1]}>"
                remedy = "Lead it from an edu to a joint or an adu, or from a joint to an adu."
                raise source.error(problem, remedy, edge.line)
            parts[edge.target].append(edge.source)
    units = (id_ for id_, node in nodes.items() if node.tag == "adu")
    return {id_: [edu for part in parts[id_] for edu in parts.get(part, [part])] for id_ in units}


def _links(edges: list[_Edge], nodes: Mapping[str, _Node], source: Source) -> tuple[Link, ...]:
    by_id = {edge.id: edge for edge in edges}
    leaving = {edge.source: edge for edge in reversed(edges)}

    def only_edge_into(unit: str) -> _Edge | None:
        entering = [edge for edge in edges if edge.target == unit and edge.type != "add"]
        return entering[0] if len(entering) == 1 else None

    def joined(edge: _Edge) -> _Edge:
        """The edge that an `add` adds a premise to. It names that edge, or one of its ends."""
        last, seen = edge, set()
        while last.type == "add":
            seen.add(last.id)
            following = (
                by_id.get(last.target) or leaving.get(last.target) or only_edge_into(last.target)
            )
            if following is None or following.id in seen:
                problem = f"the add edge {edge.id!r} joins no single support or attack"
                raise source.error(problem, "Point it at one.", edge.line)
            last = following
        return last

    added: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for edge in edges:
        if nodes[edge.source].tag != "adu" or not (
            edge.target in by_id or nodes[edge.target].tag == "adu"
        ):
            problem = f"the {edge.type} edge {edge.id!r} has an end that is no argument"
            remedy = "Lead it from an adu to an adu, or to another such edge."
            raise source.error(problem, remedy, edge.line)
        if edge.type == "add":
            added[joined(edge).id] += (edge.source,)
    links = []
    for id_, type_, first, target, _ in edges:
        if type_ != "add":
            label, spelling = (_LABELS[type_], type_) if type_ in _LABELS else relation_label(type_)
            target = joined(by_id[target]).id if target in by_id else target
            sources = (first, *added[id_])
            meta = _further_attributes(nodes[id_])
            links.append(Link(id_, sources, target, label, None, added[id_], spelling, meta))
    return tuple(links)


FORMAT = Format("arggraph", (".xml",), read=read, sniff=sniff)
