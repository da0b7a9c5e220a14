"""Measure a ready pipeline in the ways that `argmine evaluate` does not.

    ARGMINE_COMMENTS=FOLDER python scripts/bench/ready.py fast      # every case
    python scripts/bench/ready.py accurate essays

FOLDER holds the sources of the test comments, as docs/benchmarks.md lists them, in CSV or JSON
files. data/comments.jsonl has our model-made labels, by the hash of each text: never tune on them.
Results are merged into results/ready.json.
"""

import argparse
import csv
import hashlib
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import fmean, median

import srsly

import spacy_argmine
from spacy_argmine import corpora
from spacy_argmine.graph import Graph, get_graph, overlaps, overview
from spacy_argmine.scoring import Tally, tally_propositions, tally_relations

LABELS = Path(__file__).with_name("data") / "comments.jsonl"
RESULTS = Path("results/ready.json")
load = cache(spacy_argmine.load)


@cache
def labelled_comments() -> list[Graph]:
    """Return the 300 real comments with their maps. Each run of white space is one space."""
    folder = Path(os.environ["ARGMINE_COMMENTS"])
    texts = (" ".join(text.split()) for path in folder.rglob("*.*") for text in _cells(path))
    by_id = {hashlib.sha256(text.encode()).hexdigest()[:16]: text for text in texts}
    rows = list(srsly.read_jsonl(LABELS))
    if missing := {row["source"] for row in rows if row["id"] not in by_id}:
        raise SystemExit(f"{folder} lacks texts of {', '.join(sorted(missing))}.")
    return [corpora.marked_graph(by_id[row["id"]], row["spans"]) for row in rows]


def _cells(path: Path) -> Iterator[str]:
    records: list[dict] = []
    if path.suffix == ".json":
        json.loads(path.read_bytes(), object_hook=records.append)
    elif path.suffix == ".csv":
        with path.open(encoding="utf-8", errors="replace", newline="") as lines:
            records += csv.DictReader(lines)
    return (cell for record in records for cell in record.values() if isinstance(cell, str))


def mapped(name: str, golds: list[Graph]) -> list[Graph]:
    return [get_graph(doc) for doc in load(name).pipe(gold.text for gold in golds)]


def is_right(gold: Graph, found: Graph) -> bool:
    """Return whether both have the same propositions, by overlap, and the same signed links."""
    tallies = (tally(gold, found, overlap=True) for tally in (tally_propositions, tally_relations))
    return all(not tally or tally.prf()["f"] == 1 for tally in tallies)


def comments(name: str) -> dict:
    golds = labelled_comments()
    pairs = list(zip(golds, mapped(name, golds), strict=True))
    found = {"wholly_right": fmean(is_right(*pair) for pair in pairs)}
    for key, tally in {"propositions_f": tally_propositions, "links_f": tally_relations}.items():
        found[key] = sum((tally(*pair, overlap=True) for pair in pairs), Tally()).prf()["f"]
    return found


def essays(name: str, split: str = "test") -> dict:
    """Score the verdicts on aaec's essays. A thesis is right if it overlaps one that is marked."""
    golds = corpora.load("aaec").splits[split]
    surest, named, answers = [], [], {True: [], False: [], None: []}
    for gold, found in zip(golds, mapped(name, golds), strict=True):
        is_marked = overlaps(p.fragments[0] for p in gold.propositions if p.label == "major_claim")
        theses = [p for p in found.propositions if p.label == "major_claim"]
        surest.append(bool(theses) and is_marked(max(theses, key=lambda p: p.score).fragments[0]))
        verdicts = overview(found)
        named += [surest[-1]] if verdicts.thesis else []
        answers[verdicts.answers_objection].append(overview(gold).answers_objection)
    return {
        "surest_thesis_right": fmean(surest),
        "theses_named": len(named),
        "named_right": sum(named),
        "said_to_answer": len(answers[True]),
        "do_answer": sum(answers[True]),
        "unsure": len(answers[None]),
        "said_not_to": len(answers[False]),
        "do_not": answers[False].count(False),
    }


def speed(name: str) -> dict:
    """Take turns with nine bare layers of roberta-base, on the same comments, by CPU time."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained("FacebookAI/roberta-base")
    model = AutoModel.from_pretrained(
        "FacebookAI/roberta-base", num_hidden_layers=9, use_kernels=False
    )

    @torch.inference_mode()
    def bare(texts: list[str]) -> None:
        texts = sorted(texts, key=len)
        for start in range(0, len(texts), 8):
            model(**tokenizer(texts[start : start + 8], padding=True, return_tensors="pt"))

    rivals = {"bare": bare, "ours": lambda texts: list(load(name).pipe(texts))}
    texts = [gold.text for gold in labelled_comments()[:96]]
    seconds = dict.fromkeys(rivals, 0.0)
    for run in rivals.values():
        run(texts[:2])
    for part in (texts[:48], texts[48:]):
        for rival, run in rivals.items():
            start = time.process_time()
            run(part)
            seconds[rival] += time.process_time() - start
    words = sum(len(text.split()) for text in texts)
    return {
        "times_bare": seconds["bare"] / seconds["ours"],
        "words_per_cpu_second": words / seconds["ours"],
        "threads": torch.get_num_threads(),
    }


def start_up(name: str) -> dict:
    """Time a new process to its first map, in turns with a bare import, and note its memory."""
    programs = {
        "bare": "import spacy, torch, transformers",
        "ours": f"import spacy_argmine; spacy_argmine.load({name!r})('Shut it, as it is unsafe.')",
    }
    seconds: dict[str, list[float]] = {key: [] for key in programs}
    for key in [*programs] * 3:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, "-c", programs[key]], check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds[key].append(sum(after[:2]) - sum(before[:2]))
    ours = median(seconds["ours"])
    ratio = ours / median(seconds["bare"])
    return {"times_bare": ratio, "cpu_seconds": ours, "peak_gb": after.ru_maxrss / 1e6}


# `start_up` goes first, since a child's peak memory starts from its parent's.
CASES = {case.__name__: case for case in (start_up, comments, essays, speed)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pipeline")
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}")
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"no case is called {', '.join(sorted(unknown))}")
    for case in (case for case in CASES if case in (options.cases or CASES)):
        found = {key: round(value, 3) for key, value in CASES[case](options.pipeline).items()}
        print(case, found, flush=True)
        results = srsly.read_json(RESULTS) if RESULTS.exists() else {}
        results.setdefault(options.pipeline, {})[case] = found
        srsly.write_json(RESULTS, results)


if __name__ == "__main__":
    main()
