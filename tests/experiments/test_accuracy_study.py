import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
import srsly
from transformers import BertConfig, BertModel

from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments import read_experiment
from spacy_argmine.experiments.accuracy_study import _recipe, f1_at_share
from spacy_argmine.training import read_config, shipped_configs
from toy import GRAPHS, build, overfit

RESULTS = Path(__file__).parents[2] / "results"
REPORT = Path("training/experiments/grid/report")


@pytest.fixture
def shrunk(save, sources, tiny_encoder):
    def shrunk(name, encoder=tiny_encoder):
        grid = srsly.read_yaml(shipped_configs("*.yml")[name])
        del grid["sizes"]
        short = {"vars.backbone": encoder, "vars.epochs": 1, "vars.min_steps": 5}
        for trial in (trial for group in grid["trials"].values() for trial in group.values()):
            trial["settings"] = trial.get("settings", {}) | short
            for key in {"train", "away"} & trial.keys():
                trial[key] = [sources[name] for name in trial[key] if name in sources][:2]
            trial["train"] = trial["train"] or ["starter"]
        on_dev = {"split": "dev", "speakers": False, "negative_share": None, "away": []}
        grid["trials"]["dev"] = {"us2016": grid["trials"]["test"]["us2016"] | on_dev}
        return save(grid, test_splits={})

    return shrunk


def test_every_trial_has_a_valid_config():
    base, checked = read_config("argmine", {}), set()
    for trials in read_experiment("accuracy").grid.trials.values():
        for trial in trials.values():
            if (key := repr([trial.heads, trial.settings])) not in checked:
                checked.add(key)
                config = _recipe(base, trial, 0)
                config["nlp"]["lang"] = "xx"  # Whose tokenizer is quick to make.
                nlp = spacy.util.load_model_from_config(config, auto_fill=True)
                assert nlp.pipe_names[2:] == trial.heads


def test_the_laptops_size_gives_every_trial_the_small_encoder():
    cells = read_experiment("accuracy-laptop").cells
    encoders = {cell.config["trial"]["settings"]["vars.backbone"] for cell in cells}
    assert encoders == {"sentence-transformers/all-MiniLM-L6-v2"}


def test_trials_give_scores_and_baselines(shrunk, experiment):
    grid = shrunk("accuracy")
    experiment(
        "run", grid, "--only=trial=us2016,cmv/by-file", "--only=group=test,folds", "--only=seed=0"
    )
    experiment("run", grid, "--only=group=dev", "--only=seed=0")
    experiment("report", grid)
    records = json.loads((REPORT / "accuracy.json").read_text())
    found = records["test/us2016"]["0"]
    assert all(0 < found[key] < 100 for key in ("us2016/pairs", "us2016/drawn-down", "mtc/pairs"))
    assert found["us2016/pairs/position"] > found["us2016/pairs/majority"] > 0
    assert 0 < records["folds/cmv/by-file"]["0"]["cmv/claims"] < 100
    assert 0 < records["dev/us2016"]["0"]["us2016/pairs"] < 100
    text = (REPORT / "accuracy.md").read_text(encoding="utf-8")
    assert f"| us2016 | pairs | {found['us2016/pairs']:.1f} |" in text
    assert "| qt30 | pairs | not run |" in text


def test_the_trials_with_adapters_run(shrunk, experiment, tiny_encoder):
    shutil.copytree(tiny_encoder, "deep")  # As many layers as the real one, for the cut to fit.
    BertModel(BertConfig.from_pretrained("deep", num_hidden_layers=12)).save_pretrained("deep")
    grid = shrunk("accuracy", str(Path("deep").resolve()))
    experiment("run", grid, "--only=trial=qt30,usdeb", "--only=group=adapters")
    experiment("report", grid)
    records = json.loads((REPORT / "accuracy.json").read_text())
    assert 0 < records["adapters/qt30"]["0"]["qt30/pairs"] < 100
    assert 0 < records["adapters/usdeb"]["0"]["usdeb/claims"] < 100


def test_recorded_scores_are_reported_whole(experiment, tmp_path):
    experiment("report", "accuracy", "--dir", RESULTS, "-o", tmp_path)
    text = (tmp_path / "accuracy.md").read_text(encoding="utf-8")
    assert "| us2016 | pairs | 52.6 | 51.8, 53.2, 52.8 | 33.2 | 42.0 | 38.1 | 1.0 |" in text
    assert "not run" not in text
    assert srsly.read_json(tmp_path / "accuracy.json") == srsly.read_json(RESULTS / "accuracy.json")


def test_a_mean_needs_all_its_corpora(experiment, tmp_path):
    srsly.write_json(tmp_path / "accuracy.json", {"across/starters": {"0": {"aaec/pairs": 60}}})
    experiment("report", "accuracy", "--dir", tmp_path)
    text = (tmp_path / "report/accuracy.md").read_text(encoding="utf-8")
    assert f"| starters | pairs | 60.0 |{' not run |' * 6}\n" in text


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"away": ["mtc"]}, "mtc is there twice"),
        ({"at_home": False}, "scored nowhere"),
        ({"folds": 3, "split": "dev"}, "`folds` takes no"),
        ({"heads": ["parser"]}, "no head parser"),
        ({"settings": {"vars.epoch": 1}}, "no setting vars.epoch"),
    ],
)
def test_a_bad_trial_is_refused(save, changes, said):
    trial = {"train": ["mtc"], "heads": ["claim_classifier"], **changes}
    with pytest.raises(ArgmineError, match=said):
        read_experiment(save({"study": "accuracy", "trials": {"own": {"one": trial}}}))


def test_a_link_out_of_reach_is_missed_when_negatives_are_drawn_down(tiny_encoder):
    nlp = overfit(build(tiny_encoder, heads=["relation_classifier"]))
    assert f1_at_share(nlp, GRAPHS, GRAPHS, 0.65) == 1.0

    first, second = GRAPHS[2].links
    far = replace(GRAPHS[2], links=(first, second, replace(second, id="far", target="p0")))
    nlp.get_pipe("relation_classifier").max_distance = 1
    # Of five links one is missed, and there are 65/35 times as many negatives.
    negatives = 5 * 65 / 35
    expected = (1 + 4 / 5 + 2 * negatives / (2 * negatives + 1)) / 3
    assert f1_at_share(nlp, GRAPHS, [*GRAPHS[:2], far], 0.65) == pytest.approx(expected)
