"""The prior on where links lie."""

import numpy
import pytest
import spacy

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph, make_doc
from spacy_argmine.sampling import pair_graph
from toy import annotated, build, examples_of

NAME = "relation_classifier"
# Every proposition has the same words, so only its place tells a pair model anything.
PARAGRAPH = "[The road is old.]" + " {The road is old.}" * 2
TEXT = f"{PARAGRAPH}\n\n{PARAGRAPH}"
TO_FIRST = [(1, "support", 0), (2, "support", 0), (4, "support", 3), (5, "support", 3)]
TO_NEXT = [(0, "support", 1), (1, "support", 2), (3, "support", 4), (4, "support", 5)]


def initialized(encoder, graph, weight, **settings):
    nlp = build(encoder, pair=True, heads=[NAME])
    nlp.config["initialize"]["components"][NAME] = {"position_weight": weight, **settings}
    nlp.initialize(lambda: examples_of(nlp, [graph] * 20))
    return nlp


@pytest.mark.parametrize("links", [TO_FIRST, TO_NEXT])
def test_a_pair_model_links_where_its_training_texts_did(tiny_encoder, links, tmp_path):
    gold = annotated(TEXT, *links)
    nlp = initialized(tiny_encoder, gold, 1.0)
    nlp.get_pipe(NAME).calibrate(examples_of(nlp, [gold]))
    nlp.to_disk(tmp_path)
    found = get_graph(spacy.load(tmp_path)(make_doc(nlp, gold.without("relations"))))
    assert {pair[:3] for pair in found.pairs} == {pair[:3] for pair in gold.pairs}


def test_there_is_no_prior_unless_it_is_asked_for(tiny_encoder):
    gold = annotated(TEXT, *TO_FIRST)
    assert "position" not in initialized(tiny_encoder, gold, 0.0).get_pipe(NAME).cfg


def test_texts_of_many_paragraphs_have_habits_of_their_own(tiny_encoder):
    short = annotated(PARAGRAPH, *TO_NEXT[:2])
    long = annotated(f"{TEXT}\n\n{PARAGRAPH}", *TO_FIRST, (7, "support", 6), (8, "support", 6))
    nlp = build(tiny_encoder, pair=True, heads=[NAME])
    nlp.config["initialize"]["components"][NAME] = {"position_weight": 1.5}
    nlp.initialize(lambda: examples_of(nlp, [short, long] * 20))
    nlp.get_pipe(NAME).calibrate(examples_of(nlp, [short, long]))
    for gold in (short, long):
        found = get_graph(nlp(make_doc(nlp, gold.without("relations"))))
        assert {pair[:3] for pair in found.pairs} == {pair[:3] for pair in gold.pairs}


def sure_of_one_link(model, queries):
    return numpy.array([[0.0, 4.0 * (pair == [1, 0])] for pair in queries[0].pairs.tolist()])


def test_a_link_gains_by_how_far_its_target_stands_above_its_source(
    tiny_encoder, tmp_path, monkeypatch
):
    gold = annotated(PARAGRAPH, *TO_FIRST[:2])
    initialized(tiny_encoder, gold, 0.0, standing_weight=0.5).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    pipe = nlp.get_pipe(NAME)
    # The model is sure only that 1 supports 0, so they stand at -2 and 2, and the third at 0.
    monkeypatch.setattr(type(pipe.model), "predict", sure_of_one_link)
    ((query, scores),) = pipe.predict([make_doc(nlp, gold.without("relations"))])
    odds = dict(zip(map(tuple, query.pairs.tolist()), scores[:, 1], strict=True))
    assert odds == {(1, 0): 6, (0, 1): -2, (2, 0): 1, (0, 2): -1, (1, 2): 1, (2, 1): -1}
    ((_, alone),) = pipe.predict([make_doc(nlp, pair_graph("It is old.", None, "Mend it."))])
    assert alone.tolist() == [[0, 0]]


@pytest.mark.parametrize(
    ("text", "penalized"),
    [
        ("[Go.] {Go.}\n\n{Go.}", {(0, 2), (2, 0), (1, 2), (2, 1)}),
        ("[Go.] {Go.}\r\n\r\n{Go.}", {(0, 2), (2, 0), (1, 2), (2, 1)}),
        ("[Go.] {Go.} {Go.}", set()),
        ("[Go.]\n\n{Go.}\n\n{Go.}", set()),
    ],
)
def test_a_saved_penalty_falls_on_links_that_leave_a_paragraph(
    tiny_encoder, tmp_path, text, penalized
):
    gold = annotated(TEXT, *TO_FIRST)
    initialized(tiny_encoder, gold, 0.0, paragraph_penalty=3.0).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    pipe = nlp.get_pipe(NAME)
    ((query, scores),) = pipe.predict([make_doc(nlp, annotated(text))])
    expected = [[0, -3 * (tuple(pair) in penalized)] for pair in query.pairs.tolist()]
    numpy.testing.assert_allclose(scores - pipe.model.predict([query]), expected, atol=1e-4)


@pytest.mark.parametrize("name", ["position_weight", "paragraph_penalty", "standing_weight"])
def test_a_setting_below_0_is_refused(tiny_encoder, name):
    with pytest.raises(ArgmineError, match=rf"{name} is -1\.0\. Give 0 or more"):
        initialized(tiny_encoder, annotated(TEXT, *TO_FIRST), 0.0, **{name: -1.0})
