"""One entry of a table: the runs that repeat it, with their mean, spread and intervals."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

import numpy

from spacy_argmine.scoring import Floats, Tally, interval, resample

NOT_RUN = "not run"
MACRO_F1 = "macro_f1"
_METRICS = {"p": "precision", "r": "recall", "f": "f1"}

Repeat = tuple[int | None, int | None]  # A seed and a fold, where the study has them.


class RunScore(NamedTuple):
    """One run's scores. Two with the same `documents` checksum were resampled alike."""

    metrics: Mapping[str, float]
    resamples: Floats
    documents: int

    @classmethod
    def of(cls, tallies: Mapping[str, Tally]) -> "RunScore":
        ids = sorted(tallies)
        by_label = sum(tallies.values(), Tally()).per_label()
        metrics = {}
        for key, name in _METRICS.items():
            metrics[f"macro_{name}"] = fmean([prf[key] for prf in by_label.values()] or [0])
            metrics |= {f"{label}_{name}": prf[key] for label, prf in by_label.items()}
        checksum = zlib.crc32(ascii(ids).encode())
        return cls(metrics, resample([tallies[id_] for id_ in ids], checksum).macro, checksum)


@dataclass(frozen=True)
class Score:
    """The runs of one entry. It is falsy where none has finished."""

    runs: Mapping[Repeat, RunScore]

    @classmethod
    def average(cls, scores: Iterable["Score"]) -> "Score":
        """The mean of several corpora's scores, in the repeats that all of them have."""
        scores = list(scores)
        shared = [r for r in scores[0].runs if all(r in s.runs for s in scores)] if scores else []
        return cls({repeat: _average([s.runs[repeat] for s in scores]) for repeat in shared})

    def __len__(self) -> int:
        return len(self.runs)

    def values(self, metric: str = MACRO_F1) -> list[float]:
        """Return each run's value, but for runs that neither meet nor predict the label."""
        return [run.metrics[metric] for run in self.runs.values() if metric in run.metrics]

    def mean(self, metric: str = MACRO_F1) -> float | None:
        return fmean(values) if (values := self.values(metric)) else None

    def deviation(self) -> float | None:
        return stdev(self.values()) if len(self) > 1 else None

    def interval(self) -> list[float] | None:
        resamples = [run.resamples for run in self.runs.values()]
        return interval(numpy.mean(resamples, axis=0)) if resamples else None

    def paired_with(self, other: "Score") -> "Score":
        """Return the runs on the same documents as those of `other`. A rule has no seed."""
        runs = {}
        for (seed, fold), theirs in other.runs.items():
            ours = self.runs.get((seed, fold)) or self.runs.get((None, fold))
            if ours and ours.documents == theirs.documents:
                runs[seed, fold] = ours
        return Score(runs)

    def minus(self, other: "Score") -> "Score":
        """Return the gaps in macro-F1, for the runs on the same documents."""
        theirs = other.paired_with(self).runs
        return Score({repeat: _gap(self.runs[repeat], run) for repeat, run in theirs.items()})

    def shown(self, metric: str = MACRO_F1, *, spread: bool = True) -> str:
        if (mean := self.mean(metric)) is None:
            return "-" if self else NOT_RUN
        deviation = self.deviation() if spread and metric == MACRO_F1 else None
        return f"{100 * mean:.1f}" + ("" if deviation is None else f" ± {100 * deviation:.1f}")

    def against(self, other: "Score") -> str:
        """Return the gap to `other` with its interval, as a table shows it."""
        if (mean := (gap := self.minus(other)).mean()) is None:
            return "-" if self and other else NOT_RUN
        bounds = " to ".join(f"{100 * bound:.1f}" for bound in gap.interval() or ())
        return f"{100 * mean:+.1f}" + (f" ({bounds})" if bounds else "")

    def csv_gap(self, other: "Score", name: str) -> dict[str, float | None]:
        gap, key = self.minus(other), f"minus_{name}"
        low, high = gap.interval() or (None, None)
        return {key: gap.mean(), f"{key}_low": low, f"{key}_high": high} if gap else {}

    def csv_columns(self) -> dict[str, float | str | None]:
        if not self:
            return {MACRO_F1: NOT_RUN, "n": 0}
        low, high = self.interval() or (None, None)
        spread = {"deviation": self.deviation(), "n": len(self), "low": low, "high": high}
        others = sorted({key for run in self.runs.values() for key in run.metrics} - {MACRO_F1})
        return {MACRO_F1: self.mean(), **spread, **{key: self.mean(key) for key in others}}


def _gap(ours: RunScore, theirs: RunScore) -> RunScore:
    metrics = {MACRO_F1: ours.metrics[MACRO_F1] - theirs.metrics[MACRO_F1]}
    return RunScore(metrics, ours.resamples - theirs.resamples, ours.documents)


def _average(runs: list[RunScore]) -> RunScore:
    keys = [key for key in runs[0].metrics if all(key in run.metrics for run in runs)]
    return RunScore(
        {key: fmean(run.metrics[key] for run in runs) for key in keys},
        numpy.mean([run.resamples for run in runs], axis=0),
        zlib.crc32(ascii([run.documents for run in runs]).encode()),
    )
