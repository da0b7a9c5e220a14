"""Taking the raw content out of a workbook or a PDF, in a process of its own.

Their libraries are native code, which a damaged or hostile file can crash or make use up all
memory. That process runs `_child.py` and one of its neighbours, so they import nothing of ours.
"""

from spacy_argmine.formats.texts.isolated._run import extract
from spacy_argmine.formats.texts.isolated._workbook import MAX_COLUMNS, MAX_SHEET_ROWS
