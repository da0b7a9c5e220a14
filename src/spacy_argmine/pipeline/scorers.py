"""The components' scores.

`spacy evaluate` prints a fixed list of keys, so the headline scores are repeated under those.
"""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.training import Example
from spacy.util import registry

from spacy_argmine.graph import Graph, get_graph
from spacy_argmine.pipeline._gold import gold_of
from spacy_argmine.scoring import (
    Tally,
    tally_claims,
    tally_pairs,
    tally_propositions,
    tally_relations,
)

Scorer = Callable[..., dict[str, Any]]


@registry.scorers("argmine.ClaimScorer.v1")
def make_claim_scorer() -> Scorer:
    return _score_claims


@registry.scorers("argmine.PropositionScorer.v1")
def make_proposition_scorer() -> Scorer:
    return _score_propositions


@registry.scorers("argmine.RelationScorer.v1")
def make_relation_scorer() -> Scorer:
    return _score_relations


def _score_claims(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    if not (tally := _total(tally_claims, examples)):
        return {}
    return {
        **_prefixed("claims", tally.prf("claim")),
        "claims_macro_f": tally.macro_f1,
        "cats_score": tally.prf("claim")["f"],
        "cats_score_desc": "claims F",
    }


def _score_propositions(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    if not (tally := _total(tally_propositions, examples)):
        return {}
    return {**_prefixed("propositions", tally.prf()), **_prefixed("spans_sc", tally.prf())}


def _score_relations(
    examples: list[Example], *, on_gold_spans: list[Graph], **_: Any
) -> dict[str, Any]:
    golds = map(gold_of, examples)
    pairs = sum(map(tally_pairs, golds, on_gold_spans), Tally())
    raw = _total(tally_relations, examples)
    rows = {f"{label} (all pairs)": prf for label, prf in pairs.per_label().items()}
    rows |= {f"{label} (end to end)": prf for label, prf in raw.per_label().items()}
    return {
        **(_prefixed("relations", raw.prf()) if raw else {}),
        "relations_macro_f": pairs.macro_f1,
        "cats_f_per_type": rows,
    }


def _total(tally: Callable[[Graph, Graph], Tally], examples: Iterable[Example]) -> Tally:
    return sum((tally(gold_of(eg), get_graph(eg.predicted)) for eg in examples), Tally())


def _prefixed(prefix: str, scores: dict[str, float]) -> dict[str, float]:
    return {f"{prefix}_{key}": value for key, value in scores.items()}
