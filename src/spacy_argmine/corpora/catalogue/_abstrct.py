"""AbstRCT, in its official splits."""

from pathlib import Path

from spacy_argmine import formats
from spacy_argmine.corpora._corpus import Splits
from spacy_argmine.corpora._relabel import renamed
from spacy_argmine.formats import Report

_FOLDERS = {
    "train": "train/neoplasm_train",
    "dev": "dev/neoplasm_dev",
    "test-neoplasm": "test/neoplasm_test",
    "test-glaucoma": "test/glaucoma_test",
    "test-mixed": "test/mixed_test",
}
_LABELS = {"Partial-Attack": "attack"}


def read(folder: Path, report: Report) -> Splits:
    """`test` is left to be the three tests together; the mixed one repeats some of the others."""
    return {
        name: [
            renamed(graph, _LABELS)
            for graph in formats.read(folder / path, format="brat", report=report)
        ]
        for name, path in _FOLDERS.items()
    }
