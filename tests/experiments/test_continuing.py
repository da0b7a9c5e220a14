"""A folder that holds only some cells' records is enough to go on."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from spacy_argmine.errors import ArgmineError

PUBLISHED = Path("results/grid")


@pytest.fixture
def publish(experiment):
    def publish(grid, *only):
        experiment("run", grid, "--dir", "first", *(f"--only={each}" for each in only))
        (PUBLISHED / "cells").mkdir(parents=True, exist_ok=True)
        for path in Path("first/cells").glob("*.json"):
            shutil.copy(path, PUBLISHED / "cells")

    return publish


@pytest.fixture
def report(experiment):
    def report(grid, name):
        experiment("report", grid, "--dir", PUBLISHED, "-o", PUBLISHED)
        text = (PUBLISHED / name).read_text(encoding="utf-8")
        return json.loads(text) if name.endswith("json") else [*csv.DictReader(text.splitlines())]

    return report


def test_a_sampling_grid_with_some_seeds(save, experiment, grids, publish, report):
    grid = save(grids["sampling"], seeds=[0, 1], scored_per_class=5)

    def counts():
        rows = (row for row in report(grid, "sampling.csv") if row["protocol"] == "paper")
        return [int(row["n"]) for row in rows if row["train"] == row["test"]]

    publish(grid, "sampler=ub", "seed=1")
    assert counts() == [1, 1, 0, 0]
    before = {path: path.read_bytes() for path in PUBLISHED.glob("cells/*")}
    result = experiment("run", grid, "--dir", PUBLISHED, "--only=sampler=ub", "--only=train=mtc")
    assert "2 cells, of which 1 to run" in result.stderr
    assert counts() == [2, 1, 0, 0]
    assert {path: path.read_bytes() for path in before} == before


def test_a_claim_grid_with_some_folds(save, experiment, grids, sources, publish, report):
    grid = save(grids["claims"], corpora=[sources["mtc"]], scenarios=["S1"])
    publish(grid, "fold=1")
    publish(grid, "kind=baselines")
    (some,) = report(grid, "claims.csv")
    assert "5 cells, of which 3 to run" in experiment("run", grid, "--dir", PUBLISHED).stderr
    (whole,) = report(grid, "claims.csv")
    assert (some["n"], whole["n"]) == ("1", "3") and some["position"] != whole["position"]
    for row in (some, whole):
        gap = float(row["macro_f1"]) - float(row["position"])
        assert float(row["minus_position"]) == pytest.approx(gap, abs=2e-4)


def test_an_accuracy_grid_with_some_seeds(save, experiment, sources, tiny_encoder, publish, report):
    short = {"vars.backbone": tiny_encoder, "vars.epochs": 1, "vars.min_steps": 1}
    trial = {"train": [sources["mtc"]], "heads": ["claim_classifier"], "settings": short}
    grid = save({"study": "accuracy", "seeds": [0, 1], "trials": {"own": {"one": trial}}})
    publish(grid, "seed=1")
    first = report(grid, "accuracy.json")["own/one"]
    assert "2 cells, of which 1 to run" in experiment("run", grid, "--dir", PUBLISHED).stderr
    both = report(grid, "accuracy.json")["own/one"]
    assert list(both) == ["0", "1"] and first == {"1": both["1"]}


def test_a_recorded_cell_without_its_corpus_stops_no_other(
    save, experiment, grids, sources, publish
):
    shutil.copy(sources["cmv"], "mine.jsonl")
    grid = save(grids["claims"], corpora=["mine.jsonl", sources["mtc"]])
    run = "run", grid, "--dir", PUBLISHED, "--only=kind=statistics"
    publish(grid, "kind=statistics", "corpus=mine")
    Path("mine.jsonl").unlink()
    with pytest.raises(ArgmineError, match="1 of 2 cells failed"):
        experiment(*run)
    shutil.copy(sources["cmv"], "mine.jsonl")
    assert "2 cells, of which 0 to run" in experiment(*run).stderr
