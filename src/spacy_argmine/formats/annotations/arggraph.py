"""arggraph XML, the format of the argumentative microtexts.

Text segments (`edu`) reach an argument unit (`adu`) by `seg` edges, directly or through a `joint`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, cast

from spacy_argmine.formats._parse import XmlElement
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._labels import gold_layers
from spacy_argmine.formats.annotations._records import Relation
from spacy_argmine.graph import Graph, Proposition, Range, merge

_LABELS = {"sup": "support", "exa": "support", "reb": "attack", "und": "attack"}


class _Node(NamedTuple):
    """An element, with its tag and the names of its attributes in lower case."""

    tag: str
    attributes: dict[str, str]
    text: str
    line: int

    @classmethod
    def of(cls, element: XmlElement) -> "_Node":
        attributes = {name.lower(): value.strip() for name, value in element.items()}
        tag = _tag(element)
        text = "".join(element.itertext()).strip() if tag == "edu" else ""
        return cls(tag, attributes, text, element.line)

    @property
    def type(self) -> str:
        return self.attributes.get("type", "").lower()

    @property
    def meta(self) -> dict[str, str]:
        """The attributes that a project has added to the DTD's, such as an argument scheme."""
        return {k: v for k, v in self.attributes.items() if k not in ("id", "type", "src", "trg")}


def sniff(source: Source) -> bool:
    return bool(re.search(r"<(!DOCTYPE\s+)?arggraph\b", source.head(), re.I))


def read(source: Source) -> Iterator[Graph]:
    elements = cast(Iterable[XmlElement], source.xml().iter())
    if not (graphs := [element for element in elements if _tag(element) == "arggraph"]):
        raise source.error("there is no <arggraph> element", "Name the right format with --from.")
    for element in graphs:
        with source.record(element.line):
            yield _graph(element, source)


def _tag(element: XmlElement) -> str:
    return element.tag.rpartition("}")[2].lower()


def _graph(element: XmlElement, source: Source) -> Graph:
    nodes = _nodes(element, source)
    edges = [_edge(id_, nodes, source) for id_, node in nodes.items() if node.tag == "edge"]
    text, extents = _join_segments(nodes)
    units = _segments_of_units([edge for edge in edges if edge.label == "seg"], nodes)
    relations = _join_premises([edge for edge in edges if edge.label != "seg"], source)
    premises = {id_ for relation in relations for id_ in relation.sources}
    propositions = []
    for id_, segments in units.items():
        if not segments:
            source.repaired("unit without text, read as implicit", nodes[id_].line, id_)
        ranges = (extents[edu] for edu in segments if edu in extents)
        implicit = " ".join(nodes[edu].text for edu in segments if edu not in extents)
        propositions.append(
            Proposition(
                id_,
                merge(ranges, lambda gap: gap[1] - gap[0] == 1),
                "premise" if id_ in premises else "claim",
                implicit_text=implicit or None,
                source_label=nodes[id_].type or None,
                meta=nodes[id_].meta,
            )
        )
    used = set(extents).union(*units.values())
    for id_, node in nodes.items():
        if node.text and id_ not in used:
            source.dropped("implicit segment of no unit", node.line, id_)
    meta = _Node.of(element).attributes
    id_, links = meta.pop("id", source.id), tuple(relation.link() for relation in relations)
    if not propositions:
        return Graph(text, id=id_, meta=meta)
    layers = gold_layers({"claim", "premise"}, relations=True)
    return Graph(text, tuple(propositions), links, layers=layers, id=id_, meta=meta).with_claims()


def _nodes(graph: XmlElement, source: Source) -> dict[str, _Node]:
    nodes: dict[str, _Node] = {}
    for node in map(_Node.of, cast(Iterable[XmlElement], graph)):
        id_ = node.attributes.get("id")
        if node.tag not in ("edu", "joint", "adu", "edge"):
            source.dropped("element that arggraph does not define", node.line, node.tag)
        elif not id_ or id_ in nodes:
            problem = f"the id {id_!r} is used twice" if id_ else f"this <{node.tag}> has no id"
            raise source.error(problem, "Give each element its own id.", node.line)
        else:
            nodes[id_] = node
    return nodes


def _edge(id_: str, nodes: Mapping[str, _Node], source: Source) -> Relation:
    _, attributes, _, line = nodes[id_]
    for name in ("type", "src", "trg"):
        if not attributes.get(name):
            raise source.error(f"the edge {id_!r} has no {name}", "Add it.", line)
        if name != "type" and attributes[name] not in nodes:
            problem = f"the edge {id_!r} names {attributes[name]!r}, which does not exist"
            raise source.error(problem, "Correct or delete the edge.", line)
    type_, start, end = nodes[id_].type, attributes["src"], attributes["trg"]
    tags = nodes[start].tag, nodes[end].tag
    if type_ == "seg" and tags not in (("edu", "adu"), ("edu", "joint"), ("joint", "adu")):
        problem = f"the seg edge {id_!r} leads from <{tags[0]}> to <{tags[1]}>"
        remedy = "Lead it from an edu to a joint or an adu, or from a joint to an adu."
        raise source.error(problem, remedy, line)
    is_undercut = tags == ("adu", "edge") and nodes[end].type != "seg"
    if type_ != "seg" and tags != ("adu", "adu") and not is_undercut:
        problem = f"the {type_} edge {id_!r} has an end that is no argument"
        raise source.error(problem, "Lead it from an adu to an adu, or to another such edge.", line)
    return Relation(id_, type_, [start], end, line, nodes[id_].meta, means=_LABELS.get(type_))


def _join_segments(nodes: Mapping[str, _Node]) -> tuple[str, dict[str, Range]]:
    """Return the text and each segment's range. Implicit ones are the annotators' own words."""
    parts, extents, start = [], {}, 0
    for id_, node in nodes.items():
        if node.text and node.attributes.get("implicit", "").lower() not in ("true", "1", "yes"):
            parts.append(node.text)
            extents[id_] = (start, start + len(node.text))
            start += len(node.text) + 1
    return " ".join(parts), extents


def _segments_of_units(edges: list[Relation], nodes: Mapping[str, _Node]) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = defaultdict(list)
    for edge in edges:
        parts[edge.target] += edge.sources
    units = (id_ for id_, node in nodes.items() if node.tag == "adu")
    return {id_: [edu for part in parts[id_] for edu in parts.get(part, [part])] for id_ in units}


def _join_premises(edges: list[Relation], source: Source) -> list[Relation]:
    """Return the edges, with the source of each `add` edge moved to the one that it joins."""
    by_id = {edge.id: edge for edge in edges}
    leaving = {edge.sources[0]: edge for edge in reversed(edges)}
    links = [edge for edge in edges if edge.label != "add"]

    def only_link_into(unit: str) -> Relation | None:
        entering = [link for link in links if link.target == unit]
        return entering[0] if len(entering) == 1 else None

    def joined(edge: Relation) -> Relation:
        """Follow `add` edges. Each names the edge that it joins, or one of that edge's ends."""
        last, seen = edge, set()
        while last.label == "add":
            seen.add(last.id)
            end = last.target
            following = by_id.get(end) or leaving.get(end) or only_link_into(end)
            if following is None or following.id in seen:
                problem = f"the add edge {edge.id!r} joins no single support or attack"
                raise source.error(problem, "Point it at one.", edge.line)
            last = following
        return last

    for edge in (edge for edge in edges if edge.label == "add"):
        joined(edge).sources += edge.sources
        joined(edge).unpaired += edge.sources
    for link in (link for link in links if link.target in by_id):
        link.target = joined(by_id[link.target]).id
    return links


FORMAT = Format("arggraph", (".xml",), read, sniff)
