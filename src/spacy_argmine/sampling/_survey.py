"""What a sampler finds in a corpus, as plain data for `argmine sample`."""

from typing import Any

from numpy.random import default_rng

from spacy_argmine.sampling._pool import Sampler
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
    result: dict[str, Any] = {
        "seed": seed,
        "documents": len(propositions.graphs),
        "propositions": len(propositions),
        "related": related,
        "pool": pool.size,
        "ratio": pool.size / max(1, pool.size + related),
        "epoch": epoch,
    }
    parts = {"": pool}
    if isinstance(pool, MixedPool):
        parts, shares = dict(pool.parts), pool.shares(epoch)
        sizes = {name: {"pool": part.size, "epoch": shares[name]} for name, part in parts.items()}
        result |= {**pool.settings, "parts": sizes}
    result["examples"] = [
        {
            **({"part": name} if name else {}),
            "source": propositions.texts[source],
            "target": propositions.texts[target],
            "source_document": propositions[source][0].id,
            "target_document": propositions[target][0].id,
        }
        for name, part in parts.items()
        for source, target in part.draw(min(examples, part.size)).tolist()
    ]
    return result
