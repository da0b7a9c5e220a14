import json
import os
from functools import partial
from pathlib import Path

import numpy
import pytest
from typer.testing import CliRunner

from sampling.maps import make_map, make_maps
from spacy_argmine import formats
from spacy_argmine.cli import app
from spacy_argmine.errors import ArgmineError

ASSETS = os.environ.get("ARGMINE_ASSETS")


def run(*arguments):
    result = CliRunner().invoke(app, ["sample", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def run_json(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def prepare(folder, splits):
    credit = dict.fromkeys(("title", "licence", "citation"), "") | {"lang": "en"}
    sizes = {name: len(graphs) for name, graphs in splits.items()}
    folder.mkdir(parents=True)
    (folder / "corpus.json").write_text(
        json.dumps({"name": folder.name, **credit, "splits": sizes})
    )
    for name, graphs in splits.items():
        formats.write(graphs, folder / f"{name}.spacy")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpus")
    maps = make_maps(6)
    prepare(
        root / "six", {"train": maps[:3], "dev": maps[3:4], "test": maps[4:], "test-x": maps[5:]}
    )
    odd = make_map(["[bold]Trams[/bold] \x1b[31mwin.", "They are\nquiet."], [(1, "support", 0)])
    prepare(root / "odd", {"train": [odd]})
    prepare(root / "claims", {"train": [graph.without("relations") for graph in maps]})
    prepare(root / "stsb", {"train": maps})
    (root / "stsb/train.spacy").rename(root / "stsb/train.jsonl")
    return root


def test_the_splits_count_as_one_corpus_with_each_document_once(corpus):
    result = run_json(corpus / "six", "--sampler", "scs", "--examples", 3)
    examples = result.pop("examples")
    assert result == {
        "corpus": "six",
        "sampler": "scs",
        "seed": 0,
        "documents": 6,
        "propositions": 24,
        "related": 12,
        "pool": 60,
        "ratio": 60 / 72,
        "epoch": 22,
    }
    assert len(examples) == 3
    assert all(f"of {example['source_document']} " in example["target"] for example in examples)


def test_several_corpora_and_samplers_give_a_list(corpus, tmp_path):
    output = tmp_path / "new/pools.json"
    result = run(f"{corpus / 'six'},{corpus / 'odd'}", "--sampler", "ub, scs", "-o", output)
    assert [(r["corpus"], r["sampler"], r["pool"]) for r in json.loads(output.read_text())] == [
        ("six", "ub", 264),
        ("six", "scs", 60),
        ("odd", "ub", 0),
        ("odd", "scs", 1),
    ]
    assert "six: 6 documents, 24 propositions, 12 related pairs" in result.stdout
    assert ["ub", "264", "0.957", "22"] in [line.split() for line in result.stdout.splitlines()]


def test_a_folder_of_corpora_names_those_that_it_skips(corpus):
    result = run(corpus, "--sampler", "scs", "--json")
    assert [r["corpus"] for r in json.loads(result.stdout)] == ["odd", "six"]
    assert f"Skipped {corpus / 'claims'}" in result.stderr
    assert f"Skipped {corpus / 'stsb'}" in result.stderr


def test_texts_stay_text_in_the_terminal(corpus):
    printed = run(corpus / "odd", "--sampler", "scs").stdout
    assert "[bold]Trams[/bold]" in printed
    assert "target: They are quiet." in printed
    assert "\x1b" not in printed


def test_a_setting_reaches_the_samplers_that_take_it(corpus):
    results = run_json(corpus / "six", "--sampler", "ub,scs", "--set", "ordered=false")
    assert [result["pool"] for result in results] == [264, 24]


def test_sss_reports_its_thresholds_and_both_counts(corpus, monkeypatch):
    def embed(encoder, texts):  # One direction for each map.
        return numpy.eye(6)[[int(text.split()[3][-1]) for text in texts]]

    monkeypatch.setattr("spacy_argmine.sampling.similarity.embed", embed)
    paper = "--sampler", "sss", "--set=tail=null", "--set=ordered=false", "--set=similar_share=0.5"
    result = run_json(corpus / "six", *paper)
    assert (result["alpha"], result["beta"], result["pool"]) == (0.8, 0.4, 264)
    assert result["parts"] == {
        "similar": {"pool": 24, "epoch": 11},
        "dissimilar": {"pool": 240, "epoch": 11},
    }
    for example in result["examples"]:
        same_map = example["source_document"] == example["target_document"]
        assert same_map == (example["part"] == "similar")
    assert "sss: alpha 0.8, beta 0.4" in run(corpus / "six", *paper).stdout


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("claims", ["--sampler", "ub"], "no gold relations"),
        ("stsb", ["--sampler", "ub"], "sentence pairs"),
        ("absent", ["--sampler", "ub"], "no such corpus"),
        ("six", ["--sampler", "ub,lsc"], "no sampler 'lsc'"),
        ("six", ["--set", "alpha"], "NAME=VALUE"),
        ("six", ["--set", "alfa=1"], "'alfa' is no setting.*alpha"),
        ("six", ["--set", "alpha=high"], r"sampler 'sss' \(alpha: "),
        ("six", ["--sampler", "argmine.MixedSampler.v1"], "missing.*parts"),
    ],
)
def test_mistakes_are_explained(corpus, name, options, message):
    with pytest.raises(ArgmineError, match=message):
        run(corpus / name, *options)


@pytest.mark.skipif(not ASSETS or not Path(ASSETS).is_dir(), reason="needs ARGMINE_ASSETS")
def test_the_lcs_pool_of_mtc_is_near_the_papers(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGMINE_ASSETS", str(Path(ASSETS).resolve()))
    monkeypatch.chdir(tmp_path)
    assert run_json("mtc", "--sampler", "lcs")["pool"] == pytest.approx(2976, rel=0.1)


def test_the_examples_of_a_private_input_are_private(tmp_path, request):
    request.addfinalizer(partial(os.umask, os.umask(0o022)))
    formats.write(make_maps(6), source := tmp_path / "mine.jsonl")
    source.chmod(0o600)
    run(source, "--sampler", "scs", "-o", tmp_path / "pool.json")
    assert (tmp_path / "pool.json").stat().st_mode & 0o077 == 0
