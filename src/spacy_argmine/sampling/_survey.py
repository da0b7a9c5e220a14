"""What samplers find in corpora, as plain data for `argmine sample`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.random import default_rng

from spacy_argmine.errors import InputError
from spacy_argmine.graph import Graph
from spacy_argmine.sampling._pool import Pool, Sampler
from spacy_argmine.sampling._propositions import Propositions
from spacy_argmine.sampling.batcher import negatives_for
from spacy_argmine.sampling.mixed import MixedPool

if TYPE_CHECKING:
    from spacy_argmine.formats import Report

Survey = dict[str, Any]


def survey_corpora(
    names: Sequence[str],
    samplers: Mapping[str, Sampler],
    report: "Report",
    notify: Callable[[str], None],
    **settings: int,
) -> Iterator[list[Survey]]:
    """Yield each corpus's `survey` by each sampler. A name may be a folder of prepared corpora.

    A corpus without relations is an error if it was named, and is passed over in a folder.
    """
    from spacy_argmine import corpora

    for name in names:
        children = prepared_in(name)
        for source in children or [name]:
            # STSb is prepared beside the corpora, and holds no documents.
            has_documents = not children or any(Path(source).glob("*.spacy"))
            corpus = corpora.load(source, report=report) if has_documents else None
            propositions = Propositions(_each_once(corpus.splits) if corpus else [])
            if corpus and propositions.related:
                yield [
                    {"corpus": corpus.name, "sampler": key} | survey(propositions, each, **settings)
                    for key, each in samplers.items()
                ]
            elif children:
                notify(f"Skipped {source}: it has no relations.")
            else:
                raise InputError(name, "it has no gold relations", "Give a corpus with relations.")


def prepared_in(name: str) -> list[str]:
    """Return the prepared corpora in a folder of them."""
    from spacy_argmine.corpora import read_manifest

    children = sorted(Path(name).glob("*/")) if not read_manifest(Path(name)) else []
    return [str(child) for child in children if read_manifest(child)]


def survey(propositions: Propositions, sampler: Sampler, *, seed: int, examples: int) -> Survey:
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


def _each_once(splits: Mapping[str, list[Graph]]) -> list[Graph]:
    """Join the splits. A further test may repeat documents of the main one."""
    graphs: list[Graph] = []
    for split in splits.values():
        counted = {(graph.id, graph.text) for graph in graphs}
        graphs += [graph for graph in split if (graph.id, graph.text) not in counted]
    return graphs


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
