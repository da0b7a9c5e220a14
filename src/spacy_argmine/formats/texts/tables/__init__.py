"""Tables: reading their rows and texts, and writing results as one."""

from spacy_argmine.formats.texts.tables._choices import choices
from spacy_argmine.formats.texts.tables._columns import Columns, table_documents
from spacy_argmine.formats.texts.tables._formats import (
    FORMATS,
    is_table,
    open_table,
    read_rows,
    read_table,
    write_table,
)
from spacy_argmine.formats.texts.tables._posts import AUTHOR, REPLY_TO
from spacy_argmine.formats.texts.tables._results import is_result
from spacy_argmine.formats.texts.tables._sheet import Rough, RoughShare, Share, write_workbook
from spacy_argmine.formats.texts.tables._table import Cell, Table
