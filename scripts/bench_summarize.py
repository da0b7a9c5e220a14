"""Measure `argmine summarize`. `argmine evaluate matcher argkp` scores its matches.

    python scripts/bench_summarize.py grouping      # beside k-means, and BERTopic if installed
    python scripts/bench_summarize.py polis         # also writes the sheets to judge
    python scripts/bench_summarize.py scale --comments 2000

Results are merged into results/summarize.json.
"""

import argparse
import random
import resource
import time
from collections import Counter, defaultdict
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import numpy
import srsly

import spacy_argmine
from spacy_argmine import corpora, formats
from spacy_argmine.graph import Graph
from spacy_argmine.keypoints import choose_points, load_matcher, read_labels

RESULTS, SHEETS = Path("results/summarize.json"), Path("training/summarize")
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
CONVERSATIONS = ("march-on.operation-marchin-orders", "american-assembly.bowling-green")


def grouping(_: int) -> dict:
    """Group the arguments of each test topic of ArgKP, with no key points or stances given.

    k-means is told the number of points. What a method leaves out is in a group of its own.
    """
    from sentence_transformers import SentenceTransformer
    from sklearn.cluster import KMeans

    matcher, encoder = load_matcher(), SentenceTransformer(ENCODER, local_files_only=True)

    def ours(texts: list[str], _: int) -> list[int]:
        matches = matcher.match(texts, choose_points(Counter(texts), matcher, minimum=2))
        return [matches[text].point if text in matches else -1 for text in texts]

    def kmeans(texts: list[str], points: int) -> list[int]:
        return list(KMeans(points, n_init=10, random_state=0).fit_predict(encoder.encode(texts)))

    def bertopic(texts: list[str], _: int) -> list[int]:
        from bertopic import BERTopic

        numpy.random.seed(0)
        return BERTopic(embedding_model=encoder).fit_transform(texts)[0]

    topics = defaultdict(list)
    for text in read_labels(Path("argkp")):
        topics[text.topic].append(text)
    methods = [ours, kmeans, *([bertopic] if find_spec("bertopic") else [])]
    warm_up = [text.text for text in read_labels(Path("argkp"), "dev")[:40]]
    found = {}
    for method in methods:
        method(warm_up, 3)  # Loading and compiling are off the clock.
        scores = [_score_grouping(method, labelled) for labelled in topics.values()]
        found[method.__name__] = {key: fmean(each[key] for each in scores) for key in scores[0]}
    return found


def _score_grouping(method, labelled: list) -> dict:
    from sklearn.metrics import adjusted_rand_score

    start = time.process_time()
    points = {point for text in labelled for point in text.verdicts}
    groups = method([text.text for text in labelled], len(points))
    seconds = time.process_time() - start
    gold = [[point for point, match in text.verdicts.items() if match] for text in labelled]
    rows = [row for row, own in enumerate(gold) if len(own) == 1]
    predicted = [groups[row] if groups[row] >= 0 else -1 - row for row in rows]
    sides = defaultdict(Counter)
    for text, group in zip(labelled, groups, strict=True):
        if group >= 0:
            sides[group][text.stance] += 1
    grouped = sum(side.total() for side in sides.values())
    return {
        "adjusted_rand": adjusted_rand_score([gold[row][0] for row in rows], predicted),
        "one_sided": sum(max(side.values()) for side in sides.values()) / max(grouped, 1),
        "grouped": grouped / len(labelled),
        "groups": len(sides),
        "cpu_seconds": seconds,
    }


def polis(_: int) -> dict:
    """Summarize the two largest conversations, and draw 100 matches to judge without scores."""
    statements, found, matches = corpora.load("polis").splits[corpora.UNLABELLED], {}, []
    for name in CONVERSATIONS:
        graphs = [graph for graph in statements if graph.meta["conversation"] == name]
        outputs = [SHEETS / f"{name}.{suffix}" for suffix in ("json", "html", "txt")]
        summary = spacy_argmine.summarize(graphs, output=outputs)
        texts = {document.id: document.text for document in summary.documents}
        # A statement that gave a point its words matches it for nothing.
        own = [
            (point.text, id_, texts[id_])
            for point in summary.key_points
            for id_ in point.documents
            if point.text not in " ".join(texts[id_].split())
        ]
        matches += own
        found[name] = {
            "documents": len(graphs),
            "key_points": len(summary.key_points),
            "matched": summary.matched / len(graphs),
            "matched_in_other_words": len({id_ for _, id_, _ in own}) / len(graphs),
        }
    rows = [("key point", "id", "text"), *random.Random(0).sample(matches, 100)]
    formats.write_table(rows, SHEETS / "matches.csv")
    return found


def scale(comments: int) -> dict:
    """Summarize raw comments of about 40 words, each made of real sentences with new typos."""
    sentences = [g.meta["argument"] for g in corpora.load("argkp").splits["train"]]
    sentences += [g.text for g in corpora.load("polis").splits[corpora.UNLABELLED]]
    sentences = [text.strip(" .!?").capitalize() for text in sentences if len(text) > 30]
    draw = random.Random(0)

    def sentence() -> str:
        text = draw.choice(sentences)
        at = draw.randrange(1, len(text))
        return f"{text[:at]}{draw.choice(ascii_lowercase)}{text[at:]}."

    def comment() -> str:
        text = sentence()
        while len(text.split()) < 30:
            text += f" {sentence()}"
        return text

    graphs = [Graph(comment(), id=str(number)) for number in range(comments)]
    with TemporaryDirectory() as folder:
        outputs = [Path(folder, f"summary.{suffix}") for suffix in ("html", "json", "xlsx")]
        start = time.perf_counter()
        summary = spacy_argmine.summarize(graphs, output=outputs)
        done = time.perf_counter()
        spacy_argmine.summarize(graphs, output=outputs[0], key_points=summary)
    found = {
        "words": fmean(len(graph.text.split()) for graph in graphs),
        "key_points": len(summary.key_points),
        "matched": summary.matched / comments,
        "seconds": done - start,
        "seconds_again": time.perf_counter() - done,
        "peak_gb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6,
    }
    return {str(comments): found}


CASES = {case.__name__: case for case in (grouping, polis, scale)}


def record(case: str, comments: int = 2000) -> None:
    found = CASES[case](comments)
    found = {name: {k: round(float(v), 3) for k, v in row.items()} for name, row in found.items()}
    print(case, found, flush=True)
    results = srsly.read_json(RESULTS) if RESULTS.exists() else {}
    results.setdefault(case, {}).update(found)
    srsly.write_json(RESULTS, results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("case", choices=CASES)
    parser.add_argument("--comments", type=int, default=2000)
    record(**vars(parser.parse_args()))
