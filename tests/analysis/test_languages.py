"""Which model gets which text, with stand-ins for the ready ones."""

import shutil
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

import spacy_argmine
from spacy_argmine import formats
from spacy_argmine.analysis import mine
from spacy_argmine.cli import app
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph
from spacy_argmine.ready import _load
from spacy_argmine.ready._languages import MULTILINGUAL_ENCODER

ENGLISH = "Keep the ferry. We need it for work."
GERMAN = "Die Fähre muss bleiben. Wir brauchen sie für die Arbeit."
WELSH = "Rhaid cadw'r fferi. Mae ei hangen arnom ar gyfer gwaith."
TEXTS = [ENGLISH, GERMAN, WELSH]


@pytest.fixture
def loaded(stand_in_code, tmp_path, monkeypatch):
    """The names of the ready models that were loaded. Each signs what it calls a claim."""
    monkeypatch.setattr(_load, "__file__", str(tmp_path / "ready" / "_load.py"))
    monkeypatch.chdir(tmp_path)
    Path("ready").mkdir()
    for name, encoder in {"fast": "english", "multilingual": MULTILINGUAL_ENCODER}.items():
        nlp = spacy.blank("en", config={"paths": {"encoder": encoder}})
        nlp.add_pipe("sentencizer")
        nlp.add_pipe("stand_in", config={"claim": name})
        nlp.to_disk(_load.folder_of(name))
    names, load = [], spacy.load
    monkeypatch.setattr(spacy, "load", lambda path, **_: names.append(path.name) or load(path))
    return names


def who(graphs):
    return [g.propositions[0].label if g.propositions else g.meta["note"] for g in graphs]


def mined(texts):
    with mine(formats.Texts(texts)) as graphs:
        return list(graphs)


def piped(texts):
    return map(get_graph, spacy_argmine.load().pipe(texts))


def added(texts):
    nlp = spacy.blank("en")
    nlp.add_pipe("argmine")
    return [get_graph(nlp(text)) for text in texts]


@pytest.mark.filterwarnings("ignore:A Doc was not analysed")
@pytest.mark.parametrize("run", [spacy_argmine.analyze, mined, piped, added])
def test_each_text_goes_to_a_model_that_knows_its_language(loaded, run):
    assert who(run([ENGLISH, "No comment."])) == ["fast", "fast"]
    assert loaded == ["fast"]
    english, german, welsh, again = who(run([*TEXTS, GERMAN + " Danke."]))
    assert (english, german, again) == ("fast", "multilingual", "multilingual")
    assert "does not know (cy). Translate" in welsh
    assert loaded.count("multilingual") == 1


def test_an_input_with_no_english_needs_no_english_model(loaded):
    assert (who(spacy_argmine.analyze(GERMAN)), loaded) == (["multilingual"], ["multilingual"])


def test_a_named_model_says_what_it_does_not_know(loaded):
    result = CliRunner().invoke(app, ["analyze", "fast", ENGLISH, GERMAN])
    assert "argument 2: the text seems to be in a language" in result.stderr
    assert "Keep the ferry" in result.stdout and "Fähre" not in result.stdout
    with pytest.raises(ArgmineError, match=r"\(de\). Name no pipeline"):
        list(spacy_argmine.analyze(GERMAN, "fast"))
    for name, text in [("fast", GERMAN), ("multilingual", WELSH)]:
        with pytest.warns(UserWarning, match="a language that the model does not know"):
            doc = spacy_argmine.load(name)(text)
        assert not (doc.spans["propositions"] or doc._.arg_relations or get_graph(doc).claims)
    assert who(spacy_argmine.analyze(TEXTS[:2], "multilingual")) == ["multilingual"] * 2


@pytest.mark.filterwarnings("ignore:A Doc was not analysed")
@pytest.mark.parametrize("run", [spacy_argmine.analyze, piped])
def test_english_goes_on_if_the_other_model_does_not_load(loaded, run):
    Path("ready/multilingual/config.cfg").write_text("[nlp")
    english, german = who(run(TEXTS[:2]))
    assert english == "fast" and "needs multilingual" in german


def test_a_mixed_run_resumes(loaded, seen, monkeypatch):
    texts = [*TEXTS, last := "Build the tunnel."]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setenv("STAND_IN_INTERRUPT", last)
        spacy_argmine.analyze(texts, output="out.jsonl", batch_size=3)
    seen()
    results = spacy_argmine.analyze(texts, output="out.jsonl", batch_size=3)
    assert ([text for _, text in seen()], results.counts.failed) == ([last], 1)
    assert who(formats.read("out.jsonl"))[:2] == ["fast", "multilingual"]


def test_a_saved_host_keeps_its_own_copy_of_the_model(loaded):
    host = spacy.blank("en")
    host.add_pipe("argmine")
    host.to_disk("host")
    shutil.rmtree("ready/fast")
    assert who([get_graph(spacy.load(Path("host"))(ENGLISH))]) == ["fast"]
