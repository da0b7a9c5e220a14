import pytest

from spacy_argmine import ready, relate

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


def test_it_is_small():
    assert sum(path.stat().st_size for path in ready.folder_of("relate").rglob("*")) < 3e6
