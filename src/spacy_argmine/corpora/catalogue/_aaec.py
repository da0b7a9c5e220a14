"""The Argument Annotated Essays, with their official test."""

import csv
from pathlib import Path

from spacy_argmine import formats
from spacy_argmine.corpora._corpus import Splits
from spacy_argmine.formats import Report


def read(folder: Path, report: Report) -> Splits:
    lines = (folder / "train-test-split.csv").read_text(encoding="utf-8").splitlines()
    sides = {row["ID"]: row["SET"].lower() for row in csv.DictReader(lines, delimiter=";")}
    splits: Splits = {"train": [], "test": []}
    for graph in formats.read(folder / "brat-project-final", format="brat", report=report):
        splits[sides[graph.id]].append(graph)
    return splits
