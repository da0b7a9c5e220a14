"""Train the recommended config on each corpus, and print its scores as tables.

    python scripts/bench_accuracy.py "test/*" "without/*"
    python scripts/bench_accuracy.py "ablation/*" --seeds 0 1
    python scripts/bench_accuracy.py --pipeline training/argmine aaec acsp

Each finished run is saved at once, and skipped the next time unless its config has changed. With
no pattern, only the tables are printed.
"""

import argparse
import hashlib
import sys
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import spacy
import srsly

from accuracy.measure import config_of, measure, measure_saved
from accuracy.tables import tables
from accuracy.trials import TRIALS
from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import ArgmineError


def matching(patterns: list[str]) -> list[str]:
    names = []
    for pattern in patterns:
        if not (found := [name for name in TRIALS if fnmatchcase(name, pattern)]):
            raise ArgmineError(f"no trial matches {pattern!r}. They are: {', '.join(TRIALS)}.")
        names += found
    return list(dict.fromkeys(names))


def read(path: Path) -> Any:
    return srsly.read_json(path) if path.exists() else {}


def save(path: Path, name: str, run: str, record: dict[str, Any]) -> None:
    records = read(path)
    records.setdefault(name, {})[run] = record
    with atomic_path(path) as draft:
        srsly.write_json(draft, records)
    print(name, run, record, file=sys.stderr, flush=True)


def run_trials(options: argparse.Namespace) -> None:
    names = matching(options.names)
    for seed, name in ((seed, name) for seed in options.seeds for name in names):
        trial = TRIALS[name]
        config = hashlib.sha256(config_of(trial, seed).to_bytes()).hexdigest()[:12]
        if read(options.output).get(name, {}).get(str(seed), {}).get("config") != config:
            if options.home_only and trial.at_home:
                trial = replace(trial, away=())
            record = {"config": config, **measure(trial, seed, options.cache)}
            save(options.output, name, str(seed), record)


def score_pipeline(options: argparse.Namespace) -> None:
    nlp = spacy.load(options.pipeline)
    nlp.get_pipe("transformer").initialize(list, cache=options.cache)
    for name in options.names:
        save(options.output, f"saved/{name}", options.pipeline, measure_saved(nlp, name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="a pattern of trials; with --pipeline, a corpus")
    add("--seeds", nargs="+", type=int, default=[0, 1, 2])
    add("--home-only", action="store_true", help="leave out the cross-dataset scores")
    add("--pipeline", help="score this saved pipeline, and train nothing")
    add("--cache", type=Path, default=Path("training/cache"), help="for the encoders' output")
    add("-o", "--output", type=Path, default=Path("metrics/accuracy.json"))
    options = parser.parse_args()
    if options.pipeline:
        score_pipeline(options)
    else:
        run_trials(options)
        print(tables(read(options.output)))


if __name__ == "__main__":
    try:
        main()
    except ArgmineError as error:
        sys.exit(f"Error: {error}")
