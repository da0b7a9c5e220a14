"""Check how `argmine analyze` scales with the number and the length of documents.

    python scripts/bench/analyze.py training/argmine training/relation-sss
    python scripts/bench/analyze.py training/argmine --case length --case limit

The texts are made from the starter corpus. Each measurement has a process of its own, whose peak
memory includes the libraries and the pipeline. The exit status is 1 if a case misses its bound.
"""

import argparse
import csv
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from spacy_argmine.analysis import PipelineChoice, Predictor
from spacy_argmine.corpora._starter import read_starter
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import MAX_CHARACTERS
from spacy_argmine.graph import Graph

MAX_MEMORY_RATIO, MAX_TIME_RATIO, MAX_GIGABYTES, MAX_REFUSAL_SECONDS = 1.2, 12, 4, 10


class Cost(NamedTuple):
    seconds: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.gigabytes:.2f} GB in {self.seconds:.0f} s"


def comments(count: int) -> Iterator[str]:
    """A proposition and its reason or objection. A number makes each text, and a word, new."""
    pairs = []
    for graph in read_starter():
        texts = {p.id: graph.text_of(p).rstrip(".") for p in graph.propositions}
        pairs += [(texts[pair.target], texts[pair.source]) for pair in graph.pairs]
    random.Random(0).shuffle(pairs)
    for number, pair in enumerate(islice(cycle(pairs), count), 1):
        yield f"{number}: " + " ".join(f"{text[0].upper()}{text[1:]}." for text in pair)


def document(words: int, times: int = 1) -> str:
    """The corpus's first `words` words, going round it if need be, `times` over."""
    texts = [graph.text for graph in read_starter()]
    random.Random(0).shuffle(texts)
    spaced = re.findall(r"\S+\s*", "\n\n".join(texts) + "\n\n")
    return "\n\n".join(["".join(islice(cycle(spaced), words)).strip()] * times)


def run(pipeline: str, source: Path, suffix: str, refusal: str | None = None) -> Cost:
    """The cost of the whole command. It must analyse everything, or end in the `refusal`."""
    output = source.with_name(f"result.{suffix}")
    command = [sys.executable, "-m", "spacy_argmine", "analyze", pipeline, source, "-o", output]
    start = time.perf_counter()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        messages = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if refusal:
        as_expected = status != 0 and refusal in messages
    else:
        as_expected = status == 0 and not re.search("not analysed|repeated", messages)
    if not as_expected:
        raise ArgmineError(f"{pipeline} on {source.name} ended with status {status}:\n{messages}")
    return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9)


def many(pipeline: str, folder: Path, options: argparse.Namespace) -> tuple[str, bool]:
    costs = {}
    for count in (options.documents, 10 * options.documents):
        with (folder / "comments.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([text] for text in ("text", *comments(count)))
        costs[count] = run(pipeline, folder / "comments.csv", options.to)
    few, more = costs.values()
    ratio = more.gigabytes / few.gigabytes
    found = "; ".join(f"{count:,} documents: {cost}" for count, cost in costs.items())
    return f"{found}; memory ratio {ratio:.2f}", ratio <= MAX_MEMORY_RATIO


def prediction_seconds(pipeline: str, short: str, long: str) -> list[float]:
    """CPU seconds. Loading is left out, since its fixed cost would hide any growth."""
    predict = Predictor(PipelineChoice.find(pipeline))
    predict([Graph("Load the pipeline.")])
    seconds = []
    for text in (short, long, short):
        start = time.process_time()
        (outcome,) = predict([Graph(text)])
        seconds.append(time.process_time() - start)
        if outcome.error:
            raise ArgmineError(f"{pipeline}: {outcome.error}")
    return [min(seconds[::2]), seconds[1]]


def length(pipeline: str, folder: Path, options: argparse.Namespace) -> tuple[str, bool]:
    # The same words ten times, so that only the length differs.
    words = options.short_words
    texts = document(words), document(words, 10)
    with ProcessPoolExecutor(1) as fresh:
        short, long = fresh.submit(prediction_seconds, pipeline, *texts).result()
    found = f"{words:,} words: {short:.1f} CPU s; {10 * words:,} words: {long:.1f} CPU s"
    return f"{found}; time ratio {long / short:.1f}", long / short <= MAX_TIME_RATIO


def book(pipeline: str, folder: Path, options: argparse.Namespace) -> tuple[str, bool]:
    (folder / "book.txt").write_text(document(options.book_words), encoding="utf-8")
    cost = run(pipeline, folder / "book.txt", options.to)
    return f"{options.book_words:,} words: {cost}", cost.gigabytes <= MAX_GIGABYTES


def limit(pipeline: str, folder: Path, options: argparse.Namespace) -> tuple[str, bool]:
    text = document(MAX_CHARACTERS // 2)[: MAX_CHARACTERS + 1]
    (folder / "over.txt").write_text(text, encoding="utf-8")
    cost = run(pipeline, folder / "over.txt", options.to, f"limit of {MAX_CHARACTERS:,}")
    found = f"{len(text):,} characters: refused in {cost.seconds:.1f} s"
    return found, cost.seconds <= MAX_REFUSAL_SECONDS


CASES = {case.__name__: case for case in (limit, length, many, book)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pipelines", nargs="+", metavar="PIPELINE")
    parser.add_argument("--case", action="append", choices=CASES, help="repeatable; default: all")
    parser.add_argument("--documents", type=int, default=500, help="many: the smaller number")
    parser.add_argument("--short-words", type=int, default=1000, help="length: the shorter text")
    parser.add_argument("--book-words", type=int, default=100_000, help="book: its length")
    parser.add_argument("--to", default="csv", help="the output's suffix, such as html")
    options = parser.parse_args()
    missed = 0
    for pipeline in options.pipelines:
        for name in options.case or CASES:
            with TemporaryDirectory(prefix="argmine-") as folder:
                found, is_met = CASES[name](pipeline, Path(folder), options)
            print(f"{pipeline}  {name:6}  {'met' if is_met else 'MISSED':6}  {found}", flush=True)
            missed += not is_met
    return 1 if missed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ArgmineError as error:
        sys.exit(f"Error: {error}")
