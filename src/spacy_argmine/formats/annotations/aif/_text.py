"""Giving the propositions of an AIF map a text to stand in.

Their order comes from what was said when. It never comes from the relations, nor from the
transitions that annotators draw beside them: a model would read the answer off the order.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._labels import gold_layers
from spacy_argmine.formats.annotations.aif._map import AifMap, Node
from spacy_argmine.formats.annotations.aif._transcript import Transcript
from spacy_argmine.graph import Graph, Proposition

_SPEAKER_PREFIX = re.compile(r"\s*+([^:\n]{1,60}?)\s*:(?!//|\d)\s*")


class _Utterance(NamedTuple):
    """The node that places a proposition: its locution, or itself where it has none."""

    id: str
    words: str
    speaker: str | None
    meta: Mapping[str, str]


def place(aif: AifMap, statements: Sequence[Node], transcript: Transcript, source: Source) -> Graph:
    """Find the propositions in the transcript, where a monologue quotes it, or else join them."""
    spoken = _locutions(aif)
    if transcript.text and not spoken:
        ranges = ((transcript.verbatim(node.id, node.text), node.id) for node in statements)
        found = sorted((range_, id_) for range_, id_ in ranges if range_)
        if len(found) == len(statements):
            quoted = (Proposition(id_, (r,), speaker=aif.speakers.get(id_)) for r, id_ in found)
            return Graph(transcript.text, tuple(quoted), layers=gold_layers((), relations=True))
    if transcript.text.strip():
        source.dropped("source text, which the propositions reword")
    utterances = {
        node.id: spoken.get(node.id)
        or _Utterance(node.id, node.text, aif.speakers.get(node.id), {})
        for node in statements
    }
    ranks = _ranks(aif, {u.id: u.words for u in utterances.values()}, transcript, source)
    return _join(sorted(statements, key=lambda node: ranks[utterances[node.id].id]), utterances)


def _locutions(aif: AifMap) -> dict[str, _Utterance]:
    """Find the first locution of each proposition that has one, by way of `L -> YA -> I`."""
    edges = [(aif.nodes[edge.source], aif.nodes[edge.target]) for edge in aif.edges]
    origins = {act.id: node for node, act in edges if (node.type, act.type) == ("L", "YA")}
    order = {id_: rank for rank, id_ in enumerate(aif.nodes)}
    anchors = [(origins[act.id], act, node) for act, node in edges if act.id in origins]
    spoken: dict[str, _Utterance] = {}
    for locution, act, node in sorted(anchors, key=lambda anchor: order[anchor[0].id]):
        if node.type == "I":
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
    clock = _start_times(aif, ids)
    known: Mapping[str, Any] = positions if len(positions) >= len(clock) else clock
    if len(known) < 2 <= len(ids):
        source.repaired("no start times or source text, so in the file's order")
    ranks, last = {}, next((known[id_] for id_ in ids if id_ in known), 0)
    for number, id_ in enumerate(ids):
        last = known.get(id_, last)
        ranks[id_] = (last, number)
    return ranks


def _start_times(aif: AifMap, ids: Sequence[str]) -> dict[str, str]:
    """Choose the start time of each locution that has any.

    AIFdb makes one node of equal locutions, so a "No" can bring the times of earlier debates.
    """
    starts = {id_: sorted(set(aif.starts[id_])) for id_ in ids if id_ in aif.starts}
    earliest = min((times[0] for times in starts.values() if len(times) == 1), default="")
    return {
        id_: next((time for time in times if time >= earliest), times[-1])
        for id_, times in starts.items()
    }


def _join(statements: Sequence[Node], utterances: Mapping[str, _Utterance]) -> Graph:
    """Put each proposition on a line, with a blank line where the speaker changes."""
    text = ""
    propositions: list[Proposition] = []
    for node in statements:
        said = utterances[node.id]
        if propositions:
            text += "\n" if said.speaker == propositions[-1].speaker else "\n\n"
        start = len(text)
        text += node.text.strip()
        fragments = ((start, len(text)),)
        propositions.append(Proposition(node.id, fragments, speaker=said.speaker, meta=said.meta))
    return Graph(text, tuple(propositions), layers=gold_layers((), relations=True), assembled=True)
