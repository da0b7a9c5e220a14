"""Files that each hold one text."""

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._report import Report
from spacy_argmine.formats.prose._readers import read_docx, read_markdown, read_plain
from spacy_argmine.graph import Graph

FORMATS = (
    Format("txt", (".txt", ".text"), lambda s: [Graph(read_plain(s.path, Report()), id=s.id)]),
    Format("md", (".md", ".markdown"), lambda s: [Graph(read_markdown(s.path, Report()), id=s.id)]),
    Format("docx", (".docx",), lambda s: [Graph(read_docx(s.path, Report()), id=s.id)]),
)
