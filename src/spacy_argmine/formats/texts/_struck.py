"""Words that their writer struck out, and so no longer says."""

import re

from spacy_argmine.formats._source import Source

# A reader puts this noncharacter in their place, until it has the words on both sides.
STRUCK = "\ufdd0"

_GAP = re.compile(f"( ?){STRUCK}(?: ?{STRUCK})*+( ?)")


def without_struck(text: str, source: Source, line: int | None = None) -> str:
    """The text with its gaps closed."""
    if STRUCK not in text:
        return text
    source.dropped("words that are struck out", line)
    return _GAP.sub(lambda gap: gap[1] or gap[2], text).strip(" ")
