"""The sampling study's counts: relations, pools and thresholds (the paper's Tables 1 to 5)."""

from collections.abc import Iterator, Sequence
from typing import Any

from spacy_argmine.experiments.report._render import Row, Table, count_table
from spacy_argmine.experiments.report._results import PUBLISHED, Results
from spacy_argmine.experiments.report._score import NOT_RUN

_SIZES = "documents", "propositions", "related"


def rows(results: Results, samplers: Sequence[str]) -> Iterator[Row]:
    """Yield what each sampler finds in each corpus."""
    for (corpus,) in results.rows("statistics", "corpus"):
        found = results.detail("statistics", corpus=corpus)
        for sampler in samplers:
            pool: Any = found["pools"][sampler] if found else {"pool": NOT_RUN}
            parts = pool["parts"] if "alpha" in pool else {}
            yield {
                "corpus": corpus,
                "sampler": sampler,
                **{key: pool.get(key) for key in (*_SIZES, "pool", "ratio", "alpha", "beta")},
                **{name: parts.get(name, {}).get("pool") for name in ("similar", "dissimilar")},
                **{f"{name}_in_an_epoch": part["epoch"] for name, part in parts.items()},
                "paper_pool": PUBLISHED["pools"].get(sampler, {}).get(corpus),
            }


def tables(results: Results, pools: Sequence[Row]) -> Iterator[Table]:
    corpora = [_corpus(results, name) for (name,) in results.rows("statistics", "corpus")]
    yield count_table("Corpora", "The paper's Table 1 is in brackets.", corpora)
    lines = [{key: row[key] for key in row if key not in _SIZES} for row in pools]
    if len(corpora) > 1 and all(row["pool"] != NOT_RUN for row in pools):
        alike = {row["corpus"] for row in pools} == PUBLISHED["relations"].keys()
        for name in dict.fromkeys(row["sampler"] for row in pools):
            total = sum(row["pool"] for row in pools if row["sampler"] == name)
            theirs = PUBLISHED["pools"].get(name, {}).get("total") if alike else None
            lines.append({"corpus": "total", "sampler": name, "pool": total, "paper_pool": theirs})
    note = (
        "Unrelated pairs over all splits, and their ratio to those and the related pairs together. "
        "The paper's Tables 2, 3 and 5 are in brackets."
    )
    yield count_table("Pools", note, lines, labels=2)
    note = (
        "The best thresholds on STSb, with their scores. As printed, the paper's Algorithm 1 never "
        "counts a missed pair. The samplers use F1."
    )
    yield count_table("Thresholds", note, list(_thresholds(results)), labels=2)


def _corpus(results: Results, name: str) -> Row:
    if (found := results.detail("statistics", corpus=name)) is None:
        return {"corpus": name, "documents": NOT_RUN}
    theirs = {f"paper_{label}": n for label, n in PUBLISHED["relations"].get(name, {}).items()}
    sizes = {key: found[key] for key in ("documents", "propositions")}
    return {"corpus": name, **sizes, **found["relations"], **theirs}


def _thresholds(results: Results) -> Iterator[Row]:
    for (name,) in results.rows("thresholds", "encoder"):
        if (found := results.detail("thresholds", encoder=name)) is None:
            yield {"encoder": name, "score": NOT_RUN}
            continue
        for reading, curves in found["curves"].items():
            best = {side: _peak(found["thresholds"], curve) for side, curve in curves.items()}
            yield {"encoder": name, "score": reading, **best}


def _peak(thresholds: list[float], curve: list[float]) -> str:
    return f"{thresholds[curve.index(max(curve))]:.2f} ({100 * max(curve):.1f})"
