"""The Argument Interchange Format, as AIFdb, OVA and oAMF write it: a JSON file for each map."""

import re

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations.aif._reader import read
from spacy_argmine.formats.annotations.aif._update import XaifUpdate
from spacy_argmine.formats.annotations.aif._writer import LOSES, render_aif, render_xaif

_NODES = re.compile(r'"(nodeID|fromID|locutions|participantID)"\s*:', re.I)
_WRAPPER = re.compile(r'"AIF"\s*:\s*\{', re.I)
# A long text can come first, and hide the map from a look at the file's head.
_HIGHLIGHT = re.compile(r'<span [^<>]*id=\\"node')


def _is_aif(source: Source) -> bool:
    return bool(_NODES.search(head := source.head())) and not _WRAPPER.search(head)


def _is_xaif(source: Source) -> bool:
    return bool(_WRAPPER.search(head := source.head()) or _HIGHLIGHT.search(head))


_AIF, _XAIF = (".json", ".aif.json", ".aif"), (".xaif.json", ".xaif", ".json")
FORMATS = (
    Format("aif", _AIF, read, _is_aif, render=render_aif, loses=LOSES),
    Format("xaif", _XAIF, read, _is_xaif, render=render_xaif, loses=LOSES),
)
