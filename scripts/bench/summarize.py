"""Measure `argmine summarize`, or with `--peer` BERTopic on the same texts.

    python -m scripts.bench.summarize scale --comments 20000
    python -m scripts.bench.summarize grouping

BERTopic is no dependency of ours: install it to use `--peer`. It gives topics, but no counts of
statements and no reasons. `argmine evaluate matcher` scores its counts.
"""

import argparse
import random
import resource
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from scripts.ready import catalogue
from spacy_argmine import corpora, formats, keypoints, summarize

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def bertopic(texts: list[str]) -> list[int]:
    from bertopic import BERTopic

    return BERTopic(embedding_model=ENCODER).fit_transform(texts)[0]


def ours(texts: list[str]) -> list[int]:
    """Return the number of each text's surest point, or -1."""
    points = summarize(texts).key_points
    surest = [max(points, key=lambda p: p.scores.get(str(n + 1), 0)) for n in range(len(texts))]
    return [points.index(p) if str(n) in p.documents else -1 for n, p in enumerate(surest, 1)]


def grouping(method: Callable[[list[str]], list[int]]) -> None:
    """Group the arguments of each test topic of ArgKP, with no key points or stances given."""
    from sklearn.metrics import adjusted_rand_score

    topics = defaultdict(list)
    for text in keypoints.read_labels(Path("argkp")):
        topics[text.topic].append(text)
    scores = []
    for labelled in topics.values():
        groups, gold, found = method([text.text for text in labelled]), [], []
        sides = defaultdict(Counter)
        for row, (text, group) in enumerate(zip(labelled, groups, strict=True)):
            sides[group][text.stance] += group >= 0
            if len(own := [point for point, match in text.verdicts.items() if match]) == 1:
                gold += own
                # What a method leaves out is in a group of its own.
                found.append(group if group >= 0 else -1 - row)
        grouped = sum(side.total() for side in sides.values())
        one_sided = sum(max(side.values()) for side in sides.values()) / max(grouped, 1)
        scores.append((adjusted_rand_score(gold, found), one_sided, grouped / len(groups)))
    rand, one_sided, grouped = map(fmean, zip(*scores, strict=True))
    print(f"{method.__name__}: {rand=:.1%}, {one_sided=:.0%}, {grouped=:.0%}")


def comments(number: int) -> list[str]:
    """Return distinct comments of about 40 words, each made of real sentences with new typos."""
    sentences = [g.meta["argument"] for g in corpora.load("argkp").splits["train"]]
    sentences += [g.text for g in catalogue.load("polis").splits[corpora.UNLABELLED]]
    sentences = [text.strip(" .!?").capitalize() for text in sentences if len(text) > 30]
    draw, texts = random.Random(0), [""] * number
    for row in range(number):
        while len(texts[row].split()) < 30:
            text = draw.choice(sentences)
            at = draw.randrange(1, len(text))
            texts[row] += f"{text[:at]}{draw.choice(ascii_lowercase)}{text[at:]}. "
    return texts


@contextmanager
def timed(name: str):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    seconds = f"{time.perf_counter() - wall:.1f} s, {time.process_time() - cpu:.1f} CPU s"
    print(f"{name}: {seconds}, peak so far {peak:.1f} GB", flush=True)


def scale(texts: list[str]) -> None:
    """Go from a table of raw comments to the page, and then count again."""
    with TemporaryDirectory() as folder:
        table, page = Path(folder, "comments.csv"), Path(folder, "summary.html")
        formats.write_table([["comment"], *([text] for text in texts)], table)
        with timed("raw text to the page"):
            summary = summarize(table, output=page)
        print(f"{summary!r}, {len(summary.themes)} themes, {summary.matched:,} matched")
        with timed("the same points again"):
            summarize(table, output=page, key_points=summary)
        with keypoints.Counter(summary, folder) as counter:
            for text in ("Wages are too low", "Public transport"):
                with timed(f"adding {text!r}"):
                    points = [*counter.summary.key_points, keypoints.KeyPoint(text, id=text)]
                    counter.recount(points, summary.themes)


def scale_of_peer(texts: list[str]) -> None:
    """Its time, like ours, includes loading. That also compiles its UMAP."""
    with timed("BERTopic, raw text to topics"):
        topics = bertopic(texts)
    print(f"{len(set(topics) - {-1})} topics, {sum(topic >= 0 for topic in topics):,} in one")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("case", choices=["scale", "grouping"])
    parser.add_argument("--comments", type=int, default=1000)
    parser.add_argument("--peer", action="store_true", help="run BERTopic in our place")
    given = parser.parse_args()
    if given.case == "grouping":
        grouping(bertopic if given.peer else ours)
        return
    texts = comments(given.comments)
    print(f"{len(texts):,} comments of {fmean(len(text.split()) for text in texts):.0f} words")
    (scale_of_peer if given.peer else scale)(texts)


if __name__ == "__main__":
    main()
