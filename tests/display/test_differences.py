from dataclasses import replace

from display_graphs import GOLD, PREDICTED
from spacy_argmine.display._differences import differences
from spacy_argmine.graph import Claim, Proposition


def links(scene):
    return {scene.route(arrow): (arrow.verdict, arrow.note) for arrow in scene.arrows.values()}


def test_each_link_has_a_verdict():
    assert links(differences(GOLD, PREDICTED)) == {
        "2 → 1": ("correct", None),
        "3 → 1": ("differs", "gold: attack"),
        "4 → 2": ("extra", "extra"),
        "4 → 3": ("missed", "missed"),
    }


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
