import random
from collections import Counter
from dataclasses import replace

import pytest
import spacy
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example
from spacy.util import load_config_from_str, registry

from sampling.maps import make_map, make_maps
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, Link, Proposition, get_graph, make_doc
from spacy_argmine.sampling import TextPair, get_sampler, pairs_in
from spacy_argmine.sampling.batcher import make_pair_batcher

NLP = spacy.blank("en")


def examples_of(graphs):
    return [Example(NLP.make_doc(graph.text), make_doc(NLP, graph)) for graph in graphs]


def epoch(batcher, examples):
    """Return each batch as a list of its pairs, and of its documents' graphs."""
    return [
        [item for eg in batch for item in pairs_in(eg) or [get_graph(eg.reference)]]
        for batch in batcher(examples)
    ]


def is_pair(item):
    return isinstance(item, TextPair)


def pairs_of(batches):
    return [(x.source, x.target, x.label) for batch in batches for x in batch if is_pair(x)]


def negatives_of(batches):
    return {pair for pair in pairs_of(batches) if pair[2] is None}


def test_an_epoch_has_every_related_pair_and_its_share_of_negatives():
    batcher = make_pair_batcher(get_sampler("ub"), size=16, documents=False)
    batches = epoch(batcher, examples_of(make_maps(7)))
    pairs = pairs_of(batches)
    assert [len(batch) for batch in batches] == [16, 16, 8]
    assert Counter(label for *_, label in set(pairs)) == {"support": 7, "attack": 7, None: 26}
    assert ("Point map3x2 of map3 holds.", "Point map3x0 of map3 holds.", "attack") in pairs
    assert any(label is None for *_, label in pairs[:14])


@pytest.mark.parametrize("streamed", [False, True])
def test_negatives_are_fresh_until_the_pool_is_spent(streamed):
    graphs = make_maps(5)  # 10 related pairs, and 50 in the pool.
    examples = examples_of(graphs)
    batcher = make_pair_batcher(get_sampler("scs"), negative_share=0.5)
    seen = set()
    for number in range(5):
        random.Random(number).shuffle(examples)
        seen |= negatives_of(epoch(batcher, iter(examples_of(graphs)) if streamed else examples))
    assert len(seen) == 50


def test_the_seed_decides_and_the_order_of_documents_does_not():
    examples = examples_of(make_maps(4))

    def run(seed, examples):
        return epoch(make_pair_batcher(get_sampler("lcs"), size=8, seed=seed), examples)

    assert run(0, examples) == run(0, examples[::-1]) != run(1, examples)


def test_pairs_never_reach_into_another_split():
    batcher = make_pair_batcher(get_sampler("ub"))
    for name in ("train", "dev"):
        pairs = pairs_of(epoch(batcher, examples_of(make_maps(3, name))))
        assert pairs
        assert all(name in source and name in target for source, target, _ in pairs)


def test_a_split_is_embedded_once(embedded):
    batcher = make_pair_batcher(get_sampler("sss", beta=0.7))
    examples = examples_of(make_maps(3))
    assert negatives_of(epoch(batcher, examples)) != negatives_of(epoch(batcher, examples))
    assert len(embedded) == 1


def test_documents_are_spread_evenly_without_their_relations():
    graphs = [graph.with_claims(["proposition"]) for graph in make_maps(7)]
    graphs.append(Graph("Only claims were marked here.", layers={"claims": "gold"}))
    examples = examples_of(graphs)
    batches = epoch(make_pair_batcher(get_sampler("scs"), size=16), examples)
    whole = [[graph for graph in batch if not is_pair(graph)] for batch in batches]
    assert sorted(map(len, whole)) == [2, 3, 3]
    assert {g.text: g for batch in whole for g in batch} == {
        g.text: g.without("relations") for g in graphs
    }
    assert [get_graph(eg.reference) for eg in examples] == graphs


def test_a_pair_is_its_two_texts_and_needs_no_tokens():
    graph = Graph(
        "Trams, I think, are quiet 🚋. So build one. Do it now.",
        (Proposition("a", ((0, 5), (16, 28)), "premise"), Proposition("b", ((32, 53),), "claim")),
        (Link("r", ("a",), "b", "reason"),),
        layers={"propositions": "gold", "types": "gold", "relations": "gold"},
        relation_labels=("reason",),
    )
    batcher = make_pair_batcher(get_sampler("scs"), negative_share=0, documents=False)
    [[example]] = batcher(examples_of([graph]))
    assert pairs_in(example) == [
        ("Trams are quiet 🚋.", "reason", "build one. Do it now.", ("reason",))
    ]
    assert len(example.predicted) == len(example.reference) == 0


def test_a_pair_across_corpora_is_unrelated_under_every_label():
    one, other = make_maps(2)
    graphs = [replace(one, relation_labels=("support", "attack")), other]
    [batch] = epoch(make_pair_batcher(get_sampler("lcs"), documents=False), examples_of(graphs))
    assert {pair.annotated for pair in batch if not pair.label} == {None}


@pytest.mark.parametrize(
    ("graphs", "message"),
    [([make_map(["a", "b"])], "has a gold relation"), (make_maps(1), "no unrelated pair")],
)
def test_a_corpus_that_cannot_fill_an_epoch_is_refused(graphs, message):
    with pytest.raises(ArgmineError, match=message):
        epoch(make_pair_batcher(get_sampler("lcs")), examples_of(graphs))


@pytest.mark.parametrize("setting", [{"size": 0}, {"negative_share": 1}, {"seed": -1}])
def test_bad_settings_are_refused(setting):
    with pytest.raises(ArgmineError, match=next(iter(setting))):
        make_pair_batcher(get_sampler("ub"), **setting)


MIXED = """
[batcher]
@batchers = "argmine.PairBatcher.v1"
negative_share = 0.5

[batcher.sampler]
@samplers = "argmine.MixedSampler.v1"
weights = {"near": 3, "far": 1}

[batcher.sampler.parts]

[batcher.sampler.parts.near]
@samplers = "argmine.ShortContextSampler.v1"

[batcher.sampler.parts.far]
@samplers = "argmine.LongContextSampler.v1"
"""


def test_a_training_config_is_filled_and_resolved():
    config = NLP.config.interpolate()["training"]
    config["batcher"] = load_config_from_str(MIXED)["batcher"]
    filled = registry.fill(config, schema=ConfigSchemaTraining)
    assert filled["batcher"]["size"] == 32
    batcher = registry.resolve(filled, schema=ConfigSchemaTraining)["batcher"]
    negatives = negatives_of(epoch(batcher, examples_of(make_maps(6))))
    same_map = [source.split()[3] == target.split()[3] for source, target, _ in negatives]
    assert Counter(same_map) == {True: 9, False: 3}


def test_an_epoch_is_counted_without_a_pool():
    examples = examples_of(make_maps(7))
    assert make_pair_batcher(lambda *_: pytest.fail("built"), size=16).count_batches(examples) == 3


def test_a_buffer_groups_the_same_pairs_by_length_and_documents_repeat():
    texts = [" ".join([f"w{i}"] * i) for i in range(1, 13)]
    examples = examples_of([make_map(texts, [(i, "support", 0) for i in range(1, 12)])])
    plain, grouped = (
        epoch(make_pair_batcher(get_sampler("ub"), size=4, documents=2, buffer=buffer), examples)
        for buffer in (0, 100)
    )
    assert Counter(pairs_of(plain)) == Counter(pairs_of(grouped))
    lengths = [
        sorted(len(f"{x.source} {x.target}".split()) for x in batch if is_pair(x))
        for batch in grouped
    ]
    joined = [length for batch in sorted(lengths) for length in batch]
    assert joined == sorted(joined)
    assert sum(not is_pair(graph) for batch in grouped for graph in batch) == 2
