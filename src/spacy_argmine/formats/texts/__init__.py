"""Whatever users give to be analysed: texts, documents, tables, annotations and folders."""

from spacy_argmine.formats.texts._arguments import STDIN, Input, classify
from spacy_argmine.formats.texts._read import Texts
