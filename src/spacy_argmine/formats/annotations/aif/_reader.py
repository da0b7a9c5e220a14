"""From an AIF map to a graph.

The order of propositions comes from what was said when. It never comes from the relations, nor from
the transitions that annotators draw beside them: a model would read the answer off the order.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from spacy_argmine.errors import InputError
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._records import Relation, gold_layers, grounded
from spacy_argmine.formats.annotations.aif._map import RELATIONS, AifMap, Node, parse_map
from spacy_argmine.formats.annotations.aif._transcript import Transcript
from spacy_argmine.formats.annotations.aif._writer import map_of
from spacy_argmine.formats.annotations.jsonl import to_graph
from spacy_argmine.graph import Graph, Proposition, fresh_ids

_STATEMENTS = ("I", "EN")
_DIALOGUE = ("L", "YA", "TA")
_SPEAKER_PREFIX = re.compile(r"\s*+([^:\n]{1,60}?)\s*:(?!//|\d)\s*")


class _Utterance(NamedTuple):
    """The node that places a proposition: its locution, or itself where it has none."""

    id: str
    words: str
    speaker: str | None
    meta: Mapping[str, str]


def read(source: Source) -> Iterator[Graph]:
    yield graph_of(parse_map(source.text(), source), source, source.sibling(".txt"))


def graph_of(aif: AifMap, source: Source, text_file: Source | None = None) -> Graph:
    """Return the graph that we stored in the map, unless the map was edited since."""
    stored = Graph("")
    if aif.stored is not None:
        written = map_of(stored := to_graph(aif.stored, source))
        if written.nodes == aif.nodes and written.edges.keys() == aif.edges.keys():
            return replace(stored, id=stored.id or source.id)
        source.dropped("types and scores of a map that was edited after it was written")
    transcript = Transcript(stored.text) if stored.text else _transcript(aif, text_file)
    statements = list(_statements(aif, source))
    explicit = [node for node in statements if node.type == "I"]
    text, propositions, assembled = _place(aif, explicit, transcript, source)
    implicit = (node for node in statements if node.type == "EN")
    propositions += [Proposition(n.id, (), implicit_text=n.text.strip()) for n in implicit]
    relations = list(_relations(aif, {node.id for node in statements}, source))
    links = tuple(map(Relation.link, grounded(relations, propositions, source)))
    if not statements:
        source.repaired("map without propositions, read as not annotated")
    return Graph(
        text,
        tuple(propositions),
        links,
        layers=gold_layers((), relations=True) if statements else {},
        id=stored.id or source.id,
        group=stored.group,
        assembled=stored.assembled or (assembled and bool(statements)),
        meta=stored.meta,
    )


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


def _relations(aif: AifMap, statements: set[str], source: Source) -> Iterator[Relation]:
    """Yield one for each relation node and each of its targets."""
    sources, targets = defaultdict(list), defaultdict(list)
    for ends, line in aif.edges.items():
        start, end = (aif.nodes[id_] for id_ in ends)
        detail = f"{start.id} ({start.type}) -> {end.id} ({end.type})"
        if start.type in RELATIONS and (end.id in statements or end.type in RELATIONS):
            targets[start.id].append(end.id)
        elif start.id in statements and end.type in RELATIONS:
            sources[end.id].append(start.id)
        elif start.id in statements and end.id in statements:
            source.dropped("edge between propositions, with no relation node", line, detail)
        elif "L" in (start.type, end.type) and RELATIONS.keys() & {start.type, end.type}:
            source.dropped("edge between a relation and a locution", line, detail)
    for node in (node for node in aif.nodes.values() if node.type in RELATIONS):
        if len(targets[node.id]) > 1:
            source.repaired("relation with several targets, read as one each", node.line, node.id)
        label, default = RELATIONS[node.type]
        # A relation without a target gets no premises either, so that `grounded` reports it.
        scheme, premises = node.text.strip(), sources[node.id] if targets[node.id] else []
        meta = {"scheme": scheme} if scheme not in ("", node.type, default) else {}
        ids = chain([node.id], fresh_ids(f"{node.id}.", aif.nodes))
        for target, id_ in zip(targets[node.id] or [""], ids, strict=False):
            yield Relation(id_, node.type, premises, target, node.line, meta, means=label)


def _place(
    aif: AifMap, nodes: Sequence[Node], transcript: Transcript, source: Source
) -> tuple[str, list[Proposition], bool]:
    """Return a text, the propositions in it, and whether it had to be joined from them."""
    spoken = _locutions(aif)
    if transcript.text and not spoken:
        ranges = ((transcript.verbatim(node.id, node.text), node.id) for node in nodes)
        if len(found := sorted((r, id_) for r, id_ in ranges if r)) == len(nodes):
            quoted = [Proposition(id_, (r,), speaker=aif.speakers.get(id_)) for r, id_ in found]
            return transcript.text, quoted, False
    if transcript.text.strip():
        source.dropped("source text, which the propositions reword")
    for node in nodes:
        spoken.setdefault(node.id, _Utterance(node.id, node.text, aif.speakers.get(node.id), {}))
    ranks = _ranks(aif, dict(spoken[node.id][:2] for node in nodes), transcript, source)
    text, joined = "", list[Proposition]()
    for node in sorted(nodes, key=lambda node: ranks[spoken[node.id].id]):
        said, words = spoken[node.id], node.text.strip()
        if joined:
            text += "\n" if said.speaker == joined[-1].speaker else "\n\n"
        extent = len(text), len(text) + len(words)
        joined.append(Proposition(node.id, (extent,), speaker=said.speaker, meta=said.meta))
        text += words
    return text, joined, True


def _locutions(aif: AifMap) -> dict[str, _Utterance]:
    """Find the first locution of each proposition that has one, by way of `L -> YA -> I`."""
    edges = [(aif.nodes[start], aif.nodes[end]) for start, end in aif.edges]
    origins = {act.id: node for node, act in edges if (node.type, act.type) == ("L", "YA")}
    order = {id_: rank for rank, id_ in enumerate(aif.nodes)}
    anchors = [(origins[act.id], act, n) for act, n in edges if act.id in origins and n.type == "I"]
    spoken: dict[str, _Utterance] = {}
    for locution, act, node in sorted(anchors, key=lambda anchor: order[anchor[0].id]):
        prefix = _SPEAKER_PREFIX.match(locution.text)
        words = locution.text[prefix.end() if prefix else 0 :]
        speaker = aif.speakers.get(locution.id) or (prefix[1] if prefix else None)
        meta = {"locution": locution.text, "illocution": act.text}
        spoken.setdefault(node.id, _Utterance(locution.id, words, speaker, meta))
    return spoken


def _ranks(
    aif: AifMap, words: Mapping[str, str], transcript: Transcript, source: Source
) -> dict[str, tuple[Any, int]]:
    """Return a sort key for each utterance, by the transcript or the clock, whichever places more.

    One that is not placed follows the one before it in the file.
    """
    ids = [id_ for id_ in aif.nodes if id_ in words]
    positions = transcript.positions((id_, words[id_]) for id_ in ids) if transcript.text else {}
    # AIFdb makes one node of equal locutions, so a "No" can bring the times of earlier debates.
    starts = {id_: sorted(aif.starts[id_]) for id_ in ids if id_ in aif.starts}
    opening = min((times[0] for times in starts.values() if len(times) == 1), default="")
    clock = {id_: next((t for t in ts if t >= opening), ts[-1]) for id_, ts in starts.items()}
    known: Mapping[str, Any] = positions if len(positions) >= len(clock) else clock
    if len(known) < 2 <= len(ids):
        source.repaired("no start times or source text, so in the file's order")
    ranks, last = {}, next(iter(known.values()), 0)
    for number, id_ in enumerate(ids):
        last = known.get(id_, last)
        ranks[id_] = (last, number)
    return ranks
