"""UIMA XMI as INCEpTION and WebAnno export it: single documents, or whole projects."""

from spacy_argmine.formats import Format
from spacy_argmine.formats.xmi._reader import read, sniff

FORMAT = Format("xmi", (".xmi", ".xml", ".ser"), read, sniff)
