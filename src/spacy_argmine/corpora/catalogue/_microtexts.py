"""The argumentative microtexts, both parts."""

from dataclasses import replace
from pathlib import Path

from spacy_argmine import formats
from spacy_argmine.corpora._corpus import Splits
from spacy_argmine.formats import Report


def read(folder: Path, report: Report, subfolder: str = "") -> Splits:
    # A text and its translation share their id, so as a group it puts both in the same split.
    graphs = formats.read(folder / subfolder, format="arggraph", report=report)
    return {"train": [replace(graph, group=graph.id) for graph in graphs]}
