"""Counts of right and wrong answers, from which every score follows."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import fmean


@dataclass(frozen=True)
class Tally:
    """True positives, false positives and false negatives by label. An empty tally is falsy."""

    tp: Counter[str] = field(default_factory=Counter)
    fp: Counter[str] = field(default_factory=Counter)
    fn: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.tp + other.tp, self.fp + other.fp, self.fn + other.fn)

    def __bool__(self) -> bool:
        return bool(self.labels)

    @property
    def labels(self) -> list[str]:
        """The labels that occur in gold or in the prediction, sorted."""
        return sorted(self.tp + self.fp + self.fn)

    @property
    def macro_f1(self) -> float | None:
        """The mean F1 of `labels`, or None if there are none."""
        scores = [prf["f"] for prf in self.per_label().values()]
        return fmean(scores) if scores else None

    def prf(self, label: str | None = None) -> dict[str, float]:
        """Precision, recall and F1 of one label, or micro-averaged over all. 0/0 is 0."""
        tp, fp, fn = (c.total() if label is None else c[label] for c in (self.tp, self.fp, self.fn))
        if not tp:
            return {"p": 0.0, "r": 0.0, "f": 0.0}
        return {"p": tp / (tp + fp), "r": tp / (tp + fn), "f": 2 * tp / (2 * tp + fp + fn)}

    def per_label(self) -> dict[str, dict[str, float]]:
        """Return `prf` for each of `labels`."""
        return {label: self.prf(label) for label in self.labels}


def from_confusion(confusion: Mapping[tuple[str, str], int]) -> Tally:
    """The tally of a classification, from the count of each (gold, predicted) label."""
    tally = Tally()
    for (gold, predicted), count in confusion.items():
        if count and gold == predicted:
            tally.tp[gold] += count
        elif count:
            tally.fn[gold] += count
            tally.fp[predicted] += count
    return tally
