"""Prodigy's JSONL: a task a line, as `db-out` gives those of `rel.manual` and `spans.manual`."""

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats.annotations.prodigy._reader import read, sniff
from spacy_argmine.formats.annotations.prodigy._writer import LOSES, write

FORMAT = Format(
    "prodigy", (".prodigy.jsonl", ".jsonl", ".ndjson", ".json"), read, sniff, write, loses=LOSES
)
