"""Places for the nodes of a map in OVA, which computes none for xAIF."""

from collections import defaultdict

from spacy_argmine.formats.aif._map import AifMap

# OVA wraps a node's text at 36 characters, in lines of 14 pixels, centred on x and below y.
_LINE_LENGTH, _LINE_HEIGHT = 30, 14
_COLUMN, _GAP = 240, 50


def lay_out(aif: AifMap) -> dict[str, tuple[int, int]]:
    """An outline: a row for each chain of reasons, with conclusions on the left."""
    reasons = defaultdict(list)
    for edge in aif.edges:
        reasons[edge.target].append(edge.source)
    sources = {edge.source for edge in aif.edges}
    places: dict[str, tuple[int, int]] = {}
    bottom = 0
    # Nodes that point at nothing come first; whatever is left lies on a cycle or behind one.
    for root in sorted(aif.nodes, key=lambda id_: id_ in sources):
        stack, column, y = [(root, 0)], 0, 0
        while stack:
            id_, depth = stack.pop()
            if id_ in places:
                continue
            if depth <= column:
                y = bottom + _GAP
            column = depth
            places[id_] = (_COLUMN * (depth + 1), y)
            lines = len(aif.nodes[id_].text) // _LINE_LENGTH + 1
            bottom = max(bottom, y + lines * _LINE_HEIGHT)
            stack += [(reason, depth + 1) for reason in reversed(reasons[id_])]
    return places
