"""An example's gold graph, decoded once and not by every component at every step."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc
from spacy.training import Example

from spacy_argmine.graph import SPANS_KEY, Graph, get_graph, listed_spans, stored_data


class _Known(NamedTuple):
    data: dict[str, Any]
    spans: list[Any] | None
    graph: Graph


_KNOWN: "WeakKeyDictionary[Doc, _Known]" = WeakKeyDictionary()


def gold_of(example: Example) -> Graph:
    """It is decoded again after `set_graph`, or an edit to the propositions."""
    doc = example.reference
    data, spans = stored_data(doc), list(listed_spans(doc)) if SPANS_KEY in doc.spans else None
    known = _KNOWN.get(doc)
    if known is None or known.data is not data or known.spans != spans:
        known = _KNOWN[doc] = _Known(data, spans, get_graph(doc))
    return known.graph
