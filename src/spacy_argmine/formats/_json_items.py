"""Where the items of a JSON list stand, so that a fault in one can name its line."""

import json
import re
from collections.abc import Iterator

_BETWEEN_ITEMS = re.compile(r"[\s,]*")


def item_lines(text: str, position: int) -> Iterator[int]:
    """The line of each item of the list whose bracket ends at `position`, in valid JSON."""
    counted, line, decoder = 0, 1, json.JSONDecoder()
    while (gap := _BETWEEN_ITEMS.match(text, position)) and text[gap.end()] != "]":
        line += text.count("\n", counted, gap.end())
        counted = gap.end()
        yield line
        position = decoder.raw_decode(text, counted)[1]
