"""Finding the text of each saved correction in an input that may have changed."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from spacy_argmine.graph import Graph, Range
from spacy_argmine.server.review._editor import Editor

# The share of their words that two versions of one text have in common, at the least.
_LIKENESS = 0.6
_TOKEN = re.compile(r"\w+|\S")


class Placed(NamedTuple):
    """Corrections by their text's number, how many were `mended` to fit, and those left over."""

    found: dict[int, Graph]
    mended: int
    left: list[Graph]


def place_corrections(given: list[Graph], saved: list[Graph]) -> Placed:
    """Give each text at most one correction. Of several that fit, the first is taken."""
    found: dict[int, Graph] = {}

    def match(key: Callable[[Graph], Hashable], corrections: list[Graph]) -> list[Graph]:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for number, graph in enumerate(given):
            if number not in found:
                waiting[key(graph)].append(number)
        left = []
        for correction in corrections:
            numbers = waiting[key(correction)]
            if numbers and (fitted := _fitted(correction, given[numbers[0]])):
                found[numbers.popleft()] = fitted
            else:
                left.append(correction)
        return left

    # Ids may be row numbers, which shift, so the text alone counts for more than the id alone.
    changed = match(lambda graph: graph.text, match(lambda graph: (graph.id, graph.text), saved))
    left = match(lambda graph: graph.id, changed)
    return Placed(found, len(changed) - len(left), left)


def _fitted(correction: Graph, given: Graph) -> Graph | None:
    """Carry a correction over to its text as it is now. A changed one must be accepted again."""
    if correction.text == given.text:
        return replace(correction, id=given.id)
    old, new = (list(_TOKEN.finditer(graph.text)) for graph in (correction, given))
    matcher = SequenceMatcher(None, [t[0] for t in old], [t[0] for t in new], autojunk=False)
    if matcher.quick_ratio() < _LIKENESS or matcher.ratio() < _LIKENESS:
        return None
    # Where each old token stands now. Replaced words stand wherever their replacement does.
    places: list[tuple[Range, Range]] = []
    for change, i, i_end, j, j_end in matcher.get_opcodes():
        for n, token in enumerate(old[i:i_end] if j < j_end else ()):
            first, last = (j + n, j + n) if change == "equal" else (j, j_end - 1)
            places.append((token.span(), (new[first].start(), new[last].end())))

    def moved(*ranges: Range) -> tuple[Range, ...]:
        found: list[Range] = []
        for start, end in ranges:
            taken = found[-1][1] if found else 0
            inside = [now for (a, b), now in places if a < end and start < b and now[0] >= taken]
            found += [(inside[0][0], inside[-1][1])] if inside else []
        return tuple(found)

    editor = Editor(correction)
    for p in list(editor.propositions.values()):
        editor.propositions[p.id] = replace(p, fragments=moved(*p.fragments))
        if p.fragments and not editor.propositions[p.id].fragments:
            editor.delete(p.id)
    return editor.result("predicted", given)
