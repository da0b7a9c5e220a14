"""USElecDeb60To16: claims and premises, without relations."""

from pathlib import Path

from spacy_argmine import formats
from spacy_argmine.corpora._corpus import Splits
from spacy_argmine.formats import Report


def read(folder: Path, report: Report) -> Splits:
    graphs = formats.read(folder, format="brat", report=report)
    return {"train": [graph.without("relations") for graph in graphs]}
