import pytest

import spacy_argmine
from spacy_argmine.graph import get_graph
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


def test_the_ready_models_map_a_mixed_survey_with_no_option(ready_models):
    texts = [
        "The pool should stay open, because our children learn to swim there.",
        "Das Freibad muss geöffnet bleiben, weil unsere Kinder dort schwimmen lernen.",
        "La piscine doit rester ouverte, car nos enfants y apprennent à nager.",
    ]
    analysed = list(spacy_argmine.analyze(texts))
    piped = list(map(get_graph, spacy_argmine.load().pipe(texts)))
    named = get_graph(spacy_argmine.load("multilingual")(texts[1]))
    for graph in (*analysed, *piped, named):
        demand, reason = graph.propositions
        assert [pair[:3] for pair in graph.pairs] == [(reason.id, "support", demand.id)]
    assert analysed[1].extents == piped[1].extents == named.extents
