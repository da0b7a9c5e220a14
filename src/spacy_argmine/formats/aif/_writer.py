"""From a graph to the nodes and edges of an AIF map."""

import json
import re
from itertools import count
from typing import Any

from spacy_argmine.formats import Target
from spacy_argmine.formats._labels import kind_of
from spacy_argmine.formats._losses import OWN_KEY, parts, private
from spacy_argmine.formats.aif._map import NO_SURNAME, RELATIONS, AifMap, Edge, Node
from spacy_argmine.graph import Graph, Link, encode

_UNSEEN = ("offsets", "fragments", "types", "claim verdicts", "scores")
LOSES = tuple(map(private, (*_UNSEEN, "document metadata", "layer origins")))
_TYPES = {label: type_ for type_, (label, _) in RELATIONS.items()}
_NUMBER = re.compile(r"0|[1-9][0-9]{0,14}")


def render_aif(graph: Graph, target: Target) -> dict[str, str]:
    return file_of(json_of(map_of(graph)) | {OWN_KEY: encode(graph)}, graph, target)


def file_of(data: dict[str, Any], graph: Graph, target: Target) -> dict[str, str]:
    """The JSON file of a graph's `data`. What its nodes and edges leave out is noted."""
    for label in dict.fromkeys(link.label for link in graph.links):
        if kind_of(label) is None:
            target.lost(f"the relation {label!r}, written as an inference of that name", graph)
    if any(part.meta.keys() - {"scheme", "locution", "illocution"} for part in parts(graph)):
        target.lost(private("annotation metadata"), graph)
    link_ids = {link.id for link in graph.links}
    if any(source in link_ids for link in graph.links for source in link.sources):
        target.lost(private("links that start at a link"), graph)
    return {".json": json.dumps(data, ensure_ascii=False, indent=1) + "\n"}


def node_ids(graph: Graph) -> dict[str, str]:
    """The node id of each proposition and link: numbers, since some readers cast them."""
    ids = [part.id for part in parts(graph)]
    kept = {id_ for id_ in ids if _NUMBER.fullmatch(id_)}
    numbers = (str(number) for number in count(1) if str(number) not in kept)
    return {id_: id_ if id_ in kept else next(numbers) for id_ in ids}


def map_of(graph: Graph) -> AifMap:
    aif, ids = AifMap(), node_ids(graph)
    # In text order, which is all that a reader without our key has to go by.
    propositions = sorted(graph.propositions, key=lambda p: (not p.fragments, p.fragments))
    for p in propositions:
        aif.nodes[ids[p.id]] = Node(ids[p.id], "I", graph.text_of(p))
    link_ids = {link.id for link in graph.links}
    for link in graph.links:
        id_ = ids[link.id]
        aif.nodes[id_] = relation_node(link, id_)
        # An edge from a relation node would say that this link is that relation's target.
        aif.edges += [Edge(ids[source], id_) for source in link.sources if source not in link_ids]
        aif.edges.append(Edge(id_, ids[link.target]))

    numbers = map(str, count(max(map(int, ids.values()), default=0) + 1))
    for p in propositions:
        if p.speaker:
            locution, act = next(numbers), next(numbers)
            words = p.meta.get("locution") or f"{p.speaker}: {graph.text_of(p)}"
            aif.nodes[locution] = Node(locution, "L", str(words))
            aif.nodes[act] = Node(act, "YA", str(p.meta.get("illocution") or "Asserting"))
            aif.edges += [Edge(locution, act), Edge(act, ids[p.id])]
            aif.speakers[locution] = p.speaker
    return aif


def json_of(aif: AifMap) -> dict[str, Any]:
    """The map as AIFdb lays it out."""
    people = {name: n for n, name in enumerate(dict.fromkeys(aif.speakers.values()), 1)}
    return {
        "nodes": [{"nodeID": n.id, "text": n.text, "type": n.type} for n in aif.nodes.values()],
        "edges": [
            {"edgeID": str(number), "fromID": edge.source, "toID": edge.target}
            for number, edge in enumerate(aif.edges, 1)
        ],
        "locutions": [
            {"nodeID": id_, "personID": str(people[name])} for id_, name in aif.speakers.items()
        ],
        "participants": [
            {
                "participantID": str(number),
                "firstname": first,
                "surname": rest.strip() or NO_SURNAME,
            }
            for name, number in people.items()
            for first, _, rest in [name.strip().partition(" ")]
        ],
    }


def relation_node(link: Link, id_: str) -> Node:
    type_ = _TYPES[kind_of(link.label) or "support"]
    label, default = RELATIONS[type_]
    name = (link.meta.get("scheme") or default) if link.label == label else link.label
    return Node(id_, type_, str(name))
