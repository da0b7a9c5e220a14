import json
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

import spacy_argmine
from scoring.stand_in import Encoder, argument, arguments, pipeline
from spacy_argmine import formats
from spacy_argmine.cli import app
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph
from toy import GRAPHS, HEADS, build, examples_of


def prepare(folder, name, **splits):
    folder.mkdir(parents=True)
    splits = {split.replace("_", "-"): graphs for split, graphs in splits.items()}
    for split, graphs in splits.items():
        formats.write(graphs, folder / f"{split}.spacy")
    credits = {"name": name, "title": name, "lang": "en", "licence": "MIT", "citation": ""}
    sizes = {split: len(graphs) for split, graphs in splits.items()}
    (folder / "corpus.json").write_text(json.dumps({**credits, "splits": sizes}))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    test = [*arguments(3), argument("Fares should fall.", "Seats are empty.")]
    train, dev = arguments(2, "Tunnel"), arguments(1, "Pier")
    prepare(root / "corpus/roads", "roads", train=train, dev=dev, test=test, test_small=test[2:])
    prepare(root / "corpus/starter", "starter", train=train, test=test[:2])
    formats.write([*test, Graph("Nobody annotated this.")], root / "own.jsonl")
    formats.write([Graph("Nobody annotated this.")], root / "bare.jsonl")
    for label, names in (("support", ["roads", "starter", "absent"]), ("attack", [])):
        nlp = pipeline(label=label)
        nlp.meta["argmine"] = {"corpora": [{"name": name} for name in names]}
        nlp.to_disk(root / f"all-{label}")
    return root


@pytest.fixture(autouse=True)
def in_project(project, monkeypatch):
    monkeypatch.chdir(project)


def run(*args):
    result = CliRunner().invoke(app, ["evaluate", *args], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def reports(*args):
    return json.loads(run(*args, "--json").stdout)["tests"]


def test_the_pipelines_own_corpora_with_each_document_predicted_once(monkeypatch, tmp_path):
    seen, encode = [], Encoder.__call__
    monkeypatch.setattr(Encoder, "__call__", lambda *args: seen.append(args) or encode(*args))
    result = run("all-support", "-o", str(tmp_path / "scores.json"))
    saved = json.loads((tmp_path / "scores.json").read_text())
    sizes = {test: each["all-support"]["documents"] for test, each in saved["tests"].items()}
    assert sizes == {"roads/test": 4, "roads/test-small": 2, "starter/test": 2}
    assert len(seen) == 4 + 2
    assert list(saved["caveats"]) == ["starter/test"]
    assert "no evidence of quality" in " ".join(result.stdout.split())
    assert "absent is not prepared" in result.stderr


def test_a_split_by_option_or_by_file_has_its_baselines():
    tests = reports("all-support", "corpus/roads", "corpus/starter/test.spacy", "--split", "dev")
    assert list(tests) == ["roads/dev", "starter/test"]
    for each in tests.values():
        assert each["all-support"]["baselines"]["pairs"]["position"]["rules"] == [
            "attack from each proposition to the first one of its document"
        ]


def test_two_splits_of_one_corpus_keep_their_names():
    tests = reports("all-support", "corpus/roads/dev.spacy", "corpus/roads/test.spacy")
    assert list(tests) == ["roads/dev", "roads/test"]


def test_two_corpora_of_one_name_stay_apart(tmp_path):
    prepare(tmp_path / "roads", "roads", test=arguments(1))
    tests = reports("all-support", "corpus/roads/test.spacy", str(tmp_path / "roads"))
    assert [each["all-support"]["documents"] for each in tests.values()] == [4, 1]


def test_pipelines_side_by_side_on_a_users_file():
    result = run("all-attack,all-support", "own.jsonl", "--json")
    both = json.loads(result.stdout)["tests"]["own.jsonl"]
    first, second = (report["scores"]["pairs"] for report in both.values())
    assert first["gold"] == second["gold"] == 20
    difference = both["all-support"]["difference"]
    assert difference["from"] == "all-attack"
    assert difference["macro_f1"] == pytest.approx(second["macro_f1"] - first["macro_f1"])
    assert "document without annotation" in result.stderr


def test_python_takes_loaded_pipelines_and_catalogue_names():
    result = spacy_argmine.evaluate([pipeline(), Path("all-support")], "starter", split="dev")
    assert list(result["tests"]["starter/dev"]) == ["pipeline", "all-support"]
    assert result["tests"]["starter/dev"]["all-support"]["difference"]["macro_f1"] == 0
    assert "model-labelled" in result["caveats"]["starter/dev"]


def test_one_text_with_two_annotations_is_scored_against_each(tmp_path):
    gold = arguments(1)[0]
    formats.write([gold, replace(gold, links=()), gold], tmp_path / "twice.jsonl")
    [each] = reports("all-support", str(tmp_path / "twice.jsonl")).values()
    assert each["all-support"]["scores"]["relations"]["gold"] == 4


def test_the_recall_bias_is_applied_and_recorded(tiny_encoder, tmp_path):
    nlp = build(tiny_encoder)
    nlp.initialize(lambda: examples_of(nlp))
    nlp.to_disk(tmp_path / "real")
    formats.write(GRAPHS, tmp_path / "gold.jsonl")
    paths = [str(tmp_path / name) for name in ("real", "gold.jsonl", "scores.json")]
    result = run(*paths[:2], "--recall-bias", "-30", "--reliability", "-o", paths[2])
    [each] = json.loads(Path(paths[2]).read_text())["tests"].values()
    assert each["real"]["recall_bias"] == dict.fromkeys(HEADS, -30)
    assert each["real"]["scores"]["propositions"]["labels"]["proposition"]["predicted"] == 0
    assert "claim_classifier -30" in result.stdout


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("nowhere own.jsonl", "neither a pipeline"),
        (", own.jsonl", "No pipeline"),
        ("all-support nowhere.jsonl", "nowhere.jsonl"),
        ("all-support bare.jsonl", "no document has annotations"),
        ("all-attack", "no corpus that the pipeline was trained on"),
        ("all-support corpus/starter --split dev", "one of train, test"),
        ("all-support own.jsonl --split dev", "only a prepared folder"),
        ("all-support own.jsonl -o own.jsonl", "a .json file"),
        ("all-support corpus/roads -o corpus/roads/corpus.json", "part of the input"),
        ("all-support own.jsonl -o own.jsonl/scores.json", "cannot be written"),
        ("all-support own.jsonl --gpu-id 99", "no GPU 99"),
        ("all-support own.jsonl --recall-bias inf", "Give a finite number"),
        ("all-support own.jsonl --recall-bias 1", "none of the components"),
    ],
)
def test_mistakes_are_explained(args, message):
    with pytest.raises(ArgmineError, match=message):
        run(*args.split())


def test_a_pipeline_with_an_unknown_component_asks_for_code(tmp_path):
    config = Path("all-support/config.cfg").read_text()
    (tmp_path / "config.cfg").write_text(config.replace("stand_in_relater", "unheard_of"))
    (tmp_path / "meta.json").write_text(Path("all-support/meta.json").read_text())
    with pytest.raises(ArgmineError, match="--code"):
        run(str(tmp_path), "own.jsonl")
