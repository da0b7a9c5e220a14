"""The shipped weights. These tests download the encoders, once."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import srsly

import spacy_argmine
from scripts.bench import ready as bench
from scripts.ready import catalogue
from scripts.ready.__main__ import NAMES
from spacy_argmine import corpora, ready
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph, normalize_text
from spacy_argmine.training import read_config

FOLDERS = sorted(path.parent for path in ready.folder_of("fast").parent.glob("*/meta.json"))
CHECKS = Path(__file__).with_name(
    "checks"
)  # Model-written and model-labelled. Never train on them.
TEXT = "Keep the library open late, because many of us work until six."


@pytest.fixture(scope="module", params=ready.NAMES)
def nlp(request, ready_models):
    return spacy_argmine.load(request.param)


def checks(kind):
    return list(corpora.read_marked(CHECKS / f"{kind}.yml"))


def corpora_named_in(text):
    return set(re.findall(r"[\w-]+", text)) & set(catalogue.ENTRIES)


def test_the_weights_fit_in_60_mb():
    assert {folder.name for folder in FOLDERS} == set(NAMES)
    assert sum(p.stat().st_size for folder in FOLDERS for p in folder.rglob("*")) < 60e6


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_ready_model_is_pinned_and_learned_only_what_allows_commercial_use(folder):
    card = (folder / "README.md").read_text("utf-8")
    named = corpora_named_in(card)
    assert named
    assert all(catalogue.ENTRIES[name].commercial_use for name in named)
    assert "alike" in card
    assert re.search(r"@[0-9a-f]{40}$", read_config(folder / "config.cfg", {})["vars"]["backbone"])


def test_no_check_of_several_words_is_a_training_text():
    trained = {normalize_text(g.text) for g in catalogue.load("everyday").splits["train"]}
    texts = [normalize_text(g.text) for path in CHECKS.iterdir() for g in checks(path.stem)]
    assert len(texts) > 200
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


def test_most_checks_get_a_right_map(nlp):
    golds = [gold for path in sorted(CHECKS.iterdir()) for gold in checks(path.stem)[::3]]
    found = map(get_graph, nlp.pipe(gold.text for gold in golds))
    assert sum(map(bench.is_right, golds, found)) >= 0.7 * len(golds)


@pytest.mark.skipif("ARGMINE_COMMENTS" not in os.environ, reason="needs the comments' sources")
def test_real_comments_score_as_recorded(ready_models):
    recorded = srsly.read_json(Path(__file__).parents[2] / bench.RESULTS)["fast"]["comments"]
    assert bench.comments("fast") == pytest.approx(recorded, abs=0.02)


def test_a_span_keeps_the_words_that_reverse_it(nlp):
    for text in ("IT IS SELDOM THEY GRIT OUR ROAD", "I would not say the bus is reliable"):
        assert list(get_graph(nlp(text)).extents.values()) in ([(0, len(text))], [])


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
