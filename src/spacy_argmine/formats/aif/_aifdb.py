"""AIF as AIFdb writes it: one JSON file of nodes and edges for each map."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from spacy_argmine.formats._losses import Feature
from spacy_argmine.formats._own_key import OWN_KEY, note_private, private
from spacy_argmine.formats._polarity import kind_of
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.formats.aif._graph import graph_of
from spacy_argmine.formats.aif._map import AifMap, parse_map
from spacy_argmine.formats.aif._nodes import json_of, map_of
from spacy_argmine.formats.native._jsonl import to_graph
from spacy_argmine.graph import Graph, encode

WRAPPER = re.compile(r'"AIF"\s*:\s*\{', re.I)
_SIGNS = re.compile(r'"(nodeID|fromID|locutions|participantID)"\s*:', re.I)
_PRIVATE: tuple[Feature, ...] = (
    "offsets",
    "fragments",
    "types",
    "claim verdicts",
    "scores",
    "document metadata",
    "layer origins",
)
_SHOWN_META = {"scheme", "locution", "illocution"}


def read(source: Source) -> Iterator[Graph]:
    aif = parse_map(source)
    if aif.stored is None:
        yield graph_of(aif, source)
        return
    stored = to_graph(aif.stored, source)
    if _content(map_of(stored)) == _content(aif):
        yield replace(stored, id=stored.id or source.id)
    else:
        source.dropped("types and scores of a map that was edited after it was written")
        graph = graph_of(aif, source, stored.text)
        graph = replace(graph, assembled=graph.assembled or stored.assembled)
        yield replace(graph, id=stored.id or source.id, group=stored.group, meta=stored.meta)


def sniff(source: Source) -> bool:
    head = source.head()
    return bool(_SIGNS.search(head)) and not WRAPPER.search(head)


def render(graph: Graph, target: Target) -> Mapping[str, str]:
    return file_of(json_of(map_of(graph)), graph, target)


def file_of(content: Mapping[str, Any], graph: Graph, target: Target) -> Mapping[str, str]:
    """The JSON file of this content and the whole graph. What only the latter holds is noted."""
    note_private(graph, target, _PRIVATE)
    for label in dict.fromkeys(link.label for link in graph.links):
        if kind_of(label) is None:
            target.lost(f"the relation {label!r}, written as an inference of that name", graph)
    metas = [p.meta for p in graph.propositions] + [link.meta for link in graph.links]
    if any(meta.keys() - _SHOWN_META for meta in metas):
        target.lost(private("annotation metadata"), graph)
    link_ids = {link.id for link in graph.links}
    if any(source in link_ids for link in graph.links for source in link.sources):
        target.lost(private("links that start at a link"), graph)
    data = {**content, OWN_KEY: encode(graph)}
    return {".json": json.dumps(data, ensure_ascii=False, indent=1) + "\n"}


def _content(aif: AifMap) -> tuple[object, ...]:
    return {node[:3] for node in aif.nodes.values()}, {edge[:2] for edge in aif.edges}


FORMAT = Format("aif", (".json", ".aif.json", ".aif"), read=read, sniff=sniff, render=render)
