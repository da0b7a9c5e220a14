"""`Doc.to_json` and `Doc.from_docs` drop a span group's attrs, and the graph survives them."""

import json
from dataclasses import replace

import numpy
import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_argmine.graph import Claim, Graph, Link, Proposition, get_graph, make_doc, set_graph

LAYERS = ("claims", "propositions", "types", "relations")
GOLD = Graph(
    "Walk more. It is free.",
    (
        Proposition("p1", ((0, 10),), "claim", meta={"tags": ["é"]}),
        Proposition("p2", ((11, 16), (17, 22)), "premise"),
        Proposition("p3", (), "premise", implicit_text="Free is good."),
    ),
    (Link("r1", ("p2", "p3"), "p1", "support"),),
    layers=dict.fromkeys(LAYERS, "gold"),
    id="walk",
).with_claims()
PREDICTED = Graph(
    "Stay in. It rains.\n",
    (Proposition("p1", ((0, 8),), "claim", 0.9), Proposition("p2", ((9, 18),), "premise", 0.8)),
    (Link("r1", ("p2",), "p1", "attack", 0.7),),
    (Claim(0, 8, True, 0.6), Claim(9, 18, False, 0.1)),
    layers=dict.fromkeys(LAYERS, "predicted"),
)


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


def through_json(doc):
    data = json.loads(json.dumps(doc.to_json()))
    return Doc(doc.vocab).from_json(data, validate=True)


def through_docbin(doc):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(doc.vocab))


def merged(nlp, *graphs, **options):
    return Doc.from_docs([make_doc(nlp, graph) for graph in graphs], **options)


def relations(doc):
    return [(r.source.text, r.label, r.target.text, r.score) for r in doc._.arg_relations]


def without_backup(doc):
    """The Doc as the first release stored it."""
    for key in set(doc.spans) - {"argmine", "propositions"}:
        del doc.spans[key]
    return doc


@pytest.mark.parametrize(
    "graph", [GOLD, PREDICTED, PREDICTED.without("propositions"), Graph("", layers=GOLD.layers)]
)
def test_a_graph_survives_json_and_whatever_follows(nlp, graph):
    doc = through_json(through_docbin(make_doc(nlp, graph)))
    assert get_graph(doc) == graph
    assert get_graph(through_docbin(doc)) == get_graph(through_json(doc)) == graph


def test_edits_survive_json(nlp):
    doc = make_doc(nlp, PREDICTED)
    doc.spans["propositions"] = list(doc.spans["propositions"])[:1]
    assert get_graph(through_json(doc)) == get_graph(doc)
    assert get_graph(doc).links == ()


def test_numpy_numbers_survive_json(nlp):
    doc = make_doc(nlp, replace(GOLD, meta={"rank": numpy.float32(0.5)}))
    assert get_graph(through_json(doc)).meta == {"rank": 0.5}


@pytest.mark.parametrize("ensure_whitespace", [True, False])
def test_merged_docs_keep_their_links_and_scores(nlp, ensure_whitespace):
    doc = merged(nlp, GOLD, PREDICTED, PREDICTED, ensure_whitespace=ensure_whitespace)
    assert relations(doc) == [
        ("It is free.", "support", "Walk more.", None),
        *[("It rains.", "attack", "Stay in.", 0.7)] * 2,
    ]
    assert doc._.arg_relations[2].target.start > doc._.arg_relations[1].source.start
    assert [sent._.is_claim for sent in doc.sents] == [True, False] * 3
    assert [p.score for p in get_graph(doc).propositions] == [None] * 3 + [0.9, 0.8] * 2
    assert relations(Doc.from_docs([doc, doc])) == relations(doc) * 2


@pytest.mark.parametrize(
    ("other", "gold"),
    [
        (GOLD, set(LAYERS)),
        (GOLD.without("relations"), {"claims", "propositions", "types"}),
        (PREDICTED, set()),
        (Graph("Nothing found.", layers=PREDICTED.layers), set()),
        (Graph("Not annotated."), set()),
    ],
)
def test_a_merged_layer_is_gold_only_if_it_is_gold_throughout(nlp, other, gold):
    layers = get_graph(merged(nlp, GOLD, other)).layers
    assert layers == {layer: "gold" if layer in gold else "predicted" for layer in LAYERS}


def test_text_without_a_graph_makes_a_merge_no_gold(nlp):
    graph = get_graph(Doc.from_docs([nlp("Plain text."), make_doc(nlp, GOLD)]))
    assert graph.layers == PREDICTED.layers
    assert graph.text_of(graph.propositions[0]) == "Walk more."


def test_predictions_without_a_backup_open_whole_and_never_become_gold(nlp):
    old = without_backup(make_doc(nlp, PREDICTED))
    assert get_graph(through_docbin(old)) == PREDICTED
    for doc in through_json(old), Doc.from_docs([make_doc(nlp, GOLD), old]):
        graph = get_graph(doc)
        assert set(graph.layers.values()) == {"predicted"}
        assert graph.text_of(graph.propositions[-1]) == "It rains."


def test_a_new_graph_leaves_nothing_of_the_old_in_the_doc_or_the_vocabulary(nlp):
    doc = make_doc(nlp, PREDICTED)
    before = len(doc.spans), len(nlp.vocab.strings)
    set_graph(doc, replace(PREDICTED, id="another"))
    assert (len(doc.spans), len(nlp.vocab.strings)) == before
    assert get_graph(through_json(doc)).id == "another"


def test_a_retokenized_doc_can_be_copied_once_its_graph_is_set_again(nlp):
    doc = make_doc(nlp, PREDICTED)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    set_graph(doc, get_graph(doc))
    assert get_graph(doc.copy()) == get_graph(through_json(doc)) == PREDICTED
