"""The STS Benchmark: scored sentence pairs, in their official splits."""

import csv
from pathlib import Path

from spacy_argmine.corpora._corpus import MAIN_SPLITS

Row = dict[str, str | float]


def read(folder: Path) -> dict[str, list[Row]]:
    return {name: _rows(folder / f"stsb-en-{name}.csv") for name in MAIN_SPLITS}


def _rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return [
            {"sentence1": first, "sentence2": second, "score": float(score)}
            for first, second, score in csv.reader(file)
        ]
