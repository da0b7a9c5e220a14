"""arggraph XML, the format of the argumentative microtexts.

Text segments (`edu`) reach an argument unit (`adu`) by `seg` edges, directly or through a `joint`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from spacy_argmine.formats._parse import XmlElement
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._records import Relation, gold_layers
from spacy_argmine.graph import Graph, Proposition, merge

_LABELS = {"sup": "support", "exa": "support", "reb": "attack", "und": "attack"}


def sniff(source: Source) -> bool:
    return bool(re.search(r"<(!DOCTYPE\s+)?arggraph\b", source.head(), re.I))


def read(source: Source) -> Iterator[Graph]:
    root: Any = source.xml()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
        element.attrib = {name.lower(): value.strip() for name, value in element.items()}
    if not (graphs := list(root.iter("arggraph"))):
        raise source.error("there is no <arggraph> element", "Name the right format with --from.")
    for element in graphs:
        with source.record(element.line):
            yield _graph(element, source)


def _graph(element: Any, source: Source) -> Graph:
    nodes = _nodes(element, source)
    edges = [_edge(id_, nodes, source) for id_, node in nodes.items() if node.tag == "edge"]
    relations = _join_premises([edge for edge in edges if edge.label != "seg"], source)
    premises = {id_ for relation in relations for id_ in relation.sources}
    parts, used = defaultdict[str, list[str]](list), set[str]()
    for edge in edges:
        parts[edge.target] += edge.sources if edge.label == "seg" else []

    words = {id_: "".join(n.itertext()).strip() for id_, n in nodes.items() if n.tag == "edu"}
    text, extents = "", {}
    for id_ in filter(words.get, words):
        # Implicit segments are the annotators' own words.
        if nodes[id_].get("implicit", "").lower() not in ("true", "1", "yes"):
            extents[id_] = len(text), len(text) + len(words[id_])
            text += f"{words[id_]} "
    propositions = []
    for id_, unit in ((id_, node) for id_, node in nodes.items() if node.tag == "adu"):
        used.update(edus := [edu for part in parts[id_] for edu in parts.get(part, [part])])
        if not edus:
            source.repaired("unit without text, read as implicit", unit.line, id_)
        ranges = (extents[edu] for edu in edus if edu in extents)
        propositions.append(
            Proposition(
                id_,
                merge(ranges, lambda gap: gap[1] - gap[0] == 1),
                "premise" if id_ in premises else "claim",
                implicit_text=" ".join(words.get(e, "") for e in edus if e not in extents) or None,
                source_label=_type(unit) or None,
                meta=_meta(unit),
            )
        )
    for id_ in filter(words.get, words):
        if id_ not in used and id_ not in extents:
            source.dropped("implicit segment of no unit", nodes[id_].line, id_)
    id_, meta = element.attrib.pop("id", source.id), element.attrib
    links = tuple(map(Relation.link, relations))
    layers = gold_layers({"claim", "premise"}, relations=True) if propositions else {}
    graph = Graph(text[:-1], tuple(propositions), links, layers=layers, id=id_, meta=meta)
    return graph.with_claims() if layers else graph


def _type(node: XmlElement) -> str:
    return node.get("type", "").lower()


def _meta(node: XmlElement) -> dict[str, str]:
    """The attributes that a project has added to the DTD's, such as an argument scheme."""
    return {name: value for name, value in node.items() if name not in ("id", "type", "src", "trg")}


def _nodes(graph: Iterable[XmlElement], source: Source) -> dict[str, XmlElement]:
    nodes: dict[str, XmlElement] = {}
    for node in graph:
        if node.tag not in ("edu", "joint", "adu", "edge"):
            source.dropped("element that arggraph does not define", node.line, node.tag)
        elif not (id_ := node.get("id")) or nodes.setdefault(id_, node) is not node:
            problem = f"the id {id_!r} is used twice" if id_ else f"this <{node.tag}> has no id"
            raise source.error(problem, "Give each element its own id.", node.line)
    return nodes


def _edge(id_: str, nodes: Mapping[str, XmlElement], source: Source) -> Relation:
    edge, source = nodes[id_], source.at(nodes[id_].line)
    for name in ("type", "src", "trg"):
        if not edge.get(name):
            raise source.error(f"the edge {id_!r} has no {name}", "Add it.")
        if name != "type" and edge.get(name) not in nodes:
            problem = f"the edge {id_!r} names {edge.get(name)!r}, which does not exist"
            raise source.error(problem, "Correct or delete the edge.")
    type_, start, end = _type(edge), edge.attrib["src"], edge.attrib["trg"]
    tags = nodes[start].tag, nodes[end].tag
    if type_ == "seg" and tags not in (("edu", "adu"), ("edu", "joint"), ("joint", "adu")):
        problem = f"the seg edge {id_!r} leads from <{tags[0]}> to <{tags[1]}>"
        remedy = "Lead it from an edu to a joint or an adu, or from a joint to an adu."
        raise source.error(problem, remedy)
    is_undercut = tags == ("adu", "edge") and _type(nodes[end]) != "seg"
    if type_ != "seg" and tags != ("adu", "adu") and not is_undercut:
        problem = f"the {type_} edge {id_!r} has an end that is no argument"
        raise source.error(problem, "Lead it from an adu to an adu, or to another such edge.")
    return Relation(id_, type_, [start], end, edge.line, _meta(edge), means=_LABELS.get(type_))


def _join_premises(edges: list[Relation], source: Source) -> list[Relation]:
    """Return the edges, with the source of each `add` edge moved to the one that it joins."""
    by_id = {edge.id: edge for edge in edges}
    leaving = {edge.sources[0]: edge for edge in reversed(edges)}
    links = [edge for edge in edges if edge.label != "add"]

    def joined(edge: Relation) -> Relation:
        """Follow `add` edges. Each names the edge that it joins, or one of that edge's ends."""
        last, seen = edge, set()
        while last.label == "add":
            seen.add(last.id)
            named = by_id.get(last.target) or leaving.get(last.target)
            following = [named] if named else [x for x in links if x.target == last.target]
            if len(following) != 1 or following[0].id in seen:
                problem = f"the add edge {edge.id!r} joins no single support or attack"
                raise source.error(problem, "Point it at one.", edge.line)
            [last] = following
        return last

    for edge in (edge for edge in edges if edge.label == "add"):
        joined(edge).sources += edge.sources
        joined(edge).unpaired += tuple(edge.sources)
    for link in (link for link in links if link.target in by_id):
        link.target = joined(by_id[link.target]).id
    return links


FORMAT = Format("arggraph", (".xml",), read, sniff)
