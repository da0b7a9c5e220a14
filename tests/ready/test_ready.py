"""The shipped weights. These tests download the encoders, once."""

import re
import subprocess
import sys

import pytest
import spacy

import spacy_argmine
from bench_ready import DATA, is_sound
from scripts.ready import catalogue
from scripts.ready.__main__ import NAMES
from spacy_argmine import corpora, ready
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph, normalize_text
from spacy_argmine.training import read_config, shipped_configs

FOLDERS = sorted(path.parent for path in ready.folder_of("fast").parent.glob("*/meta.json"))
TEXT = "Keep the library open late, because many of us work until six."


@pytest.fixture(scope="module", params=ready.NAMES)
def nlp(request, ready_models):
    return spacy_argmine.load(request.param)


def checks(kind):
    return list(corpora.read_marked(DATA / "checks" / f"{kind}.yml"))


def corpora_named_in(text):
    return set(re.findall(r"[\w-]+", text)) & set(corpora.CATALOGUE)


def test_the_weights_fit_in_60_mb():
    assert {folder.name for folder in FOLDERS} >= set(NAMES)
    assert sum(p.stat().st_size for folder in FOLDERS for p in folder.rglob("*")) < 60e6


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_ready_model_is_pinned_and_learned_only_what_allows_commercial_use(folder):
    card = (folder / "README.md").read_text("utf-8")
    named = corpora_named_in(card)
    assert named
    assert all(corpora.CATALOGUE[name].commercial_use for name in named)
    assert "alike" in card
    assert re.search(r"@[0-9a-f]{40}$", read_config(folder / "config.cfg", {})["vars"]["backbone"])


@pytest.mark.parametrize("config", shipped_configs("ready-*.cfg"))
def test_a_ready_config_lists_only_what_allows_commercial_use(config):
    named = corpora_named_in(shipped_configs()[config].read_text("utf-8"))
    assert named
    assert all(corpora.CATALOGUE[name].commercial_use for name in named)


def test_no_check_of_several_words_is_a_training_text():
    trained = {normalize_text(g.text) for g in catalogue.load("everyday").splits["train"]}
    paths = [*DATA.glob("checks/*.yml"), *DATA.glob("unseen/*.yml")]
    texts = [normalize_text(g.text) for path in paths for g in corpora.read_marked(path)]
    assert len(texts) > 300
    assert not {text for text in texts if len(text.split()) > 6} & trained


def test_a_clause_supports_its_demand(nlp):
    found = [(r.source.text, r.label, r.target.text) for r in nlp(TEXT)._.arg_relations]
    assert found == [
        ("because many of us work until six.", "support", "Keep the library open late,")
    ]


def test_filler_gets_no_claim(nlp):
    for doc in nlp.pipe(["Not Answered", "n/a", "N/A", "see above", "No comment.", "-", "2.", ""]):
        assert not doc.spans["propositions"], doc.text
        assert not any(claim.is_claim for claim in get_graph(doc).claims), doc.text


@pytest.mark.parametrize(("kind", "least"), [("separate-demands", 0.7), ("narration", 0.7)])
def test_most_checks_get_a_sound_map(nlp, kind, least):
    golds = checks(kind)
    found = map(get_graph, nlp.pipe(gold.text for gold in golds))
    assert sum(map(is_sound, golds, found)) >= least * len(golds)


def test_it_is_one_component_of_any_pipeline(ready_models, tmp_path):
    host = spacy.blank("en")
    host.add_pipe("sentencizer")
    host.add_pipe("argmine")
    host.to_disk(tmp_path)
    expected = get_graph(spacy_argmine.load()(TEXT))
    assert expected.links
    assert get_graph(host(TEXT)) == expected
    assert [get_graph(doc) for doc in spacy.load(tmp_path).pipe([TEXT, TEXT])] == [expected] * 2


def test_fast_starts_without_transformers(ready_models):
    spacy_argmine.load()
    code = "import spacy_argmine, sys; spacy_argmine.load()('Hi.'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "onnxruntime" in modules
    assert {"peft", "transformers.modeling_utils", "sklearn"}.isdisjoint(modules)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ArgmineError, match=r"fastest: .* Give fast, accurate"):
        spacy_argmine.load("fastest")
