from dataclasses import replace

from hypothesis import given

from display_graphs import GOLD, LINKED, PREDICTED
from spacy_argmine.display._differences import differences, tallies
from spacy_argmine.graph import Claim, Proposition
from strategies import graphs, round_trip_settings


def links(scene):
    return {scene.route(arrow): (arrow.verdict, arrow.note) for arrow in scene.arrows.values()}


def test_each_link_has_a_verdict():
    assert links(differences(GOLD, PREDICTED)) == {
        "2 → 1": ("correct", None),
        "3 → 1": ("differs", "gold: attack"),
        "4 → 2": ("extra", "extra"),
        "4 → 3": ("missed", "missed"),
    }


def test_linked_premises_are_drawn_whole_and_counted_as_pairs():
    scene = differences(LINKED, replace(PREDICTED, links=PREDICTED.links[:1]))
    assert links(scene) == {
        "2 & 3 → 1": ("differs", "1 of 2 correct"),
        "4 → link": ("unscored", "gold"),
    }
    assert tallies(scene)["Links"] == {"correct": 1, "missed": 1, "unscored": 1}
    assert links(differences(LINKED, PREDICTED))["2 & 3 → 1"] == ("correct", None)


@round_trip_settings
@given(graphs())
def test_every_pair_gets_one_verdict(graph):
    unlinked = replace(graph, links=())
    cases = {"correct": (graph, graph), "missed": (graph, unlinked), "extra": (unlinked, graph)}
    for verdict, (gold, predicted) in cases.items():
        tally = tallies(differences(gold, predicted)).get("Links", {})
        assert set(tally) <= {verdict, "unscored"}
        assert tally.get(verdict, 0) == len(graph.pairs)


def test_each_proposition_has_a_verdict():
    found = (
        Proposition("a", ((0, 14),), "claim"),
        Proposition("b", ((16, 19),), "premise"),
        *PREDICTED.propositions[2:],
    )
    scene = differences(GOLD, replace(PREDICTED, propositions=found, links=()))
    assert [(s.text, s.verdict, *s.notes) for s in scene.statements.values()] == [
        ("Keep the ferry", "differs", "gold ends 1 character later"),
        ("The", "extra"),
        ("The bridge is far.", "missed"),
        ("It loses money.", "correct"),
        ("So do roads.", "correct"),
        ("Paint the pier.", "differs", "gold type: claim"),
    ]


def test_what_gold_does_not_annotate_is_no_error():
    scene = differences(GOLD.without("relations", "types"), PREDICTED)
    assert {arrow.verdict for arrow in scene.arrows.values()} == {"unscored"}
    assert {s.verdict for s in scene.statements.values()} == {"correct"}
    supports_only = replace(GOLD, links=GOLD.links[:1], relation_labels=("support",))
    assert links(differences(supports_only, PREDICTED))["4 → 2"][0] == "unscored"


def test_claim_sentences_have_verdicts():
    sentences = zip(GOLD.extents.values(), [True, True, False, False, False], strict=True)
    claims = tuple(Claim(*extent, is_claim, 0.5) for extent, is_claim in sentences)
    predicted = replace(PREDICTED.with_claims(), claims=claims)
    verdicts = [line.verdict for line in differences(GOLD.with_claims(), predicted).underlines]
    assert verdicts == ["correct", "extra", "missed"]
