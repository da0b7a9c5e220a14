"""Measure a ready pipeline in the ways that `argmine evaluate` does not.

    python scripts/bench_ready.py fast                  # every case
    python scripts/bench_ready.py accurate checks unseen

Results are merged into results/ready.json.
"""

import argparse
import random
import resource
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from statistics import fmean, median

import srsly

import spacy_argmine
from spacy_argmine import corpora
from spacy_argmine.graph import Graph, get_graph, normalize_text
from spacy_argmine.scoring import Tally, tally_propositions, tally_relations

DATA = Path(__file__).parents[1] / "tests/ready/data"
RESULTS = Path("results/ready.json")
load = cache(spacy_argmine.load)


def mapped(name: str, golds: list[Graph]) -> list[Graph]:
    return [get_graph(doc) for doc in load(name).pipe(gold.text for gold in golds)]


def is_sound(gold: Graph, found: Graph) -> bool:
    """Return whether both have the same propositions, by overlap, and the same signed links."""
    tallies = (tally(gold, found, overlap=True) for tally in (tally_propositions, tally_relations))
    return all(not tally or tally.prf()["f"] == 1 for tally in tallies)


def sound_share(name: str, path: Path) -> float:
    golds = list(corpora.read_marked(path))
    return fmean(map(is_sound, golds, mapped(name, golds)))


def thesis_share(name: str, golds: list[Graph]) -> float:
    """Return the share of essays whose surest thesis overlaps a gold one."""
    hits = 0
    for gold, found in zip(golds, mapped(name, golds), strict=True):
        if theses := [p for p in found.propositions if p.label == "major_claim"]:
            start, end = found.extents[max(theses, key=lambda p: p.score).id]
            right = (gold.extents[p.id] for p in gold.propositions if p.label == "major_claim")
            hits += any(a < end and start < b for a, b in right)
    return hits / len(golds)


def checks(name: str) -> dict:
    return {path.stem: sound_share(name, path) for path in sorted(DATA.glob("checks/*.yml"))}


def unseen(name: str) -> dict:
    essays = list(corpora.read_marked(DATA / "unseen/essays.yml"))
    comments = sound_share(name, DATA / "unseen/comments.yml")
    return {"sound_comments": comments, "theses": thesis_share(name, essays)}


def thesis(name: str) -> dict:
    return {"aaec/test": thesis_share(name, corpora.load("aaec").splits["test"])}


def speed(name: str) -> dict:
    """Take turns with nine bare layers of roberta-base, on the same comments, by CPU time."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained("FacebookAI/roberta-base")
    model = AutoModel.from_pretrained("FacebookAI/roberta-base", num_hidden_layers=9)

    @torch.inference_mode()
    def bare(texts: list[str]) -> None:
        texts = sorted(texts, key=len)
        for start in range(0, len(texts), 8):
            model(**tokenizer(texts[start : start + 8], padding=True, return_tensors="pt"))

    rivals = {"bare": bare, "ours": lambda texts: list(load(name).pipe(texts))}
    texts = [g.text for g in corpora.load("everyday").splits["test"] if 60 < len(g.text) < 600]
    texts = random.Random(0).sample(texts, 96)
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


def agreement(_: str) -> dict:
    """Compare the second labels with the first."""
    splits = [corpora.load(name).splits for name in ("everyday", "polis")]
    first = [graph for each in splits for name in corpora.MAIN_SPLITS for graph in each[name]]
    by_id, by_text = {g.id: g for g in first}, {normalize_text(g.text): g for g in first}
    own = corpora.read_marked(DATA / "second-labels/everyday.yml")
    pairs = [(by_text[normalize_text(graph.text)], graph) for graph in own]
    for row in srsly.read_jsonl(DATA / "second-labels/polis.jsonl"):
        gold = by_id[row["id"]]
        pairs.append((gold, corpora.marked_graph(gold.text, row["spans"])))
    found = {"texts": len(pairs), "same_map": fmean(is_sound(*pair) for pair in pairs)}
    for key, tally in {"propositions_f": tally_propositions, "links_f": tally_relations}.items():
        found[key] = sum((tally(*pair, overlap=True) for pair in pairs), Tally()).prf()["f"]
    return found


# `start_up` goes first, since a child's peak memory starts from its parent's.
CASES = {case.__name__: case for case in (start_up, checks, unseen, thesis, speed, agreement)}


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
        results.setdefault("labels" if case == "agreement" else options.pipeline, {})[case] = found
        srsly.write_json(RESULTS, results)


if __name__ == "__main__":
    main()
