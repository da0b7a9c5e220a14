"""The answers to a question of which people could tick several."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import pairwise


def choices(cells: Sequence[str]) -> list[list[str]]:
    """The values of each cell of one column: none if it is blank, and several if it is a list.

    The whole column decides, since "Leeds, UK" is one value where "Bus, Bike" is two.
    """
    distinct = {cell for cell in cells if cell.strip()}
    values = {cell: [cell.strip()] for cell in distinct}
    for mark in ";|\n,":
        parts = {c: [part.strip() for part in c.split(mark) if part.strip()] for c in distinct}
        # Microsoft Forms ends each value with a semicolon.
        is_closed = mark == ";" and all(cell.rstrip().endswith(mark) for cell in distinct)
        if is_closed or _are_lists(parts.values(), strict=mark == ","):
            values = _rejoined(parts) if mark == "," else parts
            break
    for cell in (cell for cell in distinct if cell.startswith("[")):
        with suppress(ValueError, RecursionError):
            values[cell] = [str(value) for value in json.loads(cell)]
    return [list(dict.fromkeys(values.get(cell, ()))) for cell in cells]


def _are_lists(cells: Collection[list[str]], strict: bool) -> bool:
    """Whether parts of one cell come again in others. A comma needs more evidence than that."""
    uses = Counter(part for parts in cells for part in set(parts))
    shared = [sum(uses[part] > 1 for part in parts) for parts in cells if len(parts) > 1]
    if not strict:
        return any(shared)
    firsts = {parts[0] for parts in cells if parts}
    has_moved = any(part in firsts for parts in cells for part in parts[1:])
    return has_moved and max(shared, default=0) > 1


def _rejoined(cells: dict[str, list[str]]) -> dict[str, list[str]]:
    """Mend a value with a comma of its own, whose parts never stand apart."""
    uses = Counter(part for parts in cells.values() for part in parts)
    pairs = Counter(pair for parts in cells.values() for pair in pairwise(parts))
    mended = {cell: parts[:1] for cell, parts in cells.items()}
    for cell, parts in cells.items():
        for before, part in pairwise(parts):
            is_bound = uses[before] == uses[part] == pairs[before, part]
            is_tail = part[0].islower() and before[0].isupper()
            if is_tail or (is_bound and (uses[part] > 1 or part[0].islower())):
                mended[cell][-1] += f", {part}"
            else:
                mended[cell].append(part)
    return mended
