from dataclasses import replace

import pytest
import spacy

from accuracy.drawn_down import drawn_down
from accuracy.measure import config_of, measure
from accuracy.tables import tables
from accuracy.trials import TRIALS
from toy import GRAPHS, build, examples_of, overfit


@pytest.mark.parametrize("name", TRIALS)
def test_a_trial_has_a_valid_config_and_is_not_scored_away_on_its_own_corpora(name):
    trial = TRIALS[name]
    nlp = spacy.util.load_model_from_config(config_of(trial, 0), auto_fill=True)
    assert nlp.pipe_names[2:] == list(trial.heads)
    assert not set(trial.train) & set(trial.away)
    assert (trial.split == "dev") == name.startswith(("ablation/", "dev/"))


def test_a_trial_gives_scores_and_baselines(tiny_encoder, tmp_path):
    settings = {"vars.backbone": tiny_encoder, "vars.epochs": 1, "vars.min_steps": 5}
    trial = replace(TRIALS["test/abstrct"], train=("starter",), settings=settings, away=())
    record = measure(trial, 0, tmp_path)
    assert 0 < record["starter/pairs"] < 100
    assert record["starter/pairs/position"] > record["starter/pairs/majority"] > 0


def test_a_link_out_of_reach_is_missed_when_negatives_are_drawn_down(tiny_encoder):
    nlp = overfit(build(tiny_encoder, heads=["relation_classifier"]))
    pipe, examples = nlp.get_pipe("relation_classifier"), examples_of(nlp)
    assert drawn_down(pipe, examples, examples) == 1.0

    first, second = GRAPHS[2].links
    far = replace(GRAPHS[2], links=(first, second, replace(second, id="far", target="p0")))
    pipe.max_distance = 1
    # Of five links one is missed, and there are 65/35 times as many negatives.
    negatives = 5 * 65 / 35
    expected = (1 + 4 / 5 + 2 * negatives / (2 * negatives + 1)) / 3
    found = drawn_down(pipe, examples, examples_of(nlp, [*GRAPHS[:2], far]))
    assert found == pytest.approx(expected)


def test_a_mean_needs_all_its_cells():
    runs = {"0": {"mtc/pairs": 60.0}, "1": {"mtc/pairs": 63.0}}
    text = tables({"test/mtc": runs})
    assert f"| macro-F1 | 61.5 |{' not run |' * 6}\n" in text
    assert "| by seed | 60.0, 63.0 |" in text
