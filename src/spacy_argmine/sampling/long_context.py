"""lcs, long-context sampling: pairs across two documents."""

from numpy.random import Generator

from spacy_argmine.sampling._pool import BlockPool, Pool, Sampler
from spacy_argmine.sampling._propositions import Propositions


def make_long_context_sampler() -> Sampler:
    """Return a sampler of each document's propositions with those of one random other document."""
    return _long_context_pool


def _long_context_pool(propositions: Propositions, rng: Generator) -> Pool:
    maps = propositions.by_graph
    # A set, because two maps that choose each other have one product between them.
    couples = set()
    for one in range(len(maps) if len(maps) > 1 else 0):
        other = (one + int(rng.integers(1, len(maps)))) % len(maps)
        couples.add((min(one, other), max(one, other)))
    blocks = [(maps[first], maps[second]) for first, second in sorted(couples)]
    return BlockPool(propositions, blocks, rng, ordered=False)
