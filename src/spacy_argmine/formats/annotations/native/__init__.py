"""The two formats that hold a whole graph: our JSONL, and spaCy's DocBin."""

from spacy_argmine.formats.annotations.native._docbin import DOCBIN, blank
from spacy_argmine.formats.annotations.native._jsonl import JSONL, to_graph

__all__: list[str] = []

FORMATS = (JSONL, DOCBIN)
