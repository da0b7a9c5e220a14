"""Reading and writing argument graphs in the formats of annotation tools."""

from spacy_argmine.formats._read import detect, read
from spacy_argmine.formats._registry import Format, register
from spacy_argmine.formats._report import Report
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.formats._write import write

__all__ = ["Format", "Report", "Source", "Target", "detect", "read", "register", "write"]
