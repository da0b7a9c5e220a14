import pytest

from spacy_argmine.ready import ENGLISH, MULTILINGUAL, is_english, language_problem


@pytest.mark.parametrize(
    "text",
    [
        *(
            "no comment",
            "Yes I agree",
            "bike lanes",
            "n/a",
            "Awesome!",
            "",
            "12,500",
            "👍",
            "\ud83d",
        ),
        "FIX THE POTHOLES ON ELM ST!!",
        "teh busses r allways late n dirty",
        "The café on Königstraße should stay open.",
        "See https://example.de/verkehr/warum-die-bruecke-fuer-autos-gesperrt-werden-muss",
    ],
)
def test_english_as_people_type_it_is_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Längere Öffnungszeiten", "de"),
        ("DAS FREIBAD MUSS BLEIBEN", "de"),
        ("Das ist falsch: https://example.org/news/why-the-pool-should-stay-open?id=1234", "de"),
        ("il faut garder la piscine", "fr"),
        ("La piscina debe seguir abierta.", "es"),
        ("游泳池应该继续开放。", "zh"),
    ],
)
def test_another_language_is_for_the_multilingual_model(text, language):
    assert f"({language}). Name no pipeline" in language_problem(text, ENGLISH)
    assert language_problem(text, MULTILINGUAL) is None


def test_a_language_that_no_model_knows_is_named():
    welsh = "Dylai'r pwll nofio aros ar agor drwy'r gaeaf."
    assert "(cy). Translate it" in language_problem(welsh, MULTILINGUAL)
    assert language_problem(welsh, None) is None
