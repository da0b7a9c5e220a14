"""Types, links and claim sentences come from three heads. Here they are made to tell one story."""

from collections.abc import Sequence
from dataclasses import replace

import numpy

from spacy_argmine.graph import CLAIM_TYPES, THESIS, Claim, Graph, Proposition, overlaps

PREMISE, CLAIM = "premise", "claim"
USUALLY = 0.9

# What a source's type adds to the log-odds of its links. A loose premise has mostly lost one.
_LEANING = {PREMISE: 1.5, THESIS: -4.0}
_JUST_ABOVE_HALF = 0.5001


def usually_agree(golds: Sequence[Graph]) -> bool:
    """Return whether these maps keep the rules of `agreed`. Many corpora's schemes do not."""
    kept = []
    for gold in (g for g in golds if {"types", "relations", "claims"} <= g.layers.keys()):
        claimed = overlaps(claim[:2] for claim in gold.claims if claim.is_claim)
        types = _types(gold)
        kept += [
            p.label == types[p.id] and claimed(gold.extents[p.id]) == (p.label in CLAIM_TYPES)
            for p in gold.propositions
            if p.fragments
        ]
    return bool(kept) and bool(numpy.mean(kept) >= USUALLY)


def leanings(graph: Graph) -> numpy.ndarray:
    """Return what each proposition's predicted type says for its being a link's source."""
    labels = {p.id: p.label for p in graph.propositions if p.score is not None}
    return numpy.array([_LEANING.get(labels.get(id_, ""), 0.0) for id_ in graph.extents])


def agreed(graph: Graph, *, claims: bool = True) -> Graph:
    """Return the graph with predicted types that fit its links, and `claims` that fit those."""
    types = _types(graph)
    propositions = tuple(_typed(p, types[p.id]) for p in graph.propositions)
    graph = replace(graph, propositions=propositions)
    if not claims or graph.layers.get("claims") != "predicted":
        return graph
    claimed = overlaps(f for p in propositions if p.label in CLAIM_TYPES for f in p.fragments)
    return replace(graph, claims=tuple(_judged(c, claimed(c[:2])) for c in graph.claims))


def _types(graph: Graph) -> dict[str, str]:
    """A premise that serves nothing is a claim, and a claim that serves a premise is a premise."""
    targets = {source: link.target for link in graph.links for source in link.sources}
    types = {p.id: p.label for p in graph.propositions}
    types |= {id_: CLAIM for id_, label in types.items() if label == PREMISE and id_ not in targets}
    while moved := [s for s, t in targets.items() if (types[s], types.get(t)) == (CLAIM, PREMISE)]:
        types |= dict.fromkeys(moved, PREMISE)
    return types


def _typed(proposition: Proposition, label: str) -> Proposition:
    if proposition.score is None or label == proposition.label:
        return proposition
    return replace(proposition, label=label, score=min(proposition.score, 0.5))


def _judged(sentence: Claim, is_claim: bool) -> Claim:
    """Where the heads disagreed, the score is a half. What `recall_bias` moved is left alone."""
    score = sentence.score
    if score is None or sentence.is_claim in (is_claim, score <= 0.5):
        return sentence
    return sentence._replace(is_claim=is_claim, score=_JUST_ABOVE_HALF if is_claim else 0.5)
