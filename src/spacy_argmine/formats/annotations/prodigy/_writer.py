"""Graphs as tasks for Prodigy's `rel.manual` and `spans.manual`."""

import hashlib
from collections.abc import Iterable
from typing import Any

from spacy.language import Language

from spacy_argmine.formats._report import OWN_KEY, private
from spacy_argmine.formats._source import Target
from spacy_argmine.formats.annotations._json import write_lines
from spacy_argmine.formats.annotations.docbin import blank
from spacy_argmine.formats.annotations.prodigy._view import view_of
from spacy_argmine.graph import Graph, encode, make_doc

TEXT_HASH = "text_sha256"
_UNSEEN = ("fragments", "implicit propositions", "claim verdicts", "linked premises", "undercuts")
_UNSEEN_TOO = ("scores", "speakers", "annotation metadata", "overlapping propositions")
LOSES = tuple(map(private, _UNSEEN + _UNSEEN_TOO))


def write(graphs: Iterable[Graph], target: Target) -> None:
    nlp = blank(target.lang)
    write_lines((_task(graph, nlp) for graph in graphs), target)


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def is_gold(graph: Graph) -> bool:
    """Whether the graph needs nobody's answer: it has propositions, and nothing is predicted."""
    return "propositions" in graph.layers and "predicted" not in graph.layers.values()


def _task(graph: Graph, nlp: Language) -> dict[str, Any]:
    tokens, first, last = [], {}, {}
    for t in make_doc(nlp, graph):
        start, end, has_space = t.idx, t.idx + len(t), bool(t.whitespace_)
        tokens.append({"text": t.text, "start": start, "end": end, "id": t.i, "ws": has_space})
        first[start] = last[end] = t.i
    view, spans = view_of(graph), {}
    for start, end, label in view.marks:
        words = {"token_start": first[start], "token_end": last[end]}
        spans[start, end] = {"start": start, "end": end, **words, "label": label}
    # Prodigy shows `meta` beside the task.
    meta = {"id": graph.id, **graph.meta} if graph.id else dict(graph.meta)
    task = {"text": graph.text, "meta": meta, "spans": list(spans.values())}
    if "relations" in graph.layers:
        task["relations"] = [
            {
                "head": spans[head]["token_end"],
                "child": spans[child]["token_end"],
                "head_span": spans[head],
                "child_span": spans[child],
                "label": label,
            }
            for head, child, label in view.arcs
        ]
    if is_gold(graph):
        task["answer"] = "accept"
    stored = encode(graph)
    stored[TEXT_HASH] = text_hash(stored.pop("text"))
    return {**task, "tokens": tokens, OWN_KEY: stored}
