"""The sampling study's counts: relations, pools and thresholds (the paper's Tables 1 to 5)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy

from spacy_argmine.experiments.report import _published
from spacy_argmine.experiments.report._render import Row, Table, beside
from spacy_argmine.experiments.report._score import NOT_RUN

# The details of each corpus's or encoder's cell, or None where it has not run.
Found = Mapping[str, Mapping[str, Any] | None]
_PARTS = [(key, part) for key in ("pool", "epoch") for part in ("similar", "dissimilar")]


def corpus_table(corpora: Found) -> Table:
    labels = {label: None for d in corpora.values() if d for label in d["relations"]}
    labels = {**dict.fromkeys(_published.RELATIONS), **labels}
    rows = []
    for name, d in corpora.items():
        counts = [_count(d and d["documents"]), _count(d and d["propositions"])]
        for label in labels:
            theirs = _published.RELATIONS.get(label, {}).get(name)
            counts.append(beside(_count(d and d["relations"].get(label, 0)), theirs))
        rows.append([name, *counts])
    header = ["corpus", "documents", "propositions", *labels]
    return Table("Corpora", "The paper's Table 1 is in brackets.", header, rows)


def pool_tables(corpora: Found, samplers: Sequence[str]) -> Iterator[Table]:
    sizes, ratios = [], []
    for name, details in corpora.items():
        pools = {sampler: details and details["pools"][sampler] for sampler in samplers}
        theirs = {sampler: _published.POOLS.get(sampler, {}).get(name) for sampler in samplers}
        sizes.append(
            [name, *(beside(_count(p and p["pool"]), theirs[s]) for s, p in pools.items())]
        )
        ratios.append([name, *(f"{p['ratio']:.3f}" if p else NOT_RUN for p in pools.values())])
    if len(corpora) > 1 and all(corpora.values()):
        totals = {s: sum(d["pools"][s]["pool"] for d in corpora.values() if d) for s in samplers}
        known = _published.POOL_TOTALS if corpora.keys() == _published.POOL_TOTALS_OF else {}
        sizes.append(["total", *(beside(_count(n), known.get(s)) for s, n in totals.items())])
    note = "Unrelated pairs over all splits. The paper's Tables 2, 3 and 5 are in brackets."
    yield Table("Pools", note, ["corpus", *samplers], sizes)
    note = "The pool's share of the pool and the related pairs together."
    yield Table("Pool ratios", note, ["corpus", *samplers], ratios)
    parts = [
        [name, sampler, *(f"{pool['parts'][part][key]:,}" for key, part in _PARTS)]
        for name, details in corpora.items()
        for sampler, pool in (details["pools"] if details else {}).items()
        if "alpha" in pool
    ]
    header = ["corpus", "sampler", "similar", "dissimilar", "similar in an epoch", "dissimilar"]
    note = "Unordered pairs above alpha and below beta, and how many of each an epoch draws."
    yield Table("Similarity pools", note, header, parts, labels=2)


def threshold_table(encoders: Found) -> Table:
    rows = []
    for name, details in encoders.items():
        if details is None:
            rows.append([name, "", NOT_RUN, NOT_RUN])
            continue
        for reading, curves in details["curves"].items():
            best = ((details["thresholds"][numpy.argmax(c)], max(c)) for c in curves.values())
            rows.append([name, reading, *(f"{at:.2f} ({100 * top:.1f})" for at, top in best)])
    note = (
        "The best thresholds on STSb, with their scores. As printed, the paper's Algorithm 1 never "
        "counts a missed pair. The samplers use F1."
    )
    return Table("Thresholds", note, ["encoder", "score", "alpha", "beta"], rows, labels=2)


def statistics(corpora: Found, samplers: Sequence[str]) -> Iterator[Row]:
    for name, details in corpora.items():
        for sampler in samplers:
            pool: Any = details["pools"][sampler] if details else {"pool": NOT_RUN}
            keys = "documents", "propositions", "related", "pool", "ratio", "alpha", "beta"
            yield {
                "corpus": name,
                "sampler": sampler,
                **{key: pool.get(key) for key in keys},
                "similar": pool.get("parts", {}).get("similar", {}).get("pool"),
                "paper_pool": _published.POOLS.get(sampler, {}).get(name),
            }


def _count(number: Any) -> str:
    return NOT_RUN if number is None else f"{number:,}"
