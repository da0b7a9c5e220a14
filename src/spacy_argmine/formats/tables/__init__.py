"""Tables: reading their rows and texts, and writing results as one."""

from spacy_argmine.formats.tables._columns import Columns, table_documents
from spacy_argmine.formats.tables._formats import FORMATS, TableFormat, read_table, write_table
from spacy_argmine.formats.tables._results import is_result
from spacy_argmine.formats.tables._sheet import cut_to_fit, open_workbook, write_cell
from spacy_argmine.formats.tables._table import Cell, Table
