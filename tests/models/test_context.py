import math
from dataclasses import replace

import numpy
import pytest
import spacy
import torch

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph, make_doc
from spacy_argmine.models import Query
from spacy_argmine.models.heads._features import pair_features, shared_words, unit_features
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads.context_relations import _cosines
from spacy_argmine.pipeline._links import candidate_pairs
from toy import GRAPHS, annotated, build, overfit

NLP = spacy.blank("en")
RELATIONS = ["relation_classifier"]


def spoken(graph, *speakers):
    named = (replace(p, speaker=s) for p, s in zip(graph.propositions, speakers, strict=True))
    return replace(graph, propositions=tuple(named))


def layout_of(*queries):
    return Layout(list(queries), [len(query.doc) for query in queries], torch.device("cpu"))


def sentences(text, speakers=()):
    doc = make_doc(NLP, annotated(text))
    units = [(s.start, s.end) for s in doc.sents]
    return Query(doc, units, candidate_pairs(len(units), None), speakers)


def scores_of(nlp, graphs, name="relation_classifier"):
    answers = nlp.get_pipe(name).predict([make_doc(nlp, graph) for graph in graphs])
    return [rows for _, rows in answers]


@pytest.fixture(scope="module")
def trained(tiny_encoder):
    return overfit(build(tiny_encoder), steps=20)


def test_speakers_alone_can_decide_a_label(tiny_encoder):
    text = "[The park needs lights.] {They cost money.}"
    graphs = [
        spoken(annotated(text, (1, "support", 0)), "A", "A"),
        spoken(annotated(text, (1, "attack", 0)), "A", "B"),
    ]
    nlp = overfit(build(tiny_encoder, heads=RELATIONS), graphs)
    for speakers, label in (("XX", "support"), ("YX", "attack")):
        doc = nlp(make_doc(nlp, spoken(graphs[0], *speakers).without("relations")))
        assert [pair.label for pair in get_graph(doc).pairs] == [label]


def test_a_model_that_never_met_speakers_ignores_them(trained):
    plain, named = scores_of(trained, [GRAPHS[2], spoken(GRAPHS[2], "A", "B", "A")])
    numpy.testing.assert_allclose(plain, named, atol=1e-5)


def test_gold_types_and_claims_do_not_reach_a_prediction(trained):
    typed, bare = scores_of(trained, [GRAPHS[2], GRAPHS[2].without("types", "claims")])
    numpy.testing.assert_allclose(typed, bare, atol=1e-5)


@pytest.mark.parametrize("name", ["claim_classifier", "relation_classifier"])
def test_scores_do_not_depend_on_the_batch(trained, name):
    together = scores_of(trained, GRAPHS[:3], name)
    for graph, rows in zip(GRAPHS, together, strict=False):
        numpy.testing.assert_allclose(scores_of(trained, [graph], name)[0], rows, atol=1e-4)


@pytest.mark.parametrize("text", ["", " ", "\n\n", "a", ". . .", "The. Of. And.", "\n\nA b.\n\n"])
def test_odd_texts_pass(trained, text):
    assert get_graph(trained(text)).layers["relations"] == "predicted"


def test_propositions_may_overlap_or_be_white_space(trained):
    doc = trained.make_doc("\n\nThe road is old\n\nso close it\n\n")
    doc.spans["propositions"] = [doc[:1], doc[1:5], doc[2:8], doc[5:6], doc[-1:]]
    ((_, rows),) = trained.get_pipe("relation_classifier").predict([doc])
    assert rows.shape == (20, 3)
    assert numpy.isfinite(rows).all()


def test_shared_words_count_stems_and_stay_within_a_document():
    first = sentences("The taxes fell. Taxes and prices rose. The price fell.")
    overlaps = layout_of(first, sentences("Taxes. Of the.")).joined(shared_words)
    # "taxes" is in two units and so weighs 1/2. The units weigh 1 and 2, and each has the prior.
    assert overlaps[0].tolist() == pytest.approx([0.5 / 1.5, 0.5 / 2.5, math.log(1.5)])
    assert overlaps[3, 2] == pytest.approx(math.log(1.5))
    assert not overlaps[6:].any()


def test_marks_do_not_depend_on_the_batch():
    queries = (
        sentences("Go on. Do it.\n\nSo be it.", "xxy"),
        sentences("Say so.\n\nWe do.", ["x", None]),
    )

    def marks(*some):
        layout = layout_of(*some)
        return unit_features(layout, layout.speakers), pair_features(layout, layout.speakers)

    for together, *apart in zip(marks(*queries), *map(marks, queries), strict=True):
        assert numpy.array_equal(together, numpy.concatenate(apart))


def test_cosines_are_right_across_blocks():
    topics = torch.randn(600, 8, generator=torch.Generator().manual_seed(0))
    pairs = torch.as_tensor(candidate_pairs(600, 5))
    expected = (topics[pairs[:, 0]] * topics[pairs[:, 1]]).sum(1)
    torch.testing.assert_close(_cosines(topics, pairs), expected)


@pytest.mark.parametrize("setting", [{"width": 1}, {"input_dropout": 1.0}])
def test_a_bad_setting_is_refused(setting):
    with pytest.raises(ArgmineError, match="set width to 2 or more"):
        build("no/such-encoder", context=setting)
