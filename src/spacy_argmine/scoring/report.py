"""Every score of a pipeline on some documents, as plain data.

`evaluate` is `predict` and then `score`. Cross-validation calls `predict` for each fold, and
`score` once on all the predictions.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from spacy.language import Language

from spacy_argmine.graph import Graph
from spacy_argmine.scoring import _metrics, _reliability
from spacy_argmine.scoring._bootstrap import LEVEL, RESAMPLES, interval, resample
from spacy_argmine.scoring._predict import Prediction, predict
from spacy_argmine.scoring._tally import Tally

__all__ = ["Prediction", "compare", "evaluate", "predict", "score"]

REPORT_VERSION = 1


def evaluate(
    nlp: Language, graphs: Iterable[Graph], *, train: Iterable[Graph] = (), seed: int = 0
) -> dict[str, Any]:
    """Return the report of `nlp` on gold `graphs`, beside baselines fitted on `train`.

    `seed` decides the bootstrap. docs/reference/scores.md lists the report's keys.
    """
    return score(predict(nlp, graphs, train=train), seed=seed)


def score(predictions: Iterable[Prediction], *, seed: int = 0) -> dict[str, Any]:
    """Return the report on pooled predictions, for the tasks that gold and the pipeline share."""
    predictions = list(predictions)
    tallies = {task: each for task, each in _tallies(predictions).items() if any(each)}
    words, seconds = sum(p.words for p in predictions), sum(p.seconds for p in predictions)
    links = ((p.gold, pair.label) for p in predictions for pair in p.paired.pairs)
    unjudged = (label for gold, label in links if not _metrics.is_judged(gold, label))
    return {
        "version": REPORT_VERSION,
        "documents": len(predictions),
        "words": words,
        "words_per_second": words / seconds if seconds else None,
        "bootstrap": {"resamples": RESAMPLES, "level": LEVEL, "seed": seed},
        "scores": {task: _summary(each, seed) for task, each in tallies.items()},
        "baselines": {
            task: _baselines(predictions, task, seed)
            for task in ("claims", "pairs")
            if task in tallies
        },
        "calibration": _calibration(predictions),
        "unknown_labels": _unknown_labels(predictions, typed="types" in tallies),
        "unjudged_links": _counts(unjudged),
        "predicted_gold": sum("predicted" in p.gold.layers.values() for p in predictions),
    }


def compare(
    predictions: Sequence[Prediction],
    reference: Sequence[Prediction],
    *,
    seed: int = 0,
    task: str = "pairs",
) -> dict[str, Any] | None:
    """Return by how much macro-F1 on a task exceeds the reference's, with a paired interval.

    Both must be of the same documents in the same order. None if either has no such score.
    """
    if [p.gold for p in predictions] != [p.gold for p in reference]:
        raise ValueError("a paired comparison needs the same documents in the same order")
    ours, theirs = (_tallies(each).get(task, []) for each in (predictions, reference))
    our_f1, their_f1 = sum(ours, Tally()).macro_f1, sum(theirs, Tally()).macro_f1
    if our_f1 is None or their_f1 is None:
        return None
    differences = resample(ours, seed).macro - resample(theirs, seed).macro
    return {"macro_f1": our_f1 - their_f1, "macro_f1_interval": interval(differences)}


def _tallies(predictions: Sequence[Prediction]) -> dict[str, list[Tally]]:
    # Judged over all documents, so that one with no output counts as missed, not as skipped.
    layers = {layer for p in predictions for layer in p.raw.layers}
    relates = any("relations" in p.paired.layers for p in predictions)
    end_to_end: dict[str, Callable[..., Tally]] = {"propositions": _metrics.tally_propositions}
    if "types" in layers:
        end_to_end["types"] = partial(_metrics.tally_propositions, typed=True)
    if relates or "relations" in layers:
        end_to_end["relations"] = _metrics.tally_relations
        given = (link.source_label or "" for p in predictions for link in p.gold.links)
        if any(label.casefold() in ("for", "against") for label in given):
            end_to_end["relations_no_stance"] = partial(_metrics.tally_relations, stances=False)
    tallies = {
        "pairs": [_metrics.tally_pairs(p.gold, p.paired) for p in predictions if relates],
        "claims": [_metrics.tally_claims(p.gold, p.raw) for p in predictions],
    }
    if "propositions" in layers:
        for task, tally in end_to_end.items():
            tallies[task] = [tally(p.gold, p.raw) for p in predictions]
            tallies[f"{task}_overlap"] = [tally(p.gold, p.raw, overlap=True) for p in predictions]
    return tallies


def _summary(tallies: Sequence[Tally], seed: int) -> dict[str, Any]:
    total, resampled = sum(tallies, Tally()), resample(tallies, seed)
    return {
        **total.prf(),
        "f_interval": interval(resampled.micro),
        "macro_f1": total.macro_f1,
        "macro_f1_interval": interval(resampled.macro),
        "gold": total.tp.total() + total.fn.total(),
        "labels": {
            label: {
                **prf,
                "f_interval": interval(resampled.by_label[label]),
                "gold": total.tp[label] + total.fn[label],
                "predicted": total.tp[label] + total.fp[label],
                "correct": total.tp[label],
            }
            for label, prf in total.per_label().items()
        },
    }


def _baselines(predictions: Sequence[Prediction], task: str, seed: int) -> dict[str, Any]:
    """The baselines that ran on every document of the task: a part would not be comparable."""
    layer = "relations" if task == "pairs" else task
    outcomes = [p.baselines[task] for p in predictions if layer in p.gold.layers]
    return {
        name: {
            "rules": sorted({each[name].rule for each in outcomes}),
            **_summary([each[name].tally for each in outcomes], seed),
        }
        for name in outcomes[0]
        if all(name in each for each in outcomes)
    }


def _calibration(predictions: Sequence[Prediction]) -> dict[str, Any]:
    outcomes: dict[str, _reliability.Outcomes] = defaultdict(list)
    for p in predictions:
        outcomes["claims"] += _reliability.claim_outcomes(p.gold, p.raw)
        outcomes["propositions"] += _reliability.proposition_outcomes(p.gold, p.raw)
        outcomes["links"] += _reliability.link_outcomes(p.gold, p.paired)
        outcomes["links_raw_text"] += _reliability.link_outcomes(p.gold, p.raw, raw_text=True)
    return {kind: _reliability.reliability(each) for kind, each in outcomes.items() if each}


def _unknown_labels(predictions: Sequence[Prediction], typed: bool) -> dict[str, dict[str, int]]:
    """How often gold has each label that the pipeline cannot give, where that is scored."""
    unknown: dict[str, list[str]] = {"types": [], "relations": []}
    for p in predictions:
        scored = p.gold.propositions if typed and not p.gold.assembled else ()
        in_gold = {
            "types": [x.label for x in scored if x.fragments],
            "relations": [pair.label for pair in p.gold.pairs],
        }
        for layer, known in p.known_labels.items():
            if layer in p.gold.layers:
                unknown[layer] += [label for label in in_gold[layer] if label not in known]
    return {layer: _counts(labels) for layer, labels in unknown.items()}


def _counts(labels: Iterable[str]) -> dict[str, int]:
    return dict(Counter(labels).most_common())
