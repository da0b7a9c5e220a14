"""Measure what a pipeline gains from a few essays of aaec, and what it forgets.

    python scripts/bench/corrections.py fast --sizes 5 20 80 --split test

It prints a row of JSON for the start, and one for each size and draw from aaec's train split.
What the start knew is scored on the microtexts: on dev 34 of them, and on test the other 78.
"""

import argparse
import json
import random
from pathlib import Path

from spacy.language import Language

from spacy_argmine import corpora
from spacy_argmine.graph import Graph
from spacy_argmine.ready import locate
from spacy_argmine.scoring.report import evaluate
from spacy_argmine.training import CorrectionTrainer, read_config

_HEADLINES = {"pairs": "macro_f1", "propositions": "f", "claims": "macro_f1"}


def measure(nlp: Language, tests: dict[str, list[Graph]]) -> dict[str, float]:
    scores = {name: evaluate(nlp, graphs)["scores"] for name, graphs in tests.items()}
    return {
        f"{name} {task}": round(100 * each[task][key], 1)
        for name, each in scores.items()
        for task, key in _HEADLINES.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pipeline")
    parser.add_argument("--sizes", nargs="+", type=int, default=[5, 20, 80])
    parser.add_argument("--draws", type=int, default=3)
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--cache", type=Path, default="training/cache")
    args = parser.parse_args()
    essays, micro = corpora.load("aaec").splits, corpora.load("mtc").splits
    known = micro["dev"] + micro["test"] if args.split == "dev" else micro["train"]
    tests = {"aaec": essays[args.split], "mtc": known}
    # What `argmine train --start-from` runs, but with one replay for all the draws.
    config = read_config(locate(args.pipeline) / "config.cfg", {}, refit=True)
    trainer = CorrectionTrainer(config, lambda _: None, args.pipeline, args.cache)
    print(json.dumps({"essays": 0, **measure(trainer.start, tests)}), flush=True)
    for size in args.sizes:
        for draw in range(args.draws):
            drawn = {"train": random.Random(draw).sample(essays["train"], size)}
            nlp = trainer.fit([corpora.Corpus("essays", drawn)])
            print(json.dumps({"essays": size, "draw": draw, **measure(nlp, tests)}), flush=True)


if __name__ == "__main__":
    main()
