import tracemalloc
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.random import default_rng

from sampling.maps import make_map, make_maps
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Link
from spacy_argmine.sampling import BlockPool, Propositions, _pool, get_sampler
from spacy_argmine.sampling._pool import Permutation
from spacy_argmine.sampling.mixed import make_mixed_sampler

NAMES = ["ub", "lcs", "scs", "sss"]
pytestmark = pytest.mark.usefixtures("embedded")


def build(name, graphs, seed=0, **options):
    if name == "sss":
        options = {"tail": None, "ordered": False, "similar_share": 0.5} | options
    return get_sampler(name, **options)(Propositions(graphs), default_rng(seed))


def draw(pool, count=None):
    return [tuple(pair) for pair in pool.draw(pool.size if count is None else count).tolist()]


def unordered(pairs):
    return sorted(tuple(sorted(pair)) for pair in pairs)


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 16, 17, 1000, 4097])
def test_a_permutation_holds_each_number_once(size):
    order = Permutation(size, default_rng(size))[numpy.arange(size)]
    assert sorted(order) == list(range(size))


def test_the_start_of_a_permutation_is_spread_evenly():
    size = 3 * 10**12
    tenths = Permutation(size, default_rng(0))[numpy.arange(20_000)] * 10 // size
    assert numpy.bincount(tenths) == pytest.approx([2000] * 10, rel=0.08)


@st.composite
def overlapping_maps(draw):
    """Maps over a few letters, so that most share propositions."""
    maps = []
    for texts in draw(st.lists(st.lists(st.sampled_from("abcdefG"), min_size=1), max_size=4)):
        ends = st.integers(0, len(texts) - 1)
        maps.append(make_map(texts, draw(st.lists(st.tuples(ends, st.just("support"), ends)))))
    return maps


@settings(derandomize=True, deadline=None, max_examples=40)
@given(overlapping_maps())
def test_pools_equal_their_definitions(graphs):
    propositions = Propositions(graphs)
    texts = propositions.texts
    barred = {(texts[s], texts[t]) for s, _, t in propositions.related} | {(t, t) for t in texts}
    inside = [pair for members in propositions.by_graph for pair in permutations(members, 2)]
    anywhere = [
        (a, b)
        for a, b in combinations(range(len(texts)), 2)
        if not {(texts[a], texts[b]), (texts[b], texts[a])} & barred
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_pool, "_TILE_CELLS", 20)  # Many tiles, as in a large corpus.
        assert unordered(draw(build("ub", graphs))) == anywhere
        assert sorted(draw(build("scs", graphs))) == sorted(
            (a, b) for a, b in inside if (texts[a], texts[b]) not in barred
        )
        assert unordered(draw(build("scs", graphs, ordered=False))) == sorted(
            set(anywhere) & set(inside)
        )
        assert set(unordered(draw(build("lcs", graphs)))) <= set(anywhere) - set(inside)
        # One-letter texts have a cosine of 0 with each other.
        assert unordered(draw(build("sss", graphs))) == anywhere


def test_lcs_takes_whole_products_and_leaves_no_map_out():
    products = Counter((a // 4, b // 4) for a, b in unordered(draw(build("lcs", make_maps(20)))))
    assert set(products.values()) == {16}
    assert {i for couple in products for i in couple} == set(range(20))
    assert len(products) <= 20


@pytest.mark.parametrize("name", NAMES)
def test_a_link_bars_its_copies_in_other_maps(name):
    graphs = [
        make_map(["Buses are slow.", "Build a tram.", "It rains."], [(0, "support", 1)]),
        make_map(["buses  are SLOW", "Build a tram!", "Cats purr."]),
    ]
    pairs = set(draw(build(name, graphs)))
    assert pairs
    assert not pairs & {(0, 1), (0, 4), (3, 1), (3, 4), (0, 3), (3, 0), (1, 4), (4, 1)}


def test_an_unpaired_premise_is_neither_related_nor_a_negative():
    link = Link("r", ("p1", "p2"), "p0", "support", unpaired=("p2",))
    graph = replace(make_map(["a", "b", "c"]), links=(link,))
    assert Propositions([graph]).related == [(1, "support", 0)]
    assert sorted(draw(build("scs", [graph]))) == [(0, 1), (0, 2), (1, 2), (2, 1)]


def test_graphs_without_gold_relations_give_no_negatives():
    gold, bare, guessed = make_maps(3)
    guessed = replace(guessed, layers={**guessed.layers, "relations": "predicted"})
    assert Propositions([bare.without("relations"), gold, guessed]).graphs == [gold]


@pytest.mark.parametrize("name", NAMES)
def test_draws_are_seeded_and_repeat_only_when_the_pool_is_spent(name):
    graphs = make_maps(6)
    options = {"beta": 0.7} if name == "sss" else {}
    pool = build(name, graphs, **options)
    first, rest = draw(pool, 10), draw(pool, pool.size - 10)
    key = sorted if name == "scs" else unordered
    assert len(set(key(first + rest))) == pool.size
    assert key(draw(pool)) == key(first + rest)
    assert draw(build(name, graphs, **options), 10) == first
    assert draw(build(name, graphs, seed=1, **options), 10) != first


def test_unordered_pairs_come_in_both_directions():
    pairs = build("ub", make_maps(10)).draw(600)
    assert (pairs[:, 0] < pairs[:, 1]).mean() == pytest.approx(0.5, abs=0.07)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("graphs", [[], [make_map(["alone"])]])
def test_an_empty_pool_draws_nothing(name, graphs):
    pool = build(name, graphs)
    assert (pool.size, pool.draw(5).shape) == (0, (0, 2))


def test_a_pool_is_not_held_in_memory():
    propositions, sampler = Propositions(make_maps(2000)), get_sampler("ub")
    tracemalloc.start()
    pool = sampler(propositions, default_rng(0))
    pool.draw(1000)
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert pool.size == 8000 * 7999 // 2 - 4000
    assert held < 10**6
    assert peak < 10**8  # The list of pairs would take 512 MB.


def test_a_block_can_be_narrowed_and_may_be_empty():
    def neighbours(sources, targets):
        return abs(sources[:, None] - targets) == 1

    blocks = [([3, 0, 1, 2], range(4)), ([], [1]), ([1], [])]
    pool = BlockPool(Propositions(make_maps(1)), blocks, default_rng(0), where=neighbours)
    assert sorted(draw(pool)) == [(0, 1), (1, 2), (2, 1), (2, 3), (3, 2)]


def mix(graphs, **weights):
    sampler = make_mixed_sampler({name: get_sampler(name) for name in weights}, weights)
    return sampler(Propositions(graphs), default_rng(0))


def count_inside(pairs):
    return sum(a // 4 == b // 4 for a, b in pairs)


@pytest.mark.parametrize(
    ("count", "inside"), [(40, 30), (150, 100)], ids=["by weight", "scs runs out"]
)
def test_a_mixture_follows_its_weights_as_far_as_its_parts_reach(count, inside):
    pairs = draw(mix(make_maps(10), scs=3, lcs=1), count)
    assert (len(set(pairs)), count_inside(pairs)) == (count, inside)


def test_a_small_mixture_still_fills_the_draw():
    assert count_inside(draw(mix(make_maps(1), scs=1, lcs=1, ub=0), 25)) == 25


@pytest.mark.parametrize("weights", [{"other": 1}, {"ub": 0}, {"ub": -1}, {"ub": float("nan")}])
def test_bad_weights_are_refused(weights):
    with pytest.raises(ArgmineError, match="weight"):
        make_mixed_sampler({"ub": get_sampler("ub")}, weights)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ArgmineError, match=r"no sampler 'lsc'.*lcs.*argmine\.MixedSampler\.v1"):
        get_sampler("lsc")


def test_a_part_must_be_a_sampler():
    with pytest.raises(ArgmineError, match="@samplers"):
        get_sampler("argmine.MixedSampler.v1", parts={"near": "scs"})
