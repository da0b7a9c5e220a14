"""What users stored with each release opens whole. `record.py` made it, under that release."""

import json
import tarfile
from dataclasses import asdict
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_argmine import corpora, formats
from spacy_argmine.graph import get_graph, make_doc
from toy import examples_of

HERE = Path(__file__).parent
TRAINED = [
    ("v0.1", "context-v2"),
    ("v0.1", "context-v1-fine-tuned"),
    ("v0.1", "pair-and-pooled"),
    ("v0.1", "sentence"),
    ("7af1d24", "adapters"),
    ("7af1d24", "pair-and-sentence"),
]
RELEASES = list(dict(TRAINED))


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    for release in RELEASES:
        with tarfile.open(HERE / release / "stored.tar.xz") as archive:
            archive.extractall(folder / release, filter="data")
    return folder


@pytest.fixture
def stored(unpacked, release, monkeypatch):
    """A pipeline that holds only what was trained finds its encoder in the working folder."""
    monkeypatch.chdir(unpacked / release)
    return unpacked / release


@pytest.fixture
def results(stored):
    return json.loads((stored / "results.json").read_text())


def plain(graphs):
    return json.loads(json.dumps([asdict(graph) for graph in graphs]))


def close_to(value):
    """Scores are stored to four places, and the last may round otherwise on another machine."""
    if isinstance(value, dict):
        return {key: close_to(item) for key, item in value.items()}
    if isinstance(value, list):
        return [close_to(item) for item in value]
    return pytest.approx(value, abs=2e-4) if isinstance(value, float) else value


def predictions(nlp, stored):
    """Half of the inputs are raw texts, and half come with their propositions."""
    inputs = formats.read(stored / "inputs.jsonl")
    return plain(get_graph(nlp(make_doc(nlp, graph))) for graph in inputs)


@pytest.mark.parametrize("release", RELEASES)
def test_the_pipelines_hold_every_architecture(unpacked, release, results):
    configs = "".join(path.read_text() for path in unpacked.glob("*/*/config.cfg"))
    registered = json.loads((HERE / release / "surface.json").read_text())["entry_points"]
    kinds = ("spacy_architectures:", "spacy_factories:", "spacy_misc:")
    names = [name.partition(":")[2] for name in registered if name.startswith(kinds)]
    assert [name for name in names if f'"{name}"' not in configs] == []
    linking = (name for own, name in TRAINED if own == release and name != "sentence")
    assert all(any(graph["links"] for graph in results[name]) for name in linking)


@pytest.mark.parametrize(
    ("release", "name"), [*TRAINED, ("7af1d24", "sourced"), ("7af1d24", "wrapped")]
)
def test_a_pipeline_gives_its_results_and_again_once_saved(stored, results, name, tmp_path):
    nlp = spacy.load(stored / name)
    assert predictions(nlp, stored) == close_to(results[name])
    nlp.to_disk(tmp_path)
    assert predictions(spacy.load(tmp_path), stored) == close_to(results[name])


@pytest.mark.parametrize("release", ["7af1d24"])
def test_the_matcher_gives_its_vectors_and_again_once_saved(stored, tmp_path):
    vectors = json.loads((stored / "vectors.json").read_text())
    nlp = spacy.load(stored / "matcher")
    nlp.to_disk(tmp_path)
    for each in (nlp, spacy.load(tmp_path)):
        assert {text: each(text).vector.tolist() for text in vectors} == close_to(vectors)


@pytest.mark.parametrize(("release", "name"), TRAINED)
def test_a_pipeline_goes_on_learning(stored, results, name):
    nlp = spacy.load(stored / name)
    examples = examples_of(nlp, corpora.load(stored / "corpus/notes").splits["train"][:3])
    optimizer = nlp.resume_training()
    for _ in range(2):  # The rate warms up from zero.
        losses = nlp.update(examples, sgd=optimizer)
    assert all(losses[head] > 0 for head in nlp.pipe_names if head.endswith(("ifier", "finder")))
    assert predictions(nlp, stored) != close_to(results[name])


@pytest.mark.parametrize("name", ["graphs.jsonl", "graphs.spacy"])
@pytest.mark.parametrize("release", RELEASES)
def test_graphs_are_read_as_they_were(stored, results, name):
    report = formats.Report()
    assert plain(formats.read(stored / name, report=report)) == results["graphs"]
    assert report.notes == []


@pytest.mark.parametrize("release", RELEASES)
def test_a_docbin_needs_only_spacy(stored, results):
    docs = DocBin().from_disk(stored / "graphs.spacy").get_docs(spacy.blank("en").vocab)
    assert plain(map(get_graph, docs)) == results["graphs"]


@pytest.mark.parametrize("release", RELEASES)
def test_a_prepared_corpus_keeps_its_splits(stored):
    splits = corpora.load(stored / "corpus/notes").splits
    assert {name: len(graphs) for name, graphs in splits.items()} == {
        "train": 9,
        "dev": 1,
        "test": 2,
    }
