"""`doc._.arg_relations`, `span._.is_claim` and `span._.claim_score`: views of the stored graph.

The getters are module-level functions, because spawned worker processes must pickle them.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from operator import itemgetter
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from spacy_argmine.graph._ids import fresh_ids
from spacy_argmine.graph._model import GraphError, Link
from spacy_argmine.graph._storage import get_graph, proposition_spans, set_graph, stored_data


class Relation(NamedTuple):
    """`source` supports or attacks `target`. `score` is None in gold."""

    source: Span
    label: str
    target: Span
    score: float | None = None


def _get_relations(doc: Doc) -> list[Relation] | None:
    graph = get_graph(doc)
    if "relations" not in graph.layers:
        return None
    spans = proposition_spans(doc, graph)
    return [Relation(spans[p.source], p.label, spans[p.target], p.score) for p in graph.pairs]


def _set_relations(doc: Doc, relations: Iterable[tuple[Any, ...]] | None) -> None:
    graph = get_graph(doc).without("relations")
    if relations is not None:
        ids = {(s.start_char, s.end_char): i for i, s in proposition_spans(doc, graph).items()}

        def id_of(span: Span) -> str:
            if (span.start_char, span.end_char) not in ids:
                raise GraphError(f"add {span.text!r} to doc.spans['propositions'] to relate it")
            return ids[span.start_char, span.end_char]

        link_ids = fresh_ids("r", {p.id for p in graph.propositions})
        links = tuple(
            Link(next(link_ids), (id_of(r.source),), id_of(r.target), r.label, r.score)
            for r in (Relation(*relation) for relation in relations)
        )
        layers = dict(graph.layers)
        layers["relations"] = "gold" if all(x.score is None for x in links) else "predicted"
        graph = replace(graph, links=links, layers=layers)
    set_graph(doc, graph)


def _verdicts(span: Span) -> list[dict[str, Any]] | None:
    """Find the stored claims that overlap `span`, without decoding the whole graph."""
    data = stored_data(span.doc)
    if "claims" not in data.get("layers", ()):
        return None
    claims = data.get("claims", [])
    first = bisect_right(claims, span.start_char, key=itemgetter("end"))
    return claims[first : bisect_left(claims, span.end_char, key=itemgetter("start"))]


def _is_claim(span: Span) -> bool | None:
    verdicts = _verdicts(span)
    return None if verdicts is None else any(verdict["is_claim"] for verdict in verdicts)


def _claim_score(span: Span) -> float | None:
    return max((v["score"] for v in _verdicts(span) or () if "score" in v), default=None)


Doc.set_extension("arg_relations", getter=_get_relations, setter=_set_relations, force=True)
Span.set_extension("is_claim", getter=_is_claim, force=True)
Span.set_extension("claim_score", getter=_claim_score, force=True)
