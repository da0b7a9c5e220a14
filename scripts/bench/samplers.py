"""Time each sampler on prepared corpora: build its pool, then draw one epoch.

    python scripts/bench/samplers.py corpus/qt30 corpus/acsp --random-vectors

Each measurement has a process of its own, so that its peak memory is its own. That peak includes
the libraries and the corpus. The exit status is 1 if a sampler is over a limit.
"""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar
from unittest.mock import patch

import numpy

from spacy_argmine import corpora
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph
from spacy_argmine.sampling import DEFAULT_ENCODER, Propositions, get_sampler
from spacy_argmine.sampling._embedding import Vectors, embed
from spacy_argmine.sampling.batcher import negatives_for

T = TypeVar("T")

MAX_SECONDS, MAX_GIGABYTES = 60, 2
WIDTH = 384  # That of the default encoder.


def random_vectors(count: int) -> Vectors:
    """Unit vectors in tight clusters of about four: as in real text, few pairs are similar."""
    rng = numpy.random.default_rng(0)
    centres = rng.standard_normal((count // 4 + 1, WIDTH), dtype=numpy.float32)
    noise = rng.standard_normal((count, WIDTH), dtype=numpy.float32)
    vectors = rng.choice(centres, count) + 0.4 * noise
    return vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True)


def measure(name: str, graphs: list[Graph], vectors: Vectors | None) -> dict[str, float]:
    sampler = get_sampler(name)
    rng = numpy.random.default_rng(0)
    start, cpu_start = time.perf_counter(), time.process_time()
    propositions = Propositions(graphs)
    with patch("spacy_argmine.sampling.similarity.embed", return_value=vectors):
        pool = sampler(propositions, rng)
    drawn = pool.draw(negatives_for(len(propositions.related)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "pool": pool.size,
        "drawn": len(drawn),
        "seconds": time.perf_counter() - start,
        "cpu": time.process_time() - cpu_start,
        "gigabytes": peak * (1 if sys.platform == "darwin" else 1024) / 1e9,
    }


def isolated(function: Callable[..., T], *arguments: Any) -> T:
    # A fork server, because a spawned child inherits its parent's peak memory on Linux.
    with ProcessPoolExecutor(1, get_context("forkserver")) as process:
        return process.submit(function, *arguments).result()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpora", nargs="+", type=Path, metavar="corpus/NAME")
    parser.add_argument("--sampler", default="ub,lcs,scs,sss", help="comma-separated")
    parser.add_argument(
        "--random-vectors",
        action="store_true",
        help="give sss random vectors instead of embedding: the same work, but other pool sizes",
    )
    options = parser.parse_args()
    row = "{:10} {:8} {:>12} {:>12} {:>7} {:>8} {:>6} {:>8}".format
    print(row("corpus", "sampler", "propositions", "pool", "drawn", "seconds", "CPU", "peak GB"))
    over = []
    for path in options.corpora:
        corpus = corpora.load(path)
        graphs = [g for split in ("train", "dev", "test") for g in corpus.splits.get(split, ())]
        texts = Propositions(graphs).texts
        for name in options.sampler.split(","):
            vectors = None
            if name == "sss" and options.random_vectors:
                vectors = random_vectors(len(texts))
            elif name == "sss":
                vectors = isolated(embed, DEFAULT_ENCODER, texts)
            found = isolated(measure, name, graphs, vectors)
            counts = (f"{n:,}" for n in (len(texts), found["pool"], found["drawn"]))
            costs = f"{found['seconds']:.1f}", f"{found['cpu']:.1f}", f"{found['gigabytes']:.2f}"
            print(row(corpus.name, name, *counts, *costs), flush=True)
            if found["seconds"] >= MAX_SECONDS or found["gigabytes"] >= MAX_GIGABYTES:
                over.append(f"{name} on {corpus.name}")
    print(f"Over {MAX_SECONDS} s or {MAX_GIGABYTES} GB: {', '.join(over) or 'none'}.")
    return 1 if over else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ArgmineError as error:
        sys.exit(f"Error: {error}")
