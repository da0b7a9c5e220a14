import numpy
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from scoring.stand_in import argument
from spacy_argmine.scoring._baselines import claim_baselines, fit_neighbours, pair_baselines

FOUR = "Dogs bark.", "Cats purr.", "Cows graze.", "Hens lay."


@pytest.mark.parametrize(
    ("ends", "rule"),
    [
        ([(1, 0), (2, 1), (3, 2)], "previous one of its document"),
        ([(0, 1), (1, 2), (2, 3)], "next one of its document"),
        ([(1, 0), (2, 0), (3, 0)], "first one of its document"),
        ([(0, 3), (1, 3), (2, 3)], "last one of its document"),
        ([(1, 0), (3, 2)], "previous one of its paragraph"),
    ],
)
def test_the_position_rule_and_its_label_are_learned(ends, rule):
    edges = [(source, "rebuts", target) for source, target in ends]
    graph = argument(FOUR[0], f"{FOUR[1]}\n", *FOUR[2:], edges=edges)
    outcome = pair_baselines([graph])(graph)["position"]
    assert outcome.rule == f"rebuts from each proposition to the {rule}"
    assert outcome.tally.macro_f1 == 1


def test_similarity_links_propositions_that_share_words():
    train = argument("Tolls cut traffic.", *FOUR, "Tolls cut noise.", edges=[(5, "support", 0)])
    test = argument("Rain fell.", "Ban coal.", "Coal pollutes.", "?", edges=[(2, "support", 1)])
    assert pair_baselines([train])(test)["similarity"].tally.macro_f1 == 1


def test_cosines_agree_with_sklearn():
    texts = "The bus is late.", "The late, late train.", "A bus is a bus.", "The end."
    graph = argument(*texts)
    vectors = TfidfVectorizer(token_pattern=r"\w+").fit_transform(texts).toarray()
    cosines = vectors @ vectors.T - numpy.eye(4)
    _, targets, found = zip(*fit_neighbours([graph])(graph)["other"], strict=True)
    assert list(targets) == [f"g{j}" for j in cosines.argmax(axis=1)]
    assert found == pytest.approx(cosines.max(axis=1))


def test_neighbours_are_found_across_a_long_document():
    graph = argument(*(f"word{i % 300} other{i}" for i in range(600)))
    found = fit_neighbours([argument(*FOUR)])(graph)
    assert [n[:2] for n in found["earlier"]] == [(f"g{i + 300}", f"g{i}") for i in range(300)]
    assert [n[:2] for n in found["later"]] == [(f"g{i}", f"g{i + 300}") for i in range(300)]


def test_documents_without_propositions():
    outcomes = pair_baselines([argument(*FOUR), argument(edges=())])(argument(edges=()))
    assert [bool(outcome.tally) for outcome in outcomes.values()] == [False] * 3


def test_claim_rules_are_learned():
    graph = argument(*FOUR)
    sentences = list(graph.extents.values())
    outcomes = claim_baselines([(graph, sentences)])(graph, sentences)
    assert outcomes["majority"].rule == "no sentence is a claim"
    assert outcomes["position"].rule == "the first sentence of each document is a claim"
    assert outcomes["position"].tally.tp == {"claim": 1, "other": 3}

    graph = graph.with_claims(["premise"])
    outcomes = claim_baselines([(graph, sentences)])(graph, sentences)
    assert outcomes["majority"].rule == "every sentence is a claim"
