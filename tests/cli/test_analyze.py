"""The command with the real components. `tests/analysis` has its cases, with a stand-in."""

import io
import sys

import pytest
import spacy
from typer.testing import CliRunner

from spacy_argmine import formats
from spacy_argmine.analysis import PipelineChoice
from spacy_argmine.cli import app
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph
from toy import GRAPHS, build, examples_of, outline


@pytest.fixture(scope="module")
def untrained(tiny_encoder, tmp_path_factory):
    nlp = build(tiny_encoder)
    nlp.initialize(lambda: examples_of(nlp))
    folder = tmp_path_factory.mktemp("untrained")
    nlp.to_disk(folder)
    return folder


def analyze(*arguments):
    return CliRunner().invoke(app, ["analyze", *map(str, arguments)], catch_exceptions=False)


def test_the_command_predicts_what_the_pipeline_does(untrained, tmp_path):
    texts = [graph.text for graph in GRAPHS]
    analyze(untrained, *texts, "--batch-size", "2", "-o", tmp_path / "out.jsonl")
    docs = spacy.load(untrained).pipe(texts, batch_size=2)
    expected = [outline(get_graph(doc)) for doc in docs]
    assert any(propositions for propositions, _ in expected)
    assert [outline(graph) for graph in formats.read(tmp_path / "out.jsonl")] == expected


def test_kept_propositions_get_predicted_relations(untrained, tmp_path):
    gold, out = tmp_path / "gold.jsonl", tmp_path / "out.jsonl"
    formats.write(GRAPHS, gold)
    analyze(untrained, gold, "--keep-propositions", "-o", out)
    graphs = list(formats.read(out))
    assert [outline(graph)[0] for graph in graphs] == [outline(graph)[0] for graph in GRAPHS]
    assert {graph.layers["relations"] for graph in graphs} == {"predicted"}


def test_the_recall_bias_reaches_the_pipeline(untrained, tmp_path):
    for bias, claims in (("-30", [False, False]), ("30", [True, True])):
        analyze(untrained, GRAPHS[0].text, "--recall-bias", bias, "-o", tmp_path / f"{bias}.jsonl")
        [graph] = formats.read(tmp_path / f"{bias}.jsonl")
        assert [claim.is_claim for claim in graph.claims] == claims
        assert bool(graph.propositions) == claims[0]


def test_a_run_does_not_resume_under_another_recall_bias(untrained):
    pipelines = [PipelineChoice.find(str(untrained), (), bias) for bias in (None, 0.0, 2.0)]
    assert len({pipeline.fingerprint() for pipeline in pipelines}) == 3


def test_redirected_trees_are_utf8_whatever_the_code_page(untrained, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    for name in ("мост.txt", "b.txt"):
        (tmp_path / name).write_text(GRAPHS[0].text)
    app(["analyze", str(untrained), str(tmp_path)], standalone_mode=False)
    assert "== мост ==" in sys.stdout.buffer.getvalue().decode()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--workers", "2"), "Add --ray"),
        (("--from", "png"), "no format to read. Use txt"),
        (("-o", "-"), "Leave it out"),
        (("--recall-bias", "nan"), "Give a finite number"),
    ],
)
def test_a_wrong_option_names_the_remedy(untrained, options, message):
    with pytest.raises(ArgmineError, match=message):
        analyze(untrained, "Go on.", *options)
