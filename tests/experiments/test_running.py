import gzip
import json
import operator
import os
import shutil
import subprocess
import sys
from concurrent.futures import Future
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import MagicMock

import pytest
from sklearn.metrics import f1_score

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.experiments import _workers
from spacy_argmine.experiments._records import Cell, tallies_of
from spacy_argmine.experiments._training import Workload
from spacy_argmine.scoring import Tally

CELLS = Path("training/experiments/grid/cells")
COMMAND = [sys.executable, "-m", "spacy_argmine", "experiment", "run"]
DIES = """
import os, signal
from spacy_argmine.experiments._records import Store

real = Store.path

def path(self, cell, ending=".json"):
    # The third cell has saved its predictions, and is about to save its record.
    if len(list(self.folder.glob("cells/*.gz"))) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(self, cell, ending)

Store.path = path
"""


def records(folder=CELLS):
    return {path.name: json.loads(path.read_text()) for path in sorted(folder.glob("*.json"))}


def findings(folder=CELLS):
    return {name: (record["details"], record["scores"]) for name, record in records(folder).items()}


def states(experiment, grid):
    return [
        row["state"]
        for row in json.loads(experiment("plan", grid, "--no-estimate", "--json").stdout)
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="SIGKILL")
def test_a_killed_run_goes_on_and_ends_like_a_whole_one(save, experiment, grids):
    grid = save(grids["sampling"], scored_per_class=9)
    Path("dies.py").write_text(DIES)
    assert subprocess.run([*COMMAND, grid, "--code", "dies.py"]).returncode == -9
    before = {path: path.stat().st_mtime_ns for path in CELLS.glob("*.json")}
    assert len(before) == 2

    assert "8 cells, of which 6 to run" in experiment("run", grid).stderr
    assert {path: path.stat().st_mtime_ns for path in before} == before
    assert "of which 0 to run" in experiment("run", grid).stderr

    # One by one and backwards, as a cluster might.
    for index in reversed(range(8)):
        experiment("run", grid, "--dir", "other", "--index", index)
    assert findings(Path("other/cells")) == findings()


def test_the_seed_alone_decides_the_figures(save, experiment, grids):
    grid = save(grids["claims"], scenarios=["S1"], seeds=[0, 1])
    for folder in ("first", "cached"):
        experiment("run", grid, "--dir", folder, "--only", "corpus=mtc", "--only", "fold=0")
    first = findings(Path("first/cells"))
    assert first == findings(Path("cached/cells"))
    assert len({json.dumps(details) for details, _ in first.values()}) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Ray's port search binds every interface")
def test_ray_gives_the_table_of_a_local_run(save, experiment, grids):
    grid = save(grids["sampling"])
    experiment("run", grid, "--dir", "here")
    Path("guard").mkdir()
    shutil.copy(Path(__file__).parents[1] / "analysis/loopback_only.py", "guard/sitecustomize.py")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:  # Sockets need short paths.
        settings = {
            "RAY_TMPDIR": scratch,
            "PYTHONPATH": str(Path("guard").resolve()),
            "LOOPBACK_LOG": str(Path("sockets").resolve()),
        }
        command = [*COMMAND, grid, "--dir", "there", "--ray", "local", "--workers", "2"]
        subprocess.run(command, env=os.environ | settings, check=True, timeout=400)
    for folder in ("here", "there"):
        experiment("report", grid, "--dir", folder)
    table = Path("here/report/sampling.csv").read_text()
    assert table == Path("there/report/sampling.csv").read_text() and "not run" not in table
    sockets = Path("sockets").read_text()
    assert "allowed" in sockets and "blocked" not in sockets


def test_workers_give_the_findings_of_one_process(save, experiment, grids):
    grid = save(grids["sampling"], scored_per_class=9)
    experiment("run", grid, "--only", "train=mtc")
    experiment("run", grid, "--only", "train=mtc", "--dir", "shared", "--workers", 2)
    assert findings(Path("shared/cells")) == findings() and len(findings()) == 3


def test_a_worker_that_dies_fails_only_its_cell_and_the_others_are_used_again():
    # Jobs that need no import, so that a worker starts at once.
    jobs = [os.getpid, partial(os._exit, 9), *[os.getpid] * 6]
    records = [record for _, record in _workers.in_processes(operator.call, jobs, 2)]
    (failed,) = (record for record in records if isinstance(record, dict))
    assert "terminated abruptly" in failed["error"] and len(records) == 8
    assert len({record for record in records if record is not failed}) <= 3


@pytest.mark.parametrize(("workers", "share"), [(None, 1), (2, 1), (5, 1 / 3)])
def test_on_ray_more_workers_than_cards_share_them(monkeypatch, workers, share):
    ray, done = MagicMock(cluster_resources=lambda: {"GPU": 2.0}), Future()
    done.set_result({})
    ray.remote.return_value.return_value.remote.return_value.future.return_value = done
    monkeypatch.setitem(sys.modules, "ray", ray)
    monkeypatch.setattr(_workers, "check_address", print)
    monkeypatch.setattr(_workers, "connection", lambda *_, **__: nullcontext())
    cell = Cell("sampling", "training", {}, {})
    assert list(_workers.on_ray(print, [cell], workers, "local", on_gpu=True)) == [(cell, {})]
    assert ray.remote.call_args.kwargs["num_gpus"] == share


def test_a_cell_that_ran_on_more_threads_says_so_and_counts_as_done(save, experiment, grids):
    grid = save(grids["sampling"])
    experiment("run", grid, "--index", 0, "--threads", 2)
    first = records()
    assert [record["threads"] for record in first.values()] == [2]
    experiment("run", grid, "--index", 0)
    assert records() == first


def test_a_record_says_how_it_came_about_and_its_predictions_give_its_scores(
    save, experiment, grids
):
    experiment("run", save(grids["sampling"], scored_per_class=5), "--index", 0)
    (record,) = records().values()
    assert record["config"]["model"] == grids["sampling"]["models"]["tiny"]["model"]
    assert (record["config"]["seed"], record["config"]["split_seed"]) == (0, 0)
    assert record["data"].keys() == {"mtc", "aaec"} and record["seconds"] > 0
    assert {"spacy-argmine", "torch", "python"} <= record["versions"].keys()
    (path,) = CELLS.glob("*.gz")
    predictions = json.loads(gzip.decompress(path.read_bytes()))
    assert len(predictions) == 6
    for rows, entry in zip(predictions, record["scores"], strict=True):
        labels = rows["gold"], rows["predicted"]
        expected = f1_score(*labels, sample_weight=rows["weights"], average="macro")
        assert sum(tallies_of(entry).values(), Tally()).macro_f1 == pytest.approx(expected)


def test_a_missing_model_fails_its_cells_and_no_others(save, experiment, grids):
    tiny = grids["claims"]["models"]["tiny"]
    encoder = tiny["model"]["encoder"] | {"name": "no/such-encoder"}
    lost = {**tiny, "model": tiny["model"] | {"encoder": encoder}, "only": [{"fold": [0]}]}
    one = {"corpora": grids["claims"]["corpora"][:1], "scenarios": ["S1"]}
    grid = save(grids["claims"], models={"lost": lost, "tiny": tiny}, **one)
    with pytest.raises(ArgmineError, match="1 of 6 cells failed"):
        experiment("run", grid)
    assert states(experiment, grid) == ["failed", *["done"] * 5]
    assert "no/such-encoder" in next(CELLS.glob("*.failed.txt")).read_text()
    with pytest.raises(ArgmineError, match="cannot load the encoder 'no/such-encoder'"):
        experiment("plan", grid)


def test_a_missing_corpus_is_an_error(save, experiment, grids, sources):
    grid = save(grids["claims"], corpora=["gone.jsonl", sources["mtc"]], scenarios=["S1"])
    with pytest.raises(InputError, match=r"gone\.jsonl: there is no such corpus"):
        experiment("plan", grid)
    with pytest.raises(ArgmineError, match="5 of 10 cells failed"):
        experiment("run", grid)
    assert {name for record in records().values() for name in record["data"]} == {"mtc"}


def test_changed_data_runs_again_and_the_old_record_is_kept(save, experiment, grids, sources):
    grid = save(grids["claims"], corpora=["mine.jsonl"], scenarios=["S1"])
    lines = Path(sources["mtc"]).read_text().splitlines(keepends=True)
    Path("mine.jsonl").write_text("".join(lines))
    experiment("run", grid)
    old = records()
    Path("mine.jsonl").write_text("".join(lines[1:]))
    assert set(states(experiment, grid)) == {"to do"}
    experiment("run", grid, "--index", 0)
    with pytest.raises(ArgmineError, match="different versions of mine"):
        experiment("report", grid)
    experiment("run", grid)
    assert records(next(CELLS.parent.glob("superseded/*"))) == old != records()


@pytest.mark.parametrize(
    ("content", "said"), [("{", "damaged"), ("[]", "no record"), ('{"version": 2}', "Upgrade")]
)
def test_a_bad_record_is_named(save, experiment, grids, content, said):
    grid = save(grids["claims"])
    experiment("run", grid, "--only", "kind=statistics", "--only", "corpus=mtc")
    (path,) = CELLS.iterdir()
    path.write_text(content)
    with pytest.raises(InputError, match=f"{path.name}.*{said}"):
        experiment("report", grid)


@pytest.mark.parametrize("study", ["sampling", "claims"])
def test_the_plan_estimates_each_training_cell(save, experiment, grids, study):
    rows = json.loads(experiment("plan", save(grids[study]), "--json").stdout)
    assert [row["index"] for row in rows] == list(range(len(rows)))
    assert [bool(row["seconds"]) for row in rows] == [r["name"].startswith("tiny") for r in rows]
    assert not CELLS.exists()


@pytest.mark.parametrize(
    ("settings", "checks"),
    [({}, 3), ({"eval_frequency": 4}, 8), ({"eval_frequency": 4, "patience": None}, 0)],
)
def test_the_plan_counts_each_scoring_of_dev(
    save, experiment, grids, monkeypatch, settings, checks
):
    load = Workload([], epoch=320, dev=50, test=70)
    monkeypatch.setattr("spacy_argmine.experiments.sampling_study.workload", lambda *_: load)
    monkeypatch.setattr("spacy_argmine.experiments._plan._time", lambda *_: (2.0, 0.5))
    tiny = grids["sampling"]["models"]["tiny"]
    training = {"optimizer": tiny["training"]["optimizer"], "epochs": 3, **settings}
    grid = save(grids["sampling"], models={"tiny": {**tiny, "training": training}})
    rows = json.loads(experiment("plan", grid, "--only", "kind=training", "--json").stdout)
    assert {row["seconds"] for row in rows} == {3 * 320 * 2.0 + (checks * 50 + 70) * 0.5}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--index", 8], "Give 0 to 7"),
        (["--index", 0, "--only", "seed=0"], "Leave out --only"),
        (["--threads", 2, "--ray", "local"], "Set `threads` in the grid"),
        (["--ray", "nowhere"], "no address"),
    ],
)
def test_bad_options(save, experiment, grids, arguments, said):
    with pytest.raises(ArgmineError, match=said):
        experiment("run", save(grids["sampling"]), *arguments)
