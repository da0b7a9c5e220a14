"""Small grids on slices of the starter corpus, under the names of the papers' corpora."""

import json
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_argmine import formats
from spacy_argmine.cli import app
from spacy_argmine.corpora import read_starter

NAMES = "mtc", "aaec", "acsp", "abstrct", "us2016", "qt30", "cmv", "usdeb"
TRAINING = {
    "batch_size": 16,
    "epochs": 3,
    "max_steps": 8,
    "optimizer": {"@optimizers": "Adam.v1", "learn_rate": 0.01},
}


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    graphs = [replace(graph, group=None) for graph in read_starter() if graph.pairs]
    folder = tmp_path_factory.mktemp("corpora")
    for i, name in enumerate(NAMES):
        formats.write(graphs[i :: len(NAMES)], folder / f"{name}.jsonl")
    return {name: str(folder / f"{name}.jsonl") for name in NAMES}


@pytest.fixture(scope="session")
def grids(sources, tiny_encoder):
    encoder = {"@misc": "argmine.Encoder.v1", "name": tiny_encoder}
    pair = {"@architectures": "argmine.PairRelationModel.v2", "encoder": encoder}
    sentence = {"@architectures": "argmine.SentenceClaimModel.v2", "width": 8, "pooled": True}
    sentence["encoder"] = encoder | {"cut": 1.0, "cache": "vectors"}
    return {
        "sampling": {
            "study": "sampling",
            "corpora": [sources["mtc"], sources["aaec"]],
            "samplers": {
                "ub": {"@samplers": "argmine.RandomSampler.v1"},
                "scs": {"@samplers": "argmine.ShortContextSampler.v1"},
            },
            "models": {"tiny": {"model": pair, "training": TRAINING}},
        },
        "claims": {
            "study": "claims",
            "corpora": [sources["mtc"], sources["aaec"], sources["cmv"]],
            "folds": 3,
            "models": {"tiny": {"model": sentence, "training": TRAINING | {"max_steps": 4}}},
        },
    }


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes a grid into an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def save(grid, **changes):
        Path("grid.yml").write_text(json.dumps(grid | changes))
        return "grid.yml"

    return save


@pytest.fixture
def experiment(monkeypatch):
    """Runs the command. Plots are slow, so matplotlib is hidden unless they are asked for."""

    def invoke(*arguments, plots=False):
        found = find_spec if plots else lambda name: None
        monkeypatch.setattr("spacy_argmine.experiments.report.find_spec", found)
        return CliRunner().invoke(app, ["experiment", *map(str, arguments)], catch_exceptions=False)

    return invoke
