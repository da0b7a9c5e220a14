import pickle
from dataclasses import replace

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_argmine.graph import (
    Graph,
    GraphError,
    Link,
    Pair,
    Proposition,
    get_graph,
    make_doc,
    set_graph,
)

TEXT = "Ban it.because it hurts 🦔 hedgehogs. Few die, though. Counts are poor. So ban it."


def at(part):
    return TEXT.index(part), TEXT.index(part) + len(part)


GRAPH = Graph(
    TEXT,
    propositions=(
        Proposition("a", (at("Ban it."), at("So ban it.")), "claim", source_label="Root"),
        Proposition("b", (at("because it hurts"), at("hedgehogs.")), "premise", speaker="A"),
        Proposition("c", (at("Few die, though."),), "premise", meta={"tags": ["opp"]}),
        Proposition("d", (at("Counts are poor."),), "premise"),
        Proposition("e", (), "premise", implicit_text="Harm is bad."),
    ),
    links=(
        Link("r1", ("b", "d", "e"), "a", "support", unpaired=("d",)),
        Link("r2", ("c",), "a", "attack"),
        Link("r3", ("d",), "r2", "attack"),
    ),
    layers={"propositions": "gold", "types": "gold", "relations": "gold"},
    id="one",
    group="mowers",
    relation_labels=("support", "attack"),
    meta={"year": 2020},
).with_claims()


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


@pytest.fixture
def doc(nlp):
    return make_doc(nlp, GRAPH)


def test_projection_leaves_out_undercuts_implicit_and_unpaired_sources():
    assert GRAPH.pairs == (Pair("b", "support", "a"), Pair("c", "attack", "a"))


def test_spans_are_exact_and_never_swallow_another_proposition(doc):
    assert [span.text for span in doc.spans["propositions"]] == [
        "because it hurts 🦔 hedgehogs.",
        "Few die, though.",
        "Counts are poor.",
        "So ban it.",
    ]


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: next(
            DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("en").vocab)
        ),
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        Doc.copy,
    ],
)
def test_graph_survives_storage(doc, copy):
    assert get_graph(copy(doc)) == GRAPH


def test_graph_survives_sorting_and_retokenising(doc):
    doc.spans["propositions"] = sorted(doc.spans["propositions"], key=lambda span: span.text)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:5])
    assert get_graph(doc) == GRAPH
    assert doc._.arg_relations[1].source.text == "Few die, though."


def test_removing_a_span_removes_what_rests_on_it(doc):
    doc.spans["propositions"] = [span for span in doc.spans["propositions"] if span.id_ != "c"]
    assert [link.id for link in get_graph(doc).links] == ["r1"]


def test_absent_layers_read_as_none_and_empty_ones_as_empty(nlp):
    doc = nlp("Nothing here.")
    assert (doc._.arg_relations, doc[:]._.is_claim, doc[:]._.claim_score) == (None, None, None)
    set_graph(doc, Graph(doc.text, layers=GRAPH.layers))
    assert (doc._.arg_relations, doc[:]._.is_claim) == ([], False)


def test_gold_claims_follow_fragments_not_outer_bounds(doc):
    assert [sent._.is_claim for sent in doc.sents] == [True, False, False, True]


def test_a_user_can_build_gold_from_spans(nlp):
    doc = nlp("Walk more. It is free.")
    claim, premise = Span(doc, 0, 3, "claim"), Span(doc, 3, 7, "premise")
    doc.spans["propositions"] = [claim, premise]
    doc._.arg_relations = [(premise, "support", claim)]
    graph = get_graph(doc)
    assert graph.layers == {"propositions": "gold", "types": "gold", "relations": "gold"}
    assert graph.pairs == (Pair("p2", "support", "p1"),)
    with pytest.raises(GraphError, match="add 'Walk'"):
        doc._.arg_relations = [(doc[:1], "support", claim)]


def test_a_newer_format_is_refused(doc):
    doc.spans["argmine"].attrs["version"] = 2
    with pytest.raises(GraphError, match="upgrade"):
        get_graph(doc)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"text": "Short."}, "outside the text"),
        ({"layers": {}}, "do not list"),
        ({"layers": {**GRAPH.layers, "moods": "gold"}}, "moods"),
        ({"links": (Link("a", ("b",), "c", "support"),)}, "used 2 times"),
        ({"links": (Link("r", ("b",), "z", "support"),)}, "does not exist"),
    ],
)
def test_an_inconsistent_graph_is_refused(change, message):
    with pytest.raises(GraphError, match=message):
        replace(GRAPH, **change)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("A title\n\nIt starts. It ends.", ["A title", "It starts.", "It ends."]),
        ("A title\r\nIt starts", ["A title", "It starts"]),
        ("A wrapped\nline runs to\nParis.", ["A wrapped\nline runs to\nParis."]),
        ('He left. "Why?" Nobody knew.', ["He left.", '"Why?"', "Nobody knew."]),
        ("\n One.  Two.\n", ["One.", "Two."]),
        ("", []),
    ],
)
def test_sentences(nlp, text, sentences):
    assert [sent.text.strip() for sent in make_doc(nlp, Graph(text)).sents] == sentences


def test_a_merge_that_leaves_spans_past_the_end_keeps_the_graph(doc):
    with doc.retokenize() as retokenizer:
        for span in doc.spans["propositions"]:
            retokenizer.merge(span)
    assert get_graph(doc) == GRAPH
