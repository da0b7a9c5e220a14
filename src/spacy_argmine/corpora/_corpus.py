"""A corpus: its documents by split, and the credit that goes with them."""

from dataclasses import dataclass

from spacy_argmine.graph import Graph

Splits = dict[str, list[Graph]]
MAIN_SPLITS = ("train", "dev", "test")
UNLABELLED = "unlabelled"


@dataclass(frozen=True)
class Corpus:
    """`splits` holds `train`, `dev` and `test`, and any further tests as `test-NAME`.

    A corpus of the catalogue may also have bare texts, as `unlabelled`.
    """

    name: str
    splits: Splits
    title: str = ""
    lang: str = "en"
    licence: str = "not stated"
    citation: str = ""
