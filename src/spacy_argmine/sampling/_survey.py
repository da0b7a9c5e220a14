"""What a sampler finds in a corpus, as plain data for `argmine sample`."""

from typing import Any

from numpy.random import default_rng

from spacy_argmine.sampling._pool import Pool, Sampler
from spacy_argmine.sampling._propositions import Propositions
from spacy_argmine.sampling.batcher import negatives_for
from spacy_argmine.sampling.mixed import MixedPool
from spacy_argmine.sampling.similarity import SimilaritySampler


def survey(
    propositions: Propositions, sampler: Sampler, *, seed: int, examples: int
) -> dict[str, Any]:
    """`ratio` is the pool's share of all pairs, and `epoch` the negatives that an epoch draws."""
    pool = sampler(propositions, default_rng(seed))
    related = len(propositions.related)
    epoch = negatives_for(related) if pool.size else 0
    result: dict[str, Any] = {
        "seed": seed,
        "documents": len(propositions.graphs),
        "propositions": len(propositions),
        "related": related,
        "pool": pool.size,
        "ratio": pool.size / max(1, pool.size + related),
        "epoch": epoch,
    }
    if isinstance(sampler, SimilaritySampler):
        result |= {"encoder": sampler.encoder, **sampler.thresholds._asdict()}
    if not isinstance(pool, MixedPool):
        return {**result, "examples": _examples(propositions, pool, examples)}
    result["parts"] = {
        name: {"pool": pool.parts[name].size, "epoch": share}
        for name, share in pool.shares(epoch).items()
    }
    result["examples"] = [
        {"part": name, **example}
        for name, part in pool.parts.items()
        for example in _examples(propositions, part, examples)
    ]
    return result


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
