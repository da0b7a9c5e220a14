"""The STS Benchmark: scored sentence pairs, in their official splits."""

from pathlib import Path

from spacy_argmine.corpora._corpus import MAIN_SPLITS
from spacy_argmine.corpora.catalogue._csv import read_rows

_COLUMNS = ("sentence1", "sentence2", "score")


def read(folder: Path) -> dict[str, list[dict[str, str | float]]]:
    return {
        split: [
            {**row, "score": float(row["score"])}
            for row in read_rows(folder / f"stsb-en-{split}.csv", fieldnames=_COLUMNS)
        ]
        for split in MAIN_SPLITS
    }
