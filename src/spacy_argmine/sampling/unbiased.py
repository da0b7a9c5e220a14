"""ub, the undersampling baseline: random pairs of the whole split."""

from numpy.random import Generator

from spacy_argmine.sampling._pool import BlockPool, Pool, Sampler
from spacy_argmine.sampling._propositions import Propositions


def make_random_sampler() -> Sampler:
    """Return a sampler of any two unrelated propositions, of one document or of two."""
    return _random_pool


def _random_pool(propositions: Propositions, rng: Generator) -> Pool:
    everything = range(len(propositions))
    return BlockPool(propositions, [(everything, everything)], rng, ordered=False)
