from dataclasses import replace

import pytest
from hypothesis import given

from display_graphs import GOLD, PREDICTED, argument, chain, numbered
from spacy_argmine.display import to_tree
from spacy_argmine.graph import Claim, Graph
from strategies import graphs, round_trip_settings


def test_reasons_stand_below_their_conclusion_and_a_bare_claim_stays_in():
    assert to_tree(GOLD).splitlines() == [
        "[1] Keep the ferry. (claim)",
        "├─ + support: [2] The bridge is far. (premise)",
        "└─ - attack: [3] It loses money. (premise)",
        "   └─ - attack: [4] So do roads. (premise)",
        "",
        "Not linked:",
        "[5] Paint the pier. (claim, no support)",
    ]


def test_predictions_have_scores():
    assert "+ support 0.85: [2] The bridge is far. (premise 0.90)" in to_tree(PREDICTED)


def test_linked_premises_and_undercuts():
    statements = [(word, "premise") for word in "ABCD"]
    graph = argument(statements, [("2 3", "support", 1), (4, "attack", "r1")])
    assert to_tree(graph).splitlines() == [
        "[1] A (premise)",
        "└─ + support, from these together:",
        "   ├─ & [2] B (premise)",
        "   ├─ & [3] C (premise)",
        "   └─ - undercut of 2 & 3 → 1: [4] D (premise)",
    ]


def test_a_cycle_is_named():
    tree = to_tree(numbered(2, [(1, "support", 2), (2, "attack", 1)]))
    assert len(tree.splitlines()) == 3
    assert tree.endswith("(circular, see above)")


def test_a_long_chain_keeps_to_the_width():
    tree = to_tree(chain(1200), width=70)
    assert max(map(len, tree.splitlines())) <= 70
    assert tree.count("+ support") == 1199


def test_a_claim_sentence_without_a_proposition_stays_in():
    claims = (Claim(0, 9, True, 0.8), Claim(10, 16, False, 0.1))
    graph = Graph("Ban cars. Hello.", claims=claims, layers={"claims": "predicted"})
    assert to_tree(graph).startswith("[1] Ban cars. (claim 0.80)\n\nNo links")


@pytest.mark.parametrize(
    ("graph", "reason"),
    [
        (Graph(" "), "the text is empty"),
        (Graph("Hello."), "neither annotated nor analysed"),
        (Graph("Hello.", meta={"note": "too long"}), "too long"),
        (
            Graph("Hei.", layers={"claims": "predicted"}, meta={"note": "not analysed: Finnish"}),
            "Not analysed: Finnish.",
        ),
        (
            Graph("Hello.", claims=(Claim(0, 6, False, 0.2),), layers={"claims": "predicted"}),
            "no claims were found. The likeliest claim scored 0.20",
        ),
        (replace(PREDICTED, links=()), "No links were found"),
    ],
)
def test_an_empty_result_says_why(graph, reason):
    assert reason in to_tree(graph)


def test_control_characters_do_not_reach_the_terminal():
    tree = to_tree(argument([("a\x1b[2Jb\u202ec\r\nd\ud800", "claim")]))
    assert tree.startswith("[1] a\ufffd[2Jbc d\ufffd (claim")


@round_trip_settings
@given(graphs())
def test_every_proposition_and_link_is_shown(graph):
    tree = to_tree(graph)
    assert all(f"[{n}] " in tree for n in range(1, len(graph.propositions) + 1))
    signs = ("─ + support", "─ - attack", "─ - undercut", "─ ~ Restates")
    assert sum(map(tree.count, signs)) == len(graph.links)
