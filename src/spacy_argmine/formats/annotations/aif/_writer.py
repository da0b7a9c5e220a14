"""From a graph to AIF, and to xAIF, which has the map beside its text and its drawing."""

import json
from itertools import count
from typing import Any

from spacy_argmine.formats._report import OWN_KEY, private
from spacy_argmine.formats._source import Target
from spacy_argmine.formats.annotations._records import kind_of
from spacy_argmine.formats.annotations.aif._map import RELATIONS, AifMap, Node, participant
from spacy_argmine.formats.annotations.aif._ova import draw
from spacy_argmine.formats.annotations.aif._transcript import Transcript
from spacy_argmine.graph import Graph, Link, encode, numbered_ids

_UNSEEN = ("offsets", "fragments", "types", "claim verdicts", "scores")
LOSES = tuple(map(private, (*_UNSEEN, "document metadata", "layer origins")))
_TYPES = {label: type_ for type_, (label, _) in RELATIONS.items()}
_FULFILLMENTS = ("schemefulfillments", "descriptorfulfillments", "cqdescriptorfulfillments")


def render_aif(graph: Graph, target: Target) -> dict[str, str]:
    return _file(_as_json(map_of(graph)), graph, target)


def render_xaif(graph: Graph, target: Target) -> dict[str, str]:
    if not graph.propositions:
        target.lost("a drawing, as OVA cannot open a map without propositions", graph)
    aif, ids = map_of(graph), _node_ids(graph)
    highlights = {ids[id_]: extent for id_, extent in graph.extents.items()}
    data = {
        "AIF": _as_json(aif) | {key: [] for key in _FULFILLMENTS},
        "text": Transcript(graph.text, highlights).to_html(),
        "dialog": bool(aif.speakers),
        "OVA": draw(aif),
    }
    return _file(data, graph, target)


def map_of(graph: Graph) -> AifMap:
    """Return the graph's nodes and edges, with a locution for each proposition with a speaker."""
    aif, ids = AifMap(), _node_ids(graph)
    # In text order, which is all that a reader without our key has to go by.
    propositions = sorted(graph.propositions, key=lambda p: (not p.fragments, p.fragments))
    for p in propositions:
        aif.nodes[ids[p.id]] = Node(ids[p.id], "I", graph.text_of(p))
    link_ids = {link.id for link in graph.links}
    for link in graph.links:
        id_ = ids[link.id]
        aif.nodes[id_] = Node(id_, *relation_node(link))
        # An edge from a relation node would say that this link is that relation's target.
        aif.edges |= {(ids[source], id_): None for source in link.sources if source not in link_ids}
        aif.edges[id_, ids[link.target]] = None

    numbers = map(str, count(max(map(int, ids.values()), default=0) + 1))
    for p in propositions:
        if p.speaker:
            locution, act = next(numbers), next(numbers)
            words = p.meta.get("locution") or f"{p.speaker}: {graph.text_of(p)}"
            aif.nodes[locution] = Node(locution, "L", str(words))
            aif.nodes[act] = Node(act, "YA", str(p.meta.get("illocution") or "Asserting"))
            aif.edges[locution, act] = aif.edges[act, ids[p.id]] = None
            aif.speakers[locution] = p.speaker
    return aif


def relation_node(link: Link) -> tuple[str, str]:
    """Return the type and the text of a link's node."""
    type_ = _TYPES[kind_of(link.label) or "support"]
    label, default = RELATIONS[type_]
    return type_, str(link.meta.get("scheme") or default) if link.label == label else link.label


def _node_ids(graph: Graph) -> dict[str, str]:
    """Number the propositions and links, since some readers cast node ids to integers."""
    return numbered_ids([part.id for part in graph.parts], "", "0|[1-9][0-9]{0,14}")


def _as_json(aif: AifMap) -> dict[str, Any]:
    """Lay the map out as AIFdb does."""
    people = {name: str(n) for n, name in enumerate(dict.fromkeys(aif.speakers.values()), 1)}
    edges = enumerate(aif.edges, 1)
    return {
        "nodes": [{"nodeID": n.id, "text": n.text, "type": n.type} for n in aif.nodes.values()],
        "edges": [{"edgeID": str(n), "fromID": a, "toID": b} for n, (a, b) in edges],
        "locutions": [{"nodeID": id_, "personID": people[by]} for id_, by in aif.speakers.items()],
        "participants": [participant(id_, name) for name, id_ in people.items()],
    }


def _file(data: dict[str, Any], graph: Graph, target: Target) -> dict[str, str]:
    """Return the JSON file of a graph's `data`, and note what its nodes and edges leave out."""
    for link in graph.links:
        if kind_of(link.label) is None:
            target.lost(f"the relation {link.label!r}, written as an inference of that name", graph)
    if any(part.meta.keys() - {"scheme", "locution", "illocution"} for part in graph.parts):
        target.lost(private("annotation metadata"), graph)
    link_ids = {link.id for link in graph.links}
    if any(source in link_ids for link in graph.links for source in link.sources):
        target.lost(private("links that start at a link"), graph)
    data[OWN_KEY] = encode(graph)
    return {".json": json.dumps(data, ensure_ascii=False, indent=1) + "\n"}
