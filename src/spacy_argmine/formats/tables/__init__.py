"""Tables: reading their rows and texts, and writing results as one."""

from spacy_argmine.formats.tables._choices import choices
from spacy_argmine.formats.tables._columns import Columns, table_documents
from spacy_argmine.formats.tables._formats import (
    FORMATS,
    TableFormat,
    is_table,
    read_rows,
    read_table,
    write_table,
)
from spacy_argmine.formats.tables._placeholders import is_placeholder
from spacy_argmine.formats.tables._results import is_result
from spacy_argmine.formats.tables._sheet import (
    Share,
    cut_to_fit,
    open_workbook,
    write_cell,
    write_workbook,
)
from spacy_argmine.formats.tables._table import Cell, Table
from spacy_argmine.formats.tables._threads import AUTHOR, REPLY_TO
