"""Every file that is read or written: `texts` to analyse, and the `annotations` of other tools."""

from spacy_argmine.formats._archives import Allowance, archive_suffix, unpack
from spacy_argmine.formats._document import MAX_CHARACTERS, NOTE, Document, Notify, check_size
from spacy_argmine.formats._inspect import inspect
from spacy_argmine.formats._parse import parse_json, parse_xml
from spacy_argmine.formats._read import checked_options, detect, read
from spacy_argmine.formats._registry import Format, readers, register, writers
from spacy_argmine.formats._report import Note, Report
from spacy_argmine.formats._source import Reading, Source, Target
from spacy_argmine.formats._text import open_text
from spacy_argmine.formats._write import check_target, convert, is_folder, write, writer_for
from spacy_argmine.formats.annotations.aif import XaifUpdate
from spacy_argmine.formats.annotations.kialo import states_its_tree
from spacy_argmine.formats.texts import STDIN, Input, Texts, classify
from spacy_argmine.formats.texts._placeholders import is_placeholder
from spacy_argmine.formats.texts.prose import spoken_text, with_speakers
from spacy_argmine.formats.texts.tables import (
    AUTHOR,
    REPLY_TO,
    Cell,
    Columns,
    Rough,
    RoughShare,
    Share,
    Table,
    choices,
    is_table,
    read_rows,
    read_table,
    write_table,
    write_workbook,
)

__all__ = ["Format", "Report", "Source", "Target", "detect", "read", "register", "write"]
