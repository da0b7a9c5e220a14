import pytest

from spacy_argmine import relate
from spacy_argmine.ready.pairs import LABELS, embedder, pair_model

pytestmark = pytest.mark.usefixtures("ready_models")

HARM = "Plastic straws pollute the sea and kill turtles."
RAMBLE = "My aunt came to stay in June. We painted the shed, and then went to see a film. " * 15


def test_it_follows_negation_and_knows_another_topic():
    expected = {
        ("Smoking causes cancer.", "Smoking should be banned."): "support",
        (HARM, "Plastic straws should be banned."): "support",
        (HARM, "Plastic straws should not be banned."): "attack",
        (HARM, "Chess should be taught in schools."): "none",
    }
    assert [result.label for result in relate(expected)] == list(expected.values())


def test_the_last_sentence_of_a_ramble_decides():
    statement = "Plastic straws should be banned."
    alone, ended = relate([(RAMBLE, statement), (f"{RAMBLE}\n\n{HARM}", statement)])
    assert (alone.label, ended.label) == ("none", "support")
    assert HARM in ended.passage


def test_a_bare_verdict_takes_its_side_and_another_subject_none():
    expected = {
        "I am not in favour of this plan.": "attack",
        "Definitely not!": "attack",
        "Yes, fully agree": "support",
        "I have no view on this.": "none",
        "Exams cannot show all that a pupil has learned.": "none",
    }
    answers = relate([(text, "The library should open on Sundays.") for text in expected])
    assert [answer.label for answer in answers] == list(expected.values())


def test_a_reply_agrees_or_not():
    post = "The market should move to Sundays, when more people are free."
    expected = {
        "Exactly, I have been saying this for years.": "support",
        "No, that's wrong. Most stallholders can't work on Sundays.": "attack",
        "Where is the market?": "none",
    }
    answers = relate([(reply, post) for reply in expected], replies=True)
    assert [answer.label for answer in answers] == list(expected.values())


def test_each_pair_goes_to_a_model_that_knows_its_languages():
    expected = {
        HARM: "support",
        "Strohhalme aus Plastik müssen verboten werden, denn sie verschmutzen das Meer.": "support",
        "No hay que prohibir las pajitas de plástico, porque mucha gente las necesita.": "attack",
        "Mirija ya plastiki inachafua bahari na kuua wanyama wengi kila mwaka.": None,
    }
    answers = relate([(text, "Plastic straws should be banned.") for text in expected])
    assert [answer.label for answer in answers] == list(expected.values())
    assert "Translate it first" in answers[-1].note


def test_the_models_keep_the_order_of_texts_of_any_length():
    point = "Buses should run more often."
    texts = ["I wait an hour for the bus every single morning of the week.", "More buses please"]
    texts += ["We have far too many buses as it is.", ""]
    labels = pair_model().probabilities([(text, point) for text in texts]).argmax(1)
    assert [LABELS[column] for column in labels[1:3]] == ["makes", "attacks"]
    vectors = embedder().vectors([point, HARM, texts[1]])
    assert (vectors @ vectors[0]).argsort().tolist() == [1, 2, 0]
