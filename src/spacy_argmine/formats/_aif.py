"""AIF as AIFdb writes it: one JSON file of nodes and edges for each map."""

import re
from collections.abc import Iterator

from spacy_argmine.formats._aif_graph import graph_of
from spacy_argmine.formats._aif_map import parse_map
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.graph import Graph

_SIGNS = re.compile(r'"(nodeID|fromID|locutions|schemefulfillments|participantID)"\s*:', re.I)
WRAPPER = re.compile(r'"AIF"\s*:\s*\{', re.I)


def read(source: Source) -> Iterator[Graph]:
    yield graph_of(parse_map(source), source)


def sniff(source: Source) -> bool:
    head = source.head()
    return bool(_SIGNS.search(head)) and not WRAPPER.search(head)


FORMAT = Format("aif", (".aif.json", ".aif", ".json"), read=read, sniff=sniff)
