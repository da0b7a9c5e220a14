"""Whether scores can be read as chances: which predictions were right, and how that compares."""

from typing import Any

import numpy

from spacy_argmine.graph import Graph
from spacy_argmine.scoring._matching import match, trimmed_extents
from spacy_argmine.scoring._metrics import are_claims, is_judged

_BINS = 10

# A score, and whether what it stands for is true. What gold cannot judge has no outcome.
Outcomes = list[tuple[float, bool]]


def claim_outcomes(gold: Graph, predicted: Graph) -> Outcomes:
    """Return whether each sentence is a claim, whatever the verdict on it."""
    if "claims" not in gold.layers:
        return []
    truths = zip(predicted.claims, are_claims(gold, predicted.claims), strict=True)
    return [(sentence.score, truth) for sentence, truth in truths if sentence.score is not None]


def proposition_outcomes(gold: Graph, predicted: Graph) -> Outcomes:
    """Return whether each proposition has the exact offsets and, if both have types, the type."""
    if gold.assembled or "propositions" not in gold.layers:
        return []
    gold_id = match(trimmed_extents(gold), trimmed_extents(predicted))
    typed = "types" in gold.layers and "types" in predicted.layers
    labels = {p.id: p.label for p in gold.propositions}
    return [
        (p.score, p.id in gold_id and (not typed or p.label == labels[gold_id[p.id]]))
        for p in predicted.propositions
        if p.score is not None
    ]


def link_outcomes(gold: Graph, predicted: Graph, *, raw_text: bool = False) -> Outcomes:
    """Return whether each predicted link holds. The mass of unlinked pairs would hide any error.

    From `raw_text`, ends match at 50% overlap, since exact bounds are the finder's concern.
    """
    if "relations" not in gold.layers or (raw_text and gold.assembled):
        return []
    gold_id = match(trimmed_extents(gold), trimmed_extents(predicted), overlap=raw_text)
    wanted = {(pair.source, pair.label, pair.target) for pair in gold.pairs}
    return [
        (score, (gold_id.get(source), label, gold_id.get(target)) in wanted)
        for source, label, target, score in predicted.pairs
        if score is not None and is_judged(gold, label)
    ]


def reliability(outcomes: Outcomes) -> dict[str, Any]:
    """The expected calibration error over bins of equal width, and the bins that are not empty."""
    scores, right = numpy.array(outcomes, dtype="float64").T
    places = numpy.searchsorted(numpy.linspace(0, 1, _BINS + 1)[1:-1], scores)
    bins = [
        {"low": i / _BINS, "high": (i + 1) / _BINS, **_means(scores[own], right[own])}
        for i in range(_BINS)
        if (own := places == i).any()
    ]
    error = sum(b["count"] * abs(b["mean_score"] - b["share_right"]) for b in bins) / len(scores)
    return {"ece": error, **_means(scores, right), "bins": bins}


def _means(scores: numpy.ndarray, right: numpy.ndarray) -> dict[str, float]:
    return {
        "count": len(scores),
        "mean_score": float(scores.mean()),
        "share_right": float(right.mean()),
    }
