"""ub, the undersampling baseline: random pairs of the whole split."""

from spacy_argmine.sampling._pool import BlockPool, Sampler


def make_random_sampler() -> Sampler:
    """Return a sampler of any two unrelated propositions, of one document or of two."""
    return lambda found, rng: BlockPool(found, [(range(len(found)),) * 2], rng, ordered=False)
