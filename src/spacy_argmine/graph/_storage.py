"""Keeping a graph on a Doc.

The data lives in the `attrs` of an empty span group, the one place that a default DocBin keeps.
`doc.spans["propositions"]` is the user's to sort and edit, so it has the last word on which
propositions exist.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from spacy_argmine.graph._backup import read_backup, write_backup
from spacy_argmine.graph._codec import FORMAT_VERSION, check_version, decode, encode
from spacy_argmine.graph._ids import fresh_ids, surviving_links
from spacy_argmine.graph._model import UNTYPED, Graph, GraphError, Proposition
from spacy_argmine.graph._ranges import Range, token_range
from spacy_argmine.graph._segments import set_sentences

SPANS_KEY = "propositions"
_STORE_KEY = "argmine"
# Set beside a graph that came from its backup, whose spans no longer carry their ids.
_RESTORED = "restored"


def make_doc(nlp: Language, graph: Graph) -> Doc:
    """Make a Doc that holds `graph`, with the tokenizer of `nlp` and no other component.

    The Doc has sentences, and its tokens break at every proposition's edges.
    """
    doc = nlp.tokenizer(graph.text)
    edges = {edge for p in graph.propositions for fragment in p.fragments for edge in fragment}
    words, spaces = [], []
    for token in doc:
        cuts = [i for i in range(1, len(token)) if token.idx + i in edges]
        words += [token.text[start:end] for start, end in pairwise([0, *cuts, len(token)])]
        spaces += [False] * len(cuts) + [bool(token.whitespace_)]
    if len(words) > len(doc):
        doc = Doc(nlp.vocab, words=words, spaces=spaces)
    set_graph(set_sentences(doc), graph)
    return doc


def set_graph(doc: Doc, graph: Graph) -> None:
    """Store `graph` on `doc`, in place of the one that it had. Their texts must be equal."""
    if graph.text != doc.text:
        raise GraphError("the graph is of another text than the Doc: use make_doc(nlp, graph)")
    data = _without_text(graph)
    doc.spans[_STORE_KEY] = SpanGroup(doc, name=_STORE_KEY, attrs=data)
    write_backup(doc, data, len(graph.text))
    if "propositions" in graph.layers:
        doc.spans[SPANS_KEY] = list(proposition_spans(doc, graph).values())
    else:
        doc.spans.pop(SPANS_KEY, None)


def get_graph(doc: Doc) -> Graph:
    """Return the graph of `doc`, with any edits to `doc.spans["propositions"]` taken in.

    A Doc that was neither annotated nor predicted on gives a graph with no layers.
    """
    data = {"version": FORMAT_VERSION, **stored_data(doc), "text": doc.text}
    restored = data.pop(_RESTORED, False)
    graph = decode(data)
    if SPANS_KEY in doc.spans:
        return _take_in_edits(graph, doc, restored)
    return graph.without("propositions") if graph.layers.keys() - {"claims"} else graph


def stored_data(doc: Doc) -> dict[str, Any]:
    """Return the graph as it is stored on `doc`, with no edits taken in; empty if it has none."""
    if _STORE_KEY not in doc.spans:
        return {}
    group = doc.spans[_STORE_KEY]
    if not group.attrs:
        group.attrs = {**_without_text(_restore(doc)), _RESTORED: True}
    check_version(group.attrs)
    return group.attrs


def _without_text(graph: Graph) -> dict[str, Any]:
    data = encode(graph)
    del data["text"]
    return data


def _restore(doc: Doc) -> Graph:
    """Recover the graph of a Doc from `Doc.from_json` or `Doc.from_docs`.

    Where part of it has no backup, as in Docs that older releases saved, nothing says who made the
    spans there, so they must not count as gold.
    """
    graph, is_whole = read_backup(doc)
    if is_whole or SPANS_KEY not in doc.spans:
        return graph
    graph = _take_in_edits(graph, doc, restored=True)
    return replace(graph, layers=dict.fromkeys(graph.layers, "predicted"))


def proposition_spans(doc: Doc, graph: Graph) -> dict[str, Span]:
    """Return the Span of each explicit proposition, by id, in text order."""
    labels = {p.id: p.label for p in graph.propositions}
    return {
        id_: Span(doc, *token_range(doc, extent), label=labels[id_], span_id=id_)
        for id_, extent in graph.extents.items()
    }


def listed_spans(doc: Doc) -> Iterator[tuple[str, str, Range]]:
    """Yield the id, label and characters of each span in the user's group."""
    group, strings = doc.spans[SPANS_KEY], doc.vocab.strings
    try:
        rows = [(span.id, span.label, span.start_char, span.end_char) for span in group]
    except IndexError:
        # After a merge, token indices can lie past the Doc's end. The stored form is slower.
        packed = srsly.msgpack_loads(group.to_bytes())["spans"]
        rows = [struct.unpack(">Q8xQ8xll", span) for span in packed]
    for id_, label, start, end in rows:
        yield strings[id_] if id_ in strings else str(id_), strings[label] or UNTYPED, (start, end)


def _take_in_edits(graph: Graph, doc: Doc, restored: bool) -> Graph:
    """Make the graph's propositions those of the user's group. An edited one loses its score."""
    stored, spans = {p.id: p for p in graph.propositions}, list(listed_spans(doc))
    unedited = [(id_, stored[id_].label, extent) for id_, extent in graph.extents.items()]
    if spans == unedited and "propositions" in graph.layers:
        return graph

    at: dict[Range, list[str]] = defaultdict(list)
    for id_, extent in graph.extents.items():
        at[token_range(doc, extent)].append(id_)
    new_ids = fresh_ids("p", {*stored, *(link.id for link in graph.links)})
    found = {p.id: p for p in graph.propositions if not p.fragments}
    # Spans that still carry their id choose first among propositions of the same extent.
    for id_, label, extent in sorted(spans, key=lambda span: span[0] not in stored):
        if extent[0] == extent[1]:
            raise GraphError(f"doc.spans[{SPANS_KEY!r}] holds an empty span: remove it")
        candidates = at[token_range(doc, extent)]
        if not candidates:
            proposition = Proposition(next(new_ids), (extent,), label)
        else:
            proposition = stored[id_ if id_ in candidates else candidates[0]]
            candidates.remove(proposition.id)
            if label != proposition.label or (id_ != proposition.id and not restored):
                proposition = replace(proposition, label=label, score=None)
        found[proposition.id] = proposition
    if found == stored and "propositions" in graph.layers:
        return graph

    propositions = tuple(found[id_] for id_ in {**stored, **found} if id_ in found)
    layers = dict(graph.layers)
    all_given = bool(propositions) and all(p.score is None for p in propositions)
    if all_given or "propositions" not in layers:
        layers["propositions"] = "gold"
        layers.pop("types", None)
        if any(p.label != UNTYPED for p in propositions):
            layers["types"] = "gold"
    links = surviving_links(graph.links, found)
    return replace(graph, propositions=propositions, links=links, layers=layers)
