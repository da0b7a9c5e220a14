"""The argument graph, and how it sits on a Doc. Importing this registers the extensions."""

from spacy_argmine.graph._codec import FORMAT_VERSION, decode, encode
from spacy_argmine.graph._extensions import Relation
from spacy_argmine.graph._ids import DistinctIds, fresh_ids, numbered_ids, surviving_links
from spacy_argmine.graph._model import (
    CLAIM_TYPES,
    THESIS,
    UNTYPED,
    Claim,
    Graph,
    GraphError,
    Layer,
    Link,
    Origin,
    Pair,
    Proposition,
)
from spacy_argmine.graph._overview import is_likely, overview
from spacy_argmine.graph._quotes import quoted_ranges, without_quotes
from spacy_argmine.graph._ranges import (
    Range,
    char_range,
    merge,
    overlaps,
    trim,
    word_range,
)
from spacy_argmine.graph._same_text import normalize_text
from spacy_argmine.graph._segments import (
    first_word,
    paragraph_starts,
    segment,
    sentence_ranges,
    set_sentences,
    word_indices,
)
from spacy_argmine.graph._storage import (
    SPANS_KEY,
    get_graph,
    listed_spans,
    make_doc,
    set_graph,
    stored_data,
)

__all__ = [
    "Claim",
    "Graph",
    "GraphError",
    "Link",
    "Pair",
    "Proposition",
    "Relation",
    "get_graph",
    "make_doc",
    "set_graph",
]
