"""The Argument Annotated Essays, with their official test."""

from pathlib import Path

from spacy_argmine import formats
from spacy_argmine.corpora._corpus import Splits
from spacy_argmine.corpora.catalogue._csv import read_rows
from spacy_argmine.formats import Report


def read(folder: Path, report: Report) -> Splits:
    rows = read_rows(folder / "train-test-split.csv", delimiter=";")
    sides: dict[str | None, str] = {row["ID"]: row["SET"].lower() for row in rows}
    splits: Splits = {"train": [], "test": []}
    for graph in formats.read(folder / "brat-project-final", format="brat", report=report):
        splits[sides[graph.id]].append(graph)
    return splits
