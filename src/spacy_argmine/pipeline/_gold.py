"""What the components learn from: an example's gold graph, and the labels in such graphs."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc
from spacy.training import Example

from spacy_argmine.graph import SPANS_KEY, Graph, Layer, get_graph, listed_spans, stored_data


class _Known(NamedTuple):
    data: dict[str, Any]
    spans: list[Any] | None
    graph: Graph
    derived: dict[Any, Any]


_KNOWN: "WeakKeyDictionary[Doc, _Known]" = WeakKeyDictionary()


def gold_of(example: Example) -> Graph:
    """Return the gold graph, which is decoded again only after `set_graph` or an edit to spans."""
    doc = example.reference
    data, spans = stored_data(doc), list(listed_spans(doc)) if SPANS_KEY in doc.spans else None
    known = _KNOWN.get(doc)
    if known is None or known.data is not data or known.spans != spans:
        known = _KNOWN[doc] = _Known(data, spans, get_graph(doc), {})
    return known.graph


def derived_from(example: Example) -> dict[Any, Any]:
    """Return a place for what follows from the graph that `gold_of` last gave, but no Doc."""
    return _KNOWN[example.reference].derived


def labels_in(graphs: Iterable[Graph], layer: Layer) -> set[str]:
    """Return the labels that these graphs can teach, of their "relations" or their "types"."""
    if layer == "relations":
        return {pair.label for graph in graphs for pair in graph.pairs}
    typed = (graph for graph in graphs if layer in graph.layers and not graph.assembled)
    return {p.label for graph in typed for p in graph.propositions if p.fragments}
