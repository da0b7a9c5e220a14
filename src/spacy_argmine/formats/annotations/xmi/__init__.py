"""UIMA XMI as INCEpTION and WebAnno export it: single documents, or whole projects."""

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats.annotations.xmi._reader import read, sniff

FORMAT = Format("xmi", (".xmi", ".xml", ".ser"), read, sniff)
