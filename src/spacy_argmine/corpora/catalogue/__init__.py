"""The corpora that are known by name: their entries, and a reader for each."""

from spacy_argmine.corpora.catalogue._entries import AUTO, CATALOGUE, Entry
from spacy_argmine.corpora.catalogue._stsb import read as read_stsb

__all__: list[str] = []
