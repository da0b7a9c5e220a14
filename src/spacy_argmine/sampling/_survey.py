"""What a sampler finds in a corpus, as plain data for `argmine sample`."""

from typing import Any

from numpy.random import default_rng

from spacy_argmine.sampling._pool import Pool, Sampler
from spacy_argmine.sampling._propositions import Propositions
from spacy_argmine.sampling.batcher import negatives_for
from spacy_argmine.sampling.mixed import MixedPool


def survey(
    propositions: Propositions, sampler: Sampler, *, seed: int, examples: int
) -> dict[str, Any]:
    """Return a pool's size, its `ratio` of all pairs, what an `epoch` draws, and examples."""
    pool = sampler(propositions, default_rng(seed))
    related = len(propositions.related)
    epoch = negatives_for(related) if pool.size else 0
    result = {
        "seed": seed,
        "documents": len(propositions.graphs),
        "propositions": len(propositions),
        "related": related,
        "pool": pool.size,
        "ratio": pool.size / max(1, pool.size + related),
        "epoch": epoch,
    }
    if not isinstance(pool, MixedPool):
        return {**result, "examples": _examples(propositions, pool, examples)}
    shares = pool.shares(epoch)
    parts = {name: {"pool": part.size, "epoch": shares[name]} for name, part in pool.parts.items()}
    shown = [
        {"part": name, **example}
        for name, part in pool.parts.items()
        for example in _examples(propositions, part, examples)
    ]
    return {**result, **pool.settings, "parts": parts, "examples": shown}


def _examples(propositions: Propositions, pool: Pool, count: int) -> list[dict[str, Any]]:
    return [
        {
            "source": propositions.texts[source],
            "target": propositions.texts[target],
            "source_document": propositions[source][0].id,
            "target_document": propositions[target][0].id,
        }
        for source, target in pool.draw(min(count, pool.size)).tolist()
    ]
