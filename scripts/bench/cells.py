"""Time a cell of the sampling study that takes 20 steps, scores dev twice, and is tested.

    python scripts/bench/cells.py ENCODER CORPUS

With a tiny encoder, it shows the overhead that a GPU would wait for. The first cell also pays
for the imports and for reading the corpus, so the second is the figure.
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
        "seeds": [0, 1],
        "samplers": {"ub": {"@samplers": "argmine.RandomSampler.v1"}},
        "models": {"timed": {"model": model, "training": training}},
    }
    last = time.process_time()

    def notify(line: str) -> None:
        nonlocal last
        print(f"{time.process_time() - last:5.1f} CPU seconds  {line}")
        last = time.process_time()

    with TemporaryDirectory() as folder:
        (path := Path(folder, "grid.json")).write_text(json.dumps(grid))
        experiment = read_experiment(str(path), Path(folder))
        run_cells(experiment.select(["kind=training"]), experiment.store, notify)


if __name__ == "__main__":
    main(*sys.argv[1:])
