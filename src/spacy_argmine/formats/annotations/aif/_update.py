"""What an oAMF module does: add to a given xAIF, and keep its nodes, ids and unknown keys."""

import html
import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, count
from pathlib import Path
from typing import Any

from spacy_argmine.formats._parse import parse_json
from spacy_argmine.formats._report import OWN_KEY
from spacy_argmine.formats._source import Source
from spacy_argmine.formats._text import decode
from spacy_argmine.formats.annotations.aif._map import Id, Node, parse_map, participant
from spacy_argmine.formats.annotations.aif._ova import add_to_drawing
from spacy_argmine.formats.annotations.aif._reader import graph_of
from spacy_argmine.formats.annotations.aif._transcript import Transcript
from spacy_argmine.formats.annotations.aif._writer import relation_node
from spacy_argmine.graph import Graph

_NAME = "file"
_BETWEEN_TURNS = "\n\n"
_NUMBER = re.compile(r"[0-9]{1,30}")


class XaifUpdate:
    """An xAIF file to be completed. Analyse its `graph`, and `add` the result, once.

    With `I` nodes, the graph holds them as its propositions. Without any, its text is that of the
    `L` nodes or, where there are none either, the file's `text`.
    """

    def __init__(self, content: bytes) -> None:
        source = Source(Path(), _NAME, _NAME)
        self._data = data = parse_json(decode(content), _NAME)
        if not isinstance(data, dict) or not {"aif", "nodes", "text"} & set(map(str.lower, data)):
            raise source.error("this is not xAIF", 'Send a JSON object with "AIF" or "text".')
        is_flat = _key(data, "nodes") in data and _key(data, "AIF") not in data
        self._aif = data if is_flat else _filled(data, "AIF", {})
        if not isinstance(self._aif, dict):
            raise source.error('"AIF" is not an object', 'Put "nodes" and "edges" in it.')
        self._nodes, self._edges, self._locutions, self._people = (
            _filled(self._aif, key, []) for key in ("nodes", "edges", "locutions", "participants")
        )
        # What we once stored in the file names its parts otherwise than the nodes do.
        unstored = {key: value for key, value in data.items() if key.lower() != OWN_KEY}
        self._map = parse_map(json.dumps(unstored), source)
        self._ids = {str(id_).strip(): id_ for id_ in _values(self._nodes, "nodeID")}
        self._node_ids = _further_ids([*self._ids.values()] or [*self._map.nodes], self._map.nodes)
        self._edge_ids = _further_ids(_values(self._edges, "edgeID") or [*self._ids.values()])

        said = [node for node in self._map.nodes.values() if node.text.strip()]
        self._turns = [node for node in said if node.type == "L"]
        if any(node.type == "I" for node in said):
            with source.record():
                self.graph = graph_of(self._map, source)
        elif self._turns:
            self.graph = Graph(_BETWEEN_TURNS.join(map(self._words_of, self._turns)))
        else:
            text = Transcript.from_file(self._map.html).text
            self.graph = Graph(html.unescape(text) if text == self._map.html else text)

    def add(self, found: Graph) -> dict[str, Any]:
        """Return the whole file, with the propositions and links of `found` that it lacks."""
        old_nodes, old_edges = len(self._nodes), len(self._edges)
        if self.graph.propositions:
            ids = {p.id: self._ids.get(p.id, p.id) for p in self.graph.propositions}
        else:
            ids = self._add_propositions(found)
        linked = {frozenset((s, link.target)) for link in self.graph.links for s in link.sources}
        for link in found.links:
            if not linked & {frozenset((source, link.target)) for source in link.sources}:
                sources = [ids[source] for source in link.sources]
                relation = self._add_node(*relation_node(link), sources, score=link.score)
                self._add_edge(relation, ids[link.target])
        edges = [(edge["fromID"], edge["toID"]) for edge in self._edges[old_edges:]]
        add_to_drawing(self._data.get("OVA"), _values(self._nodes[old_nodes:], "nodeID"), edges)
        return self._data

    def _words_of(self, turn: Node) -> str:
        """Return a turn's text, with spaces in the place of its speaker's name."""
        name = self._map.speakers.get(turn.id)
        prefix = re.match(rf"\s*{re.escape(name)}\s*:", turn.text) if name else None
        return turn.text[prefix.end() :].rjust(len(turn.text)) if prefix else turn.text

    def _add_propositions(self, found: Graph) -> dict[str, Id]:
        turns = [self._ids.get(turn.id, turn.id) for turn in self._turns]
        if not turns and found.text.strip():
            turns = [self._add_turn(found.text)]
        lengths = (len(turn.text) + len(_BETWEEN_TURNS) for turn in self._turns[:-1])
        starts, ids = list(accumulate(lengths, initial=0)), {}
        for p in found.propositions:
            start, end = found.extents[p.id]
            number = bisect_right(starts, start) - 1
            place: dict[str, Any] = {"start": start - starts[number], "end": end - starts[number]}
            ids[p.id] = self._add_node("I", found.text_of(p), label=p.label, score=p.score, **place)
            self._add_edge(self._add_node("YA", "Default Illocuting", [turns[number]]), ids[p.id])
        return ids

    def _add_turn(self, text: str) -> Id:
        turn = self._add_node("L", text)
        person = next(_further_ids(_values(self._people, "participantID")))
        self._locutions.append({"nodeID": turn, "personID": person})
        self._people.append(participant(person, "Author"))
        return turn

    def _add_node(self, type_: str, text: str, sources: Iterable[Id] = (), **own: Any) -> Id:
        node = {"nodeID": (id_ := next(self._node_ids)), "text": text, "type": type_}
        self._nodes.append({**node, OWN_KEY: own} if own else node)
        for source in sources:
            self._add_edge(source, id_)
        return id_

    def _add_edge(self, source: Id, target: Id) -> None:
        self._edges.append({"edgeID": next(self._edge_ids), "fromID": source, "toID": target})


def _key(data: dict[str, Any], name: str) -> str:
    """Return the key as this file spells it. Of several, `parse_map` too takes the last."""
    return next((key for key in reversed(data) if key.lower() == name.lower()), name)


def _filled(data: dict[str, Any], name: str, empty: Any) -> Any:
    key = _key(data, name)
    data[key] = data.get(key) or empty
    return data[key]


def _values(entries: list[dict[str, Any]], name: str) -> list[Id]:
    values = (entry.get(_key(entry, name)) for entry in entries)
    return [value for value in values if isinstance(value, int | str)]


def _further_ids(taken: list[Id], also: Iterable[str] = ()) -> Iterator[Id]:
    """Yield numbers above all that are taken, of the first one's type: tools compare them."""
    numbers = (int(match[0]) for id_ in (*taken, *also) if (match := _NUMBER.match(str(id_))))
    further = count(max(numbers, default=0) + 1)
    return map(str, further) if taken and isinstance(taken[0], str) else further
