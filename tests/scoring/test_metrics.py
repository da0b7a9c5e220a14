import time
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import f1_score, precision_recall_fscore_support

from spacy_argmine.graph import Claim, Graph, GraphError, Link, Proposition
from spacy_argmine.scoring import (
    Tally,
    tally_claims,
    tally_pairs,
    tally_propositions,
    tally_relations,
)

seeded = settings(derandomize=True, max_examples=40, deadline=None)
LAYERS = {"propositions": "gold", "types": "gold", "relations": "gold"}
THREE = [(0, 10), (20, 30), (40, 50)]


def graph(ranges=(), edges=(), *, types=None, prefix="p", text="x" * 100, **fields):
    types = types or ["premise"] * len(ranges)
    propositions = tuple(Proposition(f"{prefix}{i}", (r,), types[i]) for i, r in enumerate(ranges))
    links = tuple(
        Link(f"r{i}", (f"{prefix}{source}",), f"{prefix}{target}", label)
        for i, (source, label, target) in enumerate(edges)
    )
    return Graph(text, propositions, links, layers=LAYERS, **fields)


def counts(tally):
    return tally.tp.total(), tally.fp.total(), tally.fn.total()


def assert_agrees_with_sklearn(tally, wanted, found):
    assert tally.labels == sorted({*wanted, *found})
    assert tally.macro_f1 == pytest.approx(f1_score(wanted, found, average="macro"))
    assert tally.prf()["f"] == pytest.approx(f1_score(wanted, found, average="micro"))
    p, r, f, _ = precision_recall_fscore_support(wanted, found, zero_division=0)
    for i, scores in enumerate(tally.per_label().values()):
        assert scores == pytest.approx({"p": p[i], "r": r[i], "f": f[i]})


@seeded
@given(st.lists(st.integers(2, 4), min_size=1, max_size=3), st.randoms(use_true_random=False))
def test_pairs_agree_with_sklearn(sizes, random):
    tally, wanted, found = Tally(), [], []
    for size in sizes:
        ranges = [(10 * i, 10 * i + 5) for i in range(size)]
        pairs = list(permutations(range(size), 2))
        sides = []
        for answers, prefix in ((wanted, "g"), (found, "p")):
            labels = [random.choice(["none", "none", "support", "attack"]) for _ in pairs]
            answers += labels
            edges = [(s, x, t) for (s, t), x in zip(pairs, labels, strict=True) if x != "none"]
            sides.append(graph(ranges, edges, prefix=prefix))
        tally += tally_pairs(*sides)
    assert_agrees_with_sklearn(tally, wanted, found)


@seeded
@given(
    st.sets(st.integers(0, 100), max_size=8),
    st.lists(st.booleans(), min_size=10, max_size=10),
)
def test_claims_agree_with_sklearn(cuts, verdicts):
    cuts = sorted(cuts)
    claims = tuple(Claim(start, end) for start, end in zip(cuts[::2], cuts[1::2], strict=False))
    sentences = tuple(Claim(10 * i, 10 * i + 10, verdict) for i, verdict in enumerate(verdicts))
    inside = {i for claim in claims for i in range(claim.start, claim.end)}
    tally = tally_claims(
        Graph("x" * 100, claims=claims, layers={"claims": "gold"}),
        Graph("x" * 100, claims=sentences, layers={"claims": "predicted"}),
    )
    wanted = ["claim" if inside & set(range(s.start, s.end)) else "other" for s in sentences]
    assert_agrees_with_sklearn(tally, wanted, ["claim" if v else "other" for v in verdicts])


spans = st.lists(st.tuples(st.integers(0, 30), st.integers(1, 20)), max_size=5).map(
    lambda drawn: [(start, start + length) for start, length in drawn]
)


@seeded
@given(spans, spans)
def test_exact_matches_are_the_shared_ranges_and_overlap_only_adds(wanted, found):
    gold, predicted = graph(wanted), graph(found + wanted[:2])
    exact = tally_propositions(gold, predicted).tp.total()
    assert exact == (Counter(wanted) & Counter(found + wanted[:2])).total()
    assert exact <= tally_propositions(gold, predicted, overlap=True).tp.total() <= len(wanted)


def test_an_empty_tally():
    assert not Tally()
    assert Tally().macro_f1 is None
    assert Tally().per_label() == {}
    assert Tally().prf() == {"p": 0, "r": 0, "f": 0}


@pytest.mark.parametrize("tally", [tally_claims, tally_propositions, tally_pairs, tally_relations])
def test_a_layer_that_gold_lacks_is_not_scored_and_other_texts_are_refused(tally):
    predicted = graph(THREE, [(0, "support", 1)], types=["claim"] * 3).with_claims()
    assert tally(Graph(predicted.text), predicted) == Tally()
    with pytest.raises(GraphError, match="different texts"):
        tally(Graph("another"), predicted)


def test_an_annotated_but_empty_layer_is_scored():
    predicted = graph(THREE, [(0, "support", 1)])
    assert counts(tally_propositions(graph(), predicted)) == (0, 3, 0)
    assert tally_pairs(graph(THREE), predicted).fp == {"support": 1}


def test_assembled_texts_count_in_pairs_alone():
    gold = graph(THREE, [(0, "support", 1)], assembled=True)
    assert not tally_propositions(gold, gold)
    assert not tally_relations(gold, gold)
    assert tally_pairs(gold, gold).tp == {"support": 1, "none": 5}


def test_white_space_at_the_edges_is_ignored():
    text = "Go now. \nIt rains."
    gold = graph([(7, 18)], types=["claim"], text=text).with_claims()
    assert counts(tally_propositions(gold, graph([(9, 18)], text=text))) == (1, 0, 0)
    sentences = Claim(0, 9, False), Claim(9, 18, True)
    predicted = Graph(text, claims=sentences, layers={"claims": "predicted"})
    assert tally_claims(gold, predicted).tp == {"claim": 1, "other": 1}


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ([(20, 25)], (1, 0, 0)),
        ([(25, 30)], (1, 0, 0)),
        ([(10, 30)], (1, 0, 0)),
        ([(20, 24)], (0, 1, 1)),
        ([(9, 30)], (0, 1, 1)),
        ([(20, 25), (25, 30)], (1, 1, 0)),
    ],
)
def test_overlap_is_half_of_the_longer_range_and_one_to_one(found, expected):
    assert counts(tally_propositions(graph([(20, 30)]), graph(found), overlap=True)) == expected


def test_types():
    gold = graph(THREE, types=["claim", "premise", "premise"])
    predicted = graph(THREE, types=["claim", "claim", "premise"])
    assert tally_propositions(gold, predicted).tp == {"proposition": 3}
    assert tally_propositions(gold, predicted, typed=True) == Tally(
        Counter(claim=1, premise=1), Counter(claim=1), Counter(premise=1)
    )
    assert not tally_propositions(gold.without("types"), predicted, typed=True)


def test_a_gold_relation_that_was_never_a_candidate_is_missed():
    gold = graph(THREE, [(2, "attack", 0)])
    assert tally_pairs(gold, gold.without("relations")).fn == {"attack": 1}
    assert tally_relations(gold, Graph(gold.text)).fn == {"attack": 1}


def test_a_label_that_gold_did_not_annotate_counts_as_none():
    gold = graph(THREE, [(0, "support", 1)], relation_labels=("support",))
    predicted = graph(THREE, [(0, "attack", 1), (2, "attack", 1)])
    assert tally_pairs(gold, predicted) == Tally(
        Counter(none=5), Counter(none=1), Counter(support=1)
    )
    assert counts(tally_relations(gold, predicted)) == (0, 0, 1)


def test_pairs_need_the_gold_propositions():
    with pytest.raises(GraphError, match="does not join gold"):
        tally_pairs(graph(THREE), graph([(0, 9), (20, 30)], [(0, "support", 1)]))


def test_pairs_tell_propositions_of_one_extent_apart():
    gold = graph([(0, 10), (0, 10), (20, 30)], [(1, "support", 2)])
    predicted = replace(gold, propositions=gold.propositions[::-1])
    assert counts(tally_pairs(gold, predicted)) == (6, 0, 0)


def test_pairs_cost_time_by_the_link():
    n = 10_000
    ranges = [(2 * i, 2 * i + 1) for i in range(n)]
    gold = graph(ranges, [(i, "support", 0) for i in range(1, n)], text="x " * n)
    start = time.process_time()
    assert tally_pairs(gold, gold).tp == {"support": n - 1, "none": (n - 1) ** 2}
    assert time.process_time() - start < 3


def test_relations_need_both_ends_the_direction_and_the_label():
    gold = graph(THREE, [(0, "support", 1), (2, "attack", 1)])
    near = graph([(0, 9), *THREE[1:]], [(0, "support", 1), (2, "attack", 1)], prefix="q")
    assert counts(tally_relations(gold, near)) == (1, 1, 1)
    assert counts(tally_relations(gold, near, overlap=True)) == (2, 0, 0)
    wrong = graph(THREE, [(1, "support", 0), (2, "support", 1)])
    assert counts(tally_relations(gold, wrong)) == (0, 2, 2)


def test_stance_edges_can_be_left_out_on_both_sides():
    types = ["major_claim", "claim", "premise"]
    gold = graph(THREE, [(1, "support", 0), (2, "support", 1)], types=types)
    predicted = graph(THREE, [(1, "attack", 0), (2, "support", 1)], types=types)
    assert counts(tally_relations(gold, predicted)) == (1, 1, 1)
    assert counts(tally_relations(gold, predicted, stances=False)) == (1, 0, 0)
    assert counts(tally_relations(gold, predicted.without("types"), stances=False)) == (1, 0, 0)
