"""The corpora that need little more than their format's reader."""

import csv
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy_argmine import formats
from spacy_argmine.corpora._corpus import MAIN_SPLITS, Splits
from spacy_argmine.corpora._relabel import renamed
from spacy_argmine.formats import Report
from spacy_argmine.graph import Graph, Proposition

_ABSTRCT_FOLDERS = {
    "train": "train/neoplasm_train",
    "dev": "dev/neoplasm_dev",
    "test-neoplasm": "test/neoplasm_test",
    "test-glaucoma": "test/glaucoma_test",
    "test-mixed": "test/mixed_test",
}


def read_rows(path: Path, **options: Any) -> list[dict[str, str]]:
    """Read a corpus's CSV file. Its content is verified, so nothing about it needs guessing."""
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **options))


def read_aaec(folder: Path, report: Report) -> Splits:
    """Read the Argument Annotated Essays, with their official test."""
    rows = read_rows(folder / "train-test-split.csv", delimiter=";")
    sides: dict[str | None, str] = {row["ID"]: row["SET"].lower() for row in rows}
    splits: Splits = {"train": [], "test": []}
    for graph in formats.read(folder / "brat-project-final", format="brat", report=report):
        splits[sides[graph.id]].append(graph)
    return splits


def read_abstrct(folder: Path, report: Report) -> Splits:
    """Read AbstRCT's official splits. `test` is left to be its three tests together."""
    splits = {}
    for name, path in _ABSTRCT_FOLDERS.items():
        graphs = formats.read(folder / path, format="brat", report=report)
        splits[name] = [renamed(graph, {"Partial-Attack": "attack"}) for graph in graphs]
    return splits


def read_cdcp(folder: Path, report: Report) -> Splits:
    """Read the Cornell eRulemaking Corpus, with its official test."""
    return {
        name: list(map(_typed, formats.read(folder / name, format="cdcp", report=report)))
        for name in ("train", "test")
    }


def read_microtexts(folder: Path, report: Report, subfolder: str = "") -> Splits:
    """Read the microtexts. A text and its translation share their id, and so their group."""
    graphs = formats.read(folder / subfolder, format="arggraph", report=report)
    return {"train": [replace(graph, group=graph.id) for graph in graphs]}


def read_usdeb(folder: Path, report: Report) -> Splits:
    """Read the claims and premises of USElecDeb60To16, without relations."""
    graphs = formats.read(folder, format="brat", report=report)
    return {"train": [graph.without("relations") for graph in graphs]}


def read_stsb(folder: Path, report: Report) -> dict[str, list[dict[str, str | float]]]:
    """Read the scored sentence pairs of the STS Benchmark, in their official splits."""
    splits = {}
    for name in MAIN_SPLITS:
        path = folder / f"stsb-en-{name}.csv"
        rows = read_rows(path, fieldnames=("sentence1", "sentence2", "score"))
        splits[name] = [row | {"score": float(row["score"])} for row in rows]
    return splits


def _typed(graph: Graph) -> Graph:
    """Make claims of cdcp's policies and values that support nothing, and premises of the rest."""
    supporting = {source for link in graph.links for source in link.sources}

    def typed(proposition: Proposition) -> Proposition:
        kind = proposition.source_label or proposition.label
        is_claim = kind in ("policy", "value") and proposition.id not in supporting
        return replace(proposition, label="claim" if is_claim else "premise", source_label=kind)

    return replace(graph, propositions=tuple(map(typed, graph.propositions))).with_claims()
