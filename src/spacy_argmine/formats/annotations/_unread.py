"""Exports that are recognised only to say what to ask of their tool instead."""

import re
from typing import NoReturn

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source

_XMI = "the UIMA CAS XMI of INCEpTION and WebAnno"
_CAS = r'"(%TYPES|%FEATURE_STRUCTURES|%VIEWS)"\s*:|"_(context|views)"\s*:\s*\{\s*"_(types|Init)'
_ARGDOWN = r'"type"\s*:\s*"equivalence-class"|\A\s*\{\s*"arguments"\s*:\s*\{'
_NUMBERED = r'"annotations"\s*:\s*\[\s*\{\s*"label"\s*:\s*\d+\s*,\s*"start_offset"'


def _unread(name: str, suffixes: tuple[str, ...], sign: str, instead: str) -> Format:
    def refuse(source: Source) -> NoReturn:
        raise source.error(f"this is {name}, which is not read, unlike {instead}", "Export that.")

    return Format(name, suffixes, refuse, lambda source: bool(re.search(sign, source.head())))


UNREAD = (
    _unread("WebAnno TSV", (".tsv",), r"\A\s*#FORMAT=WebAnno TSV", _XMI),
    _unread("UIMA CAS JSON", (".json",), _CAS, _XMI),
    _unread("Argdown JSON", (".json",), _ARGDOWN, "a map in AIF or xAIF"),
    _unread(
        "doccano's old JSONL", (".jsonl", ".json", ".json1"), _NUMBERED, "its JSON(Text-Labels)"
    ),
)
