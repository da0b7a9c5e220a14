"""What users stored with each release opens whole. `record.py` made it, under that release."""

import json
import shutil
import tarfile
from dataclasses import asdict
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_argmine import corpora, formats
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, get_graph, make_doc
from spacy_argmine.training import count_seen, migrate, train
from toy import examples_of

HERE = Path(__file__).parent
# Each stored pipeline that can learn, and whether it has to be migrated.
TRAINED = {
    ("v0.1", "context-v2"): True,
    ("v0.1", "context-v1-fine-tuned"): True,
    ("v0.1", "pair-and-pooled"): True,
    ("v0.1", "sentence"): True,
    ("7af1d24", "adapters"): True,
    ("7af1d24", "pair-and-sentence"): False,
    ("0d6dc0d", "argmine"): True,
    ("0d6dc0d", "claim-sentence"): True,
    ("0d6dc0d", "relation-sss"): True,
    ("0d6dc0d", "from-fast"): False,
}
PIPELINES = {**TRAINED, ("7af1d24", "sourced"): True}
LABELS = {"claim", "major_claim", "premise", "support", "attack"}
RELEASES = ["v0.1", "7af1d24", "0d6dc0d"]

pytestmark = pytest.mark.usefixtures("float32")  # As on the processor that recorded the results.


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


@pytest.fixture
def opened(stored, release, name, tmp_path, monkeypatch):
    """The pipeline, loaded as users would: as it is, or else after the command that it names."""
    monkeypatch.setattr("spacy_argmine.ready._load.folder_of", None)  # Its weights will change.
    if not PIPELINES[release, name]:
        return spacy.load(name)
    with pytest.raises(ArgmineError, match="argmine migrate PIPELINE -o NEW"):
        spacy.load(name)
    before = contents(name)
    assert migrate(name, tmp_path / "new")
    assert contents(name) == before
    assert set(json.loads((tmp_path / "new/vocab/strings.json").read_text())) <= LABELS
    return spacy.load(tmp_path / "new")


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


@pytest.mark.parametrize(("release", "name"), PIPELINES)
def test_a_pipeline_gives_its_results_and_again_once_saved(stored, results, name, opened, tmp_path):
    assert predictions(opened, stored) == close_to(results[name])
    opened.to_disk(tmp_path / "saved")
    assert predictions(spacy.load(tmp_path / "saved"), stored) == close_to(results[name])
    assert migrate(tmp_path / "saved", tmp_path / "again") == []
    assert contents(tmp_path / "again") == contents(tmp_path / "saved")


@pytest.mark.parametrize("release", ["7af1d24"])
def test_a_wrapper_takes_its_pipeline_once_that_is_migrated(stored, results, tmp_path):
    with pytest.raises(ArgmineError, match="argmine migrate"):
        spacy.load("wrapped")("It loads at its first use.")
    migrate("adapters", tmp_path / "new")
    nlp = spacy.load("wrapped", config={"components.argmine.pipeline": str(tmp_path / "new")})
    assert predictions(nlp, stored) == close_to(results["wrapped"])


@pytest.mark.parametrize(("release", "name"), [("v0.1", "context-v2"), ("0d6dc0d", "argmine")])
def test_a_migrated_pipeline_is_a_start_and_knows_its_texts(stored, opened, tmp_path):
    graphs = corpora.load(stored / "corpus/notes").splits["train"]
    assert count_seen(opened.meta, [*graphs, Graph("Another text.")]) == len(graphs)
    steps = {"training.max_steps": 2, "training.eval_frequency": 2}
    new = train(
        "corpus/notes", tmp_path / "on", start_from=tmp_path / "new", settings=steps, test=False
    )
    assert predictions(new.nlp, stored) != close_to(predictions(opened, stored))


@pytest.mark.parametrize("release", ["v0.1"])
def test_old_weights_under_a_config_that_was_mended_by_hand_name_the_command(stored, tmp_path):
    folder = shutil.copytree("context-v2", tmp_path / "mended")
    (folder / "config.cfg").unlink()
    migrate("context-v2/config.cfg", folder / "config.cfg")
    with pytest.raises(ArgmineError, match="argmine migrate"):
        spacy.load(folder)


@pytest.mark.parametrize("release", ["v0.1"])
def test_migration_overwrites_nothing_and_leaves_nothing_half_made(stored, tmp_path):
    for output, fault in [("sentence", "exists already"), ("context-v2/new", "lies inside")]:
        with pytest.raises(ArgmineError, match=fault):
            migrate("context-v2", output)
    (shutil.copytree("context-v2", tmp_path / "cut") / "claim_classifier/model").write_bytes(b"")
    with pytest.raises(ArgmineError, match="model: this part of the pipeline is missing"):
        migrate(tmp_path / "cut", tmp_path / "new")
    assert [path.name for path in tmp_path.iterdir()] == ["cut"]


def test_the_first_similarity_sampler_keeps_its_settings(tmp_path):
    old = '[parts]\n\n[parts.sss]\n@samplers = "argmine.SimilaritySampler.v1"\nalpha = 0.7\n'
    (tmp_path / "old.cfg").write_text(old)
    migrate(tmp_path / "old.cfg", tmp_path / "new.cfg")
    config = spacy.util.load_config(tmp_path / "new.cfg")
    assert callable(spacy.registry.resolve(config)["parts"]["sss"])
    settings = {"alpha": 0.7, "tail": None, "ordered": False, "similar_share": 0.5}
    assert config["parts"]["sss"] == {"@samplers": "argmine.SimilaritySampler.v2", **settings}


@pytest.mark.parametrize("release", ["7af1d24"])
def test_the_matcher_gives_its_vectors_and_again_once_saved(stored, tmp_path):
    vectors = json.loads((stored / "vectors.json").read_text())
    nlp = spacy.load(stored / "matcher")
    nlp.to_disk(tmp_path)
    for each in (nlp, spacy.load(tmp_path)):
        assert {text: each(text).vector.tolist() for text in vectors} == close_to(vectors)


@pytest.mark.parametrize(("release", "name"), TRAINED)
def test_a_pipeline_goes_on_learning(stored, results, name, opened):
    nlp = opened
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
