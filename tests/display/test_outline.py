from dataclasses import replace

import pytest

from display_graphs import ESSAY, GOLD, JUDGMENT, argument, numbered
from spacy_argmine.display import Palette, review_view, to_tree
from spacy_argmine.display._outline import gist
from spacy_argmine.display._scene import scene_of


def first(graph, propositions, links):
    return replace(graph, propositions=graph.propositions[:propositions], links=graph.links[:links])


@pytest.mark.parametrize(
    ("graph", "heading", "keys"),
    [
        (JUDGMENT, "2 separate arguments", ["1", "5"]),
        (first(JUDGMENT, 4, 3), "Disputed", ["1"]),
        (first(GOLD, 4, 3), "Main conclusion", ["1"]),
        (first(GOLD, 1, 0), "Main conclusion", ["1"]),
        (ESSAY, "Thesis", ["1", "7"]),
        (numbered(9, [(2, "support", 1)]), "One argument", ["1"]),
        (numbered(2, [(2, "support", 1), (1, "support", 2)]), "One argument", ["1"]),
        (numbered(2, []), "No conclusion", []),
    ],
)
def test_a_main_conclusion_is_named_only_when_the_graph_shows_one(graph, heading, keys):
    found, statements = gist(scene_of(graph))
    assert (found, [statement.key for statement in statements]) == (heading, keys)


def test_only_a_likely_thesis_is_named_and_only_annotations_lack_support():
    def essay(score, origin):
        statements = [("A", "major_claim", score), ("B", "claim")]
        return argument(statements, [(2, "support", 1)], origin=origin)

    for graph, heading, tree in [
        (essay(0.3, "predicted"), "Main conclusion", "(claim 0.30)\n└─ + support: [2] B (claim)"),
        (essay(0.6, "predicted"), "Thesis", "(thesis 0.60)\n└─ + support: [2] B (claim)"),
        (essay(None, "gold"), "Thesis", "(thesis)\n└─ + support: [2] B (claim, no support)"),
    ]:
        assert (gist(scene_of(graph))[0], to_tree(graph)) == (heading, f"[1] A {tree}")
    # Accepting it would save a thesis, so the review shows one.
    assert "1 · thesis" in review_view("a", essay(0.3, "predicted"), Palette())["html"]


def test_the_links_overrule_a_predicted_type_that_they_contradict():
    statements = [("A", "premise"), ("B", "premise"), ("C", "claim"), ("D", "claim")]
    links = [(2, "support", 1), (3, "attack", 2), (4, "support", 1)]
    assert to_tree(argument(statements, links, origin="predicted")).splitlines() == [
        "[1] A (conclusion, typed as premise)",
        "├─ + support: [2] B (premise)",
        "│  └─ - attack: [3] C (objection, typed as claim)",
        "└─ + support: [4] D (claim)",
    ]
    assert "typed as" not in to_tree(argument(statements, links))
