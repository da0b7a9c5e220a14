"""The claim-sentence config through `argmine train`, on sentences and on discourse units."""

import json

import pytest
import spacy
from typer.testing import CliRunner

from spacy_argmine import formats
from spacy_argmine.cli import app
from spacy_argmine.corpora._starter import read_starter
from spacy_argmine.pipeline.claim_classifier import ClaimClassifier

TEXT = "We must close the road because it is unsafe. Nobody uses it."


@pytest.mark.parametrize(
    ("factory", "units"), [("argmine_sentencizer", 2), ("argmine_discourse_segmenter", 3)]
)
def test_it_trains_on_its_units(tiny_encoder, tmp_path, monkeypatch, factory, units):
    monkeypatch.chdir(tmp_path)
    formats.write([g for g in read_starter() if g.claims][::6][:10], "notes.jsonl")
    taught, update = [], ClaimClassifier.update

    def spy(self, examples, **settings):
        taught.extend(len(list(example.predicted.sents)) for example in examples)
        return update(self, examples, **settings)

    monkeypatch.setattr(ClaimClassifier, "update", spy)
    calibrated = []
    monkeypatch.setattr(ClaimClassifier, "calibrate", lambda _, given: calibrated.extend(given))
    command = (
        "train notes.jsonl -o mine --config claim-sentence --gpu-id -1 --set vars.epochs=0 "
        "--set training.max_steps=2 --set training.eval_frequency=2 "
        f"--set components.sentencizer.factory={factory} "
        "--set components.claim_classifier.model.width=8 "
        "--set components.claim_classifier.model.encoder.cut=1"
    )
    result = CliRunner().invoke(
        app, [*command.split(), "--backbone", tiny_encoder], catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    assert (max(taught) > 1) == (factory == "argmine_discourse_segmenter")

    nlp = spacy.load("mine")
    assert [0 <= unit._.claim_score <= 1 for unit in nlp(TEXT).sents] == [True] * units
    dev = calibrated[0].predicted
    assert [unit.text for unit in dev.sents] == [unit.text for unit in nlp(dev.text).sents]
    model = nlp.config.interpolate()["components"]["claim_classifier"]["model"]
    assert model["encoder"]["cache"] == "training/cache"
    assert not (tmp_path / "training").exists()
    (report,) = json.loads((tmp_path / "mine/scores.json").read_text()).values()
    assert report["baselines"]["claims"].keys() == {"majority", "position"}
