"""scs, short-context sampling: pairs inside one document."""

from functools import partial

from numpy.random import Generator

from spacy_argmine.sampling._pool import BlockPool, Pool, Sampler
from spacy_argmine.sampling._propositions import Propositions


def make_short_context_sampler(ordered: bool = True) -> Sampler:
    """Return a sampler of each document's unrelated pairs; if `ordered`, reversed links too."""
    return partial(_short_context_pool, ordered=ordered)


def _short_context_pool(propositions: Propositions, rng: Generator, *, ordered: bool) -> Pool:
    blocks = [(members, members) for members in propositions.by_graph]
    return BlockPool(propositions, blocks, rng, ordered=ordered)
