"""Time a cell of the sampling study that takes 20 steps, scores dev twice, and is tested.

    python scripts/bench/cells.py ENCODER CORPUS

With a tiny encoder, it shows the overhead that a GPU would wait for.
"""

import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_argmine.experiments import read_experiment, run_cells


def main(encoder: str, corpus: str) -> None:
    model = {
        "@architectures": "argmine.PairRelationModel.v2",
        "encoder": {"@misc": "argmine.Encoder.v1", "name": encoder},
    }
    training = {"max_steps": 20, "eval_frequency": 10, "optimizer": {"@optimizers": "Adam.v1"}}
    grid = {
        "study": "sampling",
        "corpora": [corpus],
        "samplers": {"ub": {"@samplers": "argmine.RandomSampler.v1"}},
        "models": {"timed": {"model": model, "training": training}},
    }
    with TemporaryDirectory() as folder:
        (path := Path(folder, "grid.json")).write_text(json.dumps(grid))
        experiment, start = read_experiment(str(path), Path(folder)), time.process_time()
        run_cells(experiment.select(["kind=training"]), experiment.store, print)
    print(f"{time.process_time() - start:.1f} CPU seconds, with reading the corpus")


if __name__ == "__main__":
    main(*sys.argv[1:])
