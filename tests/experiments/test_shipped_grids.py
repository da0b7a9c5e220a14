"""The shipped grids, with only their corpora, encoders and lengths made small."""

import csv
import json
import subprocess
from collections import Counter
from pathlib import Path

import pytest
import srsly

from spacy_argmine.experiments import read_experiment
from spacy_argmine.training import shipped_configs
from tiny_models import save_gpt2, save_roberta_classifier

ROOT = Path(__file__).parents[2]


def shrunk(name, sources, encoders):
    study, size = name.split("-")
    grid = srsly.read_yaml(shipped_configs("*.yml")[study])
    grid.update(grid.pop("sizes")[size])
    del grid["size"]
    grid["corpora"] = [sources[corpus] for corpus in grid["corpora"]]
    for row, encoder in zip(grid["models"].values(), encoders, strict=True):
        row["model"] = row["model"] | {"encoder": row["model"]["encoder"] | {"name": encoder}}
        row["training"] = row["training"] | {"max_steps": 2, "batch_size": 4}
    return grid


def finished(study):
    with Path(f"training/experiments/grid/report/{study}.csv").open() as file:
        return [row for row in csv.DictReader(file) if row["macro_f1"] != "not run"]


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        # Models, samplers, corpora and seeds.
        (
            "sampling-paper",
            {"training": 2 * 4 * 6, "baselines": 6, "statistics": 6, "thresholds": 1},
        ),
        # 17 rows in S1 to S5, and 11 matched; on two kinds of unit, and once more with BERT.
        (
            "claims-paper",
            {"training": (28 * 2 + 17) * 10, "baselines": 17 * 2, "statistics": 4 * 2},
        ),
        ("sampling-laptop", {"training": 4 * 6, "baselines": 6, "statistics": 6}),
        ("sampling-mtc", {"training": 4, "baselines": 1, "statistics": 1}),
        ("claims-laptop", {"training": (28 + 3 + 1) * 10, "baselines": 17 + 3, "statistics": 7}),
        ("accuracy", {"training": 8 * 3 + 1 + 7 + 8 + 2 + 4}),
        ("accuracy-laptop", {"training": 8 * 3 + 1 + 7 + 8 + 2 + 4}),
    ],
)
def test_the_number_of_cells(name, counts):
    cells = read_experiment(name).cells
    assert Counter(cell.kind for cell in cells) == counts
    assert len({cell.key for cell in cells}) == len({cell.name for cell in cells}) == len(cells)


def test_make_knows_each_size_of_each_grid():
    targets = subprocess.run(["make", "-pq"], cwd=ROOT, capture_output=True, text=True).stdout
    for study, path in shipped_configs("*.yml").items():
        for size in srsly.read_yaml(path)["sizes"]:
            assert f"\n{study}-{size}: setup".replace("-full", "") in targets


def test_the_claim_grid_for_a_laptop_runs(save, experiment, sources, tiny_encoder):
    path = save(shrunk("claims-laptop", sources, [tiny_encoder] * 2), titled=[])
    experiment(
        "run",
        path,
        "--only=corpus=mtc",
        "--only=scenario=S1,S4",
        "--only=units=sentences",
        "--only=fold=0",
    )
    experiment("report", path)
    found = [(row["model"], row["scenario"]) for row in finished("claims")]
    assert found == [("frozen", "S1"), ("frozen", "S4"), ("fine-tuned", "S1")]


def test_the_sampling_grid_runs(save, experiment, sources, tiny_encoder, tmp_path):
    grid = shrunk("sampling-paper", sources, [tiny_encoder, save_gpt2(tmp_path / "gpt2")])
    grid["samplers"]["sss"].update(encoder=tiny_encoder, alpha=0.99, beta=0.98)
    pairs = [("The road is old.", "The road is old!", 5), ("Close it.", "We need more sleep.", 0)]
    rows = (dict(zip(("sentence1", "sentence2", "score"), pair, strict=True)) for pair in pairs)
    Path("stsb.jsonl").write_text("\n".join(map(json.dumps, rows)))
    path = save(
        grid, thresholds={"encoders": [tiny_encoder], "stsb": "stsb.jsonl"}, scored_per_class=3
    )

    experiment("run", path, "--only", "model=roberta", "--only", "train=mtc", "--only", "seed=0")
    cell = ["model=dialogpt", "train=qt30", "seed=0", "sampler=scs"]
    experiment("run", path, *(f"--only={part}" for part in cell))
    experiment("run", path, "--only", "kind=baselines,statistics,thresholds")
    experiment("report", path, plots=True)

    rows = finished("sampling")
    trained = {(row["model"], row["sampler"]) for row in rows if row["model"]}
    assert trained == {*(("roberta", name) for name in grid["samplers"]), ("dialogpt", "scs")}
    assert len(rows) == 5 * 6 * 3 + 6 * 6 * 3  # Tests and protocols; then the baselines.
    assert Path("training/experiments/grid/report/sampling-thresholds.png").stat().st_size


def test_the_claim_grid_runs(save, experiment, sources, tiny_encoder, tmp_path):
    encoders = [tiny_encoder, save_roberta_classifier(tmp_path / "roberta")]
    path = save(shrunk("claims-paper", sources, encoders), titled=[])

    for cells in (
        ["model=roberta-argument", "units=sentences", "corpus=cmv,all", "fold=0"],
        ["scenario=S1", "corpus=mtc", "fold=9"],
        ["kind=baselines,statistics", "corpus=mtc"],
    ):
        experiment("run", path, *(f"--only={part}" for part in cells))
    experiment("report", path, plots=True)

    rows = finished("claims")
    matched = {"S5 size", "S5 proportion", "S5 both"}
    assert {row["scenario"] for row in rows} == {"S1", "S2", "S3", "S4", "S5", *matched}
    assert len({(row["model"], row["units"]) for row in rows}) == 3
