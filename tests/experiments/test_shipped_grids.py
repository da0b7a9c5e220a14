"""The shipped grids, with only their corpora, encoders and lengths made small."""

import csv
import hashlib
import json
from collections import Counter
from pathlib import Path

import pytest
import srsly

from spacy_argmine.experiments import read_experiment
from spacy_argmine.training import shipped_configs
from tiny_models import save_gpt2, save_roberta_classifier

ROOT = Path(__file__).parents[2]


def shrunk(name, sources, encoders):
    grid = srsly.read_yaml(shipped_configs("*.yml")[name])
    grid["corpora"] = [sources[corpus] for corpus in grid["corpora"]]
    for row, encoder in zip(grid["models"].values(), encoders, strict=True):
        row["model"] = dict(row["model"])
        row["model"].get("encoder", row["model"])["name"] = encoder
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
            {"training": 2 * 6 * 6 * 2, "baselines": 6, "statistics": 6, "thresholds": 1},
        ),
        # 17 rows in S1 to S5, and 11 matched; on two kinds of unit, and once more with BERT.
        (
            "claims-paper",
            {"training": (28 * 2 + 17) * 10, "baselines": 17 * 2, "statistics": 4 * 2},
        ),
        ("sampling-minilm", {"training": 4 * 6, "baselines": 6, "statistics": 6}),
        ("sampling-minilm-v2", {"training": 4 * 6, "baselines": 6, "statistics": 6}),
        ("sampling-roberta", {"training": 4 * 2, "baselines": 1, "statistics": 1}),
        ("sampling-checks", {"training": 3, "baselines": 1, "statistics": 1}),
        ("claims-roberta", {"training": (17 + 1) * 10, "baselines": 17, "statistics": 4}),
        ("accuracy", {"training": 8 * 3 + 1 + 7 + 8 + 2 + 4 + 13}),
        ("accuracy-tuned", {"training": 4}),
        ("accuracy-large", {"training": 3 * 3 + 3 + 2}),
    ],
)
def test_the_number_of_cells(name, counts):
    cells = read_experiment(name).cells
    assert Counter(cell.kind for cell in cells) == counts
    assert len({cell.key for cell in cells}) == len({cell.name for cell in cells}) == len(cells)


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("sampling-laptop", "1baf0e0615e6"),
        ("sampling-paper", "a08eb10dfa6d"),
        ("claims-laptop", "25a03ac297ec"),
        ("claims-paper", "5e1951dd6243"),
        ("sampling-minilm", "626a28b5f4bc"),
        ("sampling-minilm-v2", "c2b38c1bf312"),
        ("sampling-roberta", "5cd8f32a5b23"),
        ("sampling-checks", "e4a5fe36ba9f"),
        ("claims-roberta", "bfea4652b078"),
        ("accuracy", "010e29621fd5"),
        ("accuracy-tuned", "63221038e260"),
        ("accuracy-large", "76c4d705d482"),
    ],
)
def test_released_cells_keep_their_files_and_indices(name, digest):
    keys = " ".join(cell.key for cell in read_experiment(name).cells)
    assert hashlib.sha256(keys.encode()).hexdigest()[:12] == digest


def test_each_published_record_belongs_to_a_cell_of_its_grid():
    for folder in ROOT.glob("results/*/cells"):
        experiment = read_experiment(folder.parent.name, folder.parent, to_run=False)
        done = {cell.key for cell in experiment.cells if experiment.store.read(cell)}
        assert done == {path.stem for path in folder.glob("*.json")}


def test_a_finished_grid_misses_no_comparison_that_its_only_rules_out(experiment, tmp_path):
    records = ROOT / "results/sampling-checks"
    experiment("report", "sampling-checks", "--dir", records, "-o", tmp_path)
    report = (tmp_path / "sampling.md").read_text()
    assert "six-epochs" in report and "not run" not in report


@pytest.mark.parametrize("name", shipped_configs("*.yml"))
def test_make_runs_each_grid(name):
    project = srsly.read_yaml(ROOT / "project.yml")
    (script,) = (
        c["script"] for c in project["commands"] if c["name"] == project["workflows"][name][-1]
    )
    assert all(f" configs/{name}.yml" in line for line in script)
    assert name in (ROOT / "Makefile").read_text().split()


@pytest.mark.parametrize("name", ["sampling-minilm", "sampling-minilm-v2", "sampling-roberta"])
def test_the_sampling_grids_for_a_cpu_run(save, experiment, sources, tiny_encoder, name):
    grid = shrunk(name, sources, [tiny_encoder])
    grid["samplers"]["sss"]["encoder"] = tiny_encoder
    if name == "sampling-minilm-v2":  # The tiny encoder has no thresholds from STSb.
        grid["samplers"]["sss"].update(alpha=0.99, beta=0.98)
    path = save(grid, scored_per_class=9)
    experiment("run", path, "--only=train=mtc", "--only=seed=0", "--only=sampler=sss")
    experiment("run", path, "--only=corpus=mtc")
    experiment("report", path)
    assert len(finished("sampling")) == len(grid["corpora"]) * 3


def test_the_claim_grid_for_a_cpu_runs(save, experiment, sources, tiny_encoder):
    path = save(shrunk("claims-roberta", sources, [tiny_encoder] * 2), titled=[])
    experiment("run", path, "--only=corpus=mtc", "--only=scenario=S1,S4", "--only=fold=0")
    experiment("report", path)
    found = [(row["model"], row["scenario"]) for row in finished("claims")]
    assert found == [("frozen", "S1"), ("frozen", "S4"), ("fine-tuned", "S1")]


def test_the_sampling_grid_runs(save, experiment, sources, tiny_encoder, tmp_path):
    grid = shrunk("sampling-paper", sources, [tiny_encoder, save_gpt2(tmp_path / "gpt2")])
    similar = {"encoder": tiny_encoder, "alpha": 0.99, "beta": 0.98}
    for block in (grid["samplers"]["sss"], grid["samplers"]["sss-half"]):
        block.update(similar)
    pairs = [("The road is old.", "The road is old!", 5), ("Close it.", "We need more sleep.", 0)]
    rows = (dict(zip(("sentence1", "sentence2", "score"), pair, strict=True)) for pair in pairs)
    Path("stsb.jsonl").write_text("\n".join(map(json.dumps, rows)))
    path = save(
        grid, thresholds={"encoders": [tiny_encoder], "stsb": "stsb.jsonl"}, scored_per_class=3
    )

    experiment("run", path, "--only", "model=roberta", "--only", "train=mtc", "--only", "seed=0")
    cell = ["model=dialogpt", "train=qt30", "seed=1", "sampler=scs"]
    experiment("run", path, *(f"--only={part}" for part in cell))
    experiment("run", path, "--only", "kind=baselines,statistics,thresholds")
    experiment("report", path, plots=True)

    rows = finished("sampling")
    trained = {(row["model"], row["sampler"]) for row in rows if row["model"]}
    assert trained == {*(("roberta", name) for name in grid["samplers"]), ("dialogpt", "scs")}
    assert len(rows) == 7 * 6 * 3 + 6 * 6 * 3  # Tests and protocols; then the baselines.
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
