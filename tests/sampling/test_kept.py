"""A sampler or a batcher draws the same once it is pickled, or migrated."""

import pickle

import numpy
import pytest
import spacy
from numpy.random import default_rng
from thinc.api import Config

from sampling.maps import make_maps
from spacy_argmine.corpora import read_starter
from spacy_argmine.sampling import Propositions, get_sampler, pairs_in, samplers
from spacy_argmine.training import migrate
from toy import examples_of

GRAPHS = read_starter()[:6]
SAMPLERS = [name for name in samplers.get_all() if name.startswith("argmine.")]
BATCHERS = [name for name in spacy.registry.batchers.get_all() if name.startswith("argmine.")]
SSS = {"@samplers": "argmine.SimilaritySampler.v2"}
NEEDED = {
    "argmine.MixedSampler.v1": {"parts": {"sss": SSS}},
    "argmine.PairBatcher.v1": {"sampler": SSS},
}


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("name", SAMPLERS)
def test_a_sampler_and_its_pool_survive_pickling(embedded, name):
    sampler, propositions = get_sampler(name, **NEEDED.get(name, {})), Propositions(GRAPHS)
    pool, copy = (each(propositions, default_rng(0)) for each in (sampler, pickled(sampler)))
    assert pool.size and pool.draw(5).tolist() == copy.draw(5).tolist()
    assert pickled(pool).draw(5).tolist() == copy.draw(5).tolist()


@pytest.mark.parametrize("name", BATCHERS)
def test_a_batcher_survives_pickling_before_and_between_epochs(embedded, name):
    block = {"@batchers": name, "size": 4, **NEEDED.get(name, {})}
    batcher = spacy.registry.resolve({"batcher": block})["batcher"]
    examples = examples_of(spacy.blank("xx"), GRAPHS)

    def epoch(batcher):
        return [[pairs_in(eg) or eg.text for eg in batch] for batch in batcher(examples)]

    for _ in range(2):
        assert epoch(pickled(batcher)) == epoch(batcher) != []


# The pool's size and first two draws of four, as release 0d6dc0d gave them with these settings.
@pytest.mark.parametrize(
    ("settings", "size", "sources", "targets"),
    [
        ({}, 210, [11, 19, 6, 13, 10, 9, 7, 2], [1, 21, 2, 9, 21, 1, 9, 19]),
        (
            {"alpha": 0.7, "beta": -0.5},
            98,
            [18, 6, 20, 13, 7, 15, 10, 3],
            [0, 20, 8, 0, 14, 0, 17, 18],
        ),
        ({"similar_share": None}, 210, [6, 9, 9, 19, 7, 13, 0, 3], [2, 13, 7, 2, 10, 11, 4, 17]),
        (
            {"alpha": 0.99, "fill_share": True, "similar_share": 0.8},
            205,
            [16, 19, 21, 6, 1, 22, 10, 9],
            [1, 22, 9, 2, 9, 8, 21, 13],
        ),
    ],
)
def test_the_first_similarity_sampler_draws_as_it_did_once_migrated(
    tmp_path, monkeypatch, settings, size, sources, targets
):
    vectors = default_rng(0).normal(size=(24, 4)).astype("float32")
    vectors /= numpy.linalg.norm(vectors, axis=1, keepdims=True)
    monkeypatch.setattr("spacy_argmine.sampling.similarity.embed", lambda *_: vectors)
    old = {"sampler": {"@samplers": "argmine.SimilaritySampler.v1", **settings}}
    Config(old).to_disk(tmp_path / "old.cfg")
    migrate(tmp_path / "old.cfg", tmp_path / "new.cfg")
    sampler = spacy.registry.resolve(spacy.util.load_config(tmp_path / "new.cfg"))["sampler"]
    pool = sampler(Propositions(make_maps(6)), default_rng(3))
    drawn = numpy.concatenate([pool.draw(4), pool.draw(4)])
    assert (pool.size, *drawn.T.tolist()) == (size, sources, targets)
