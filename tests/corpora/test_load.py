from dataclasses import replace
from pathlib import Path

import pytest

from corpus_files import brat, brat_files, save, tarred, under, zipped
from spacy_argmine import corpora, formats
from spacy_argmine.corpora import Corpus, _registry, load
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Report

OWN_LABELS = {"claim": "Demand", "premise": "Reason", "relation": "backs"}
PRESPLIT = {
    **brat_files(range(6), "Train/"),
    **brat_files([6], "validation/"),
    **brat_files([7, 8, 9], "test/"),
    "README.md": b"Comments on the night bus.",
}


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARGMINE_OFFLINE", "1")
    monkeypatch.delenv("ARGMINE_ASSETS", raising=False)
    monkeypatch.setattr(_registry, "_registered", {})


def folder(files, name="own"):
    return save(Path(name), files)


def sizes(corpus):
    return {name: len(graphs) for name, graphs in corpus.splits.items()}


def kinds(report):
    return {kind: len(notes) for (_, kind), notes in report.by_kind().items()}


def claims(graph):
    return [graph.text[claim.start : claim.end] for claim in graph.claims]


def test_unannotated_texts_are_left_out_and_counted():
    untouched = {"a.txt": b"Not begun.", "a.ann": b"", "b.txt": b"Nor this."}
    report = Report()
    corpus = load(folder(brat_files(range(10)) | untouched), report=report)
    assert (corpus.name, corpus.lang, corpus.licence) == ("own", "en", "not stated")
    assert sizes(corpus) == {"train": 7, "dev": 1, "test": 2}
    assert kinds(report)["document without annotation"] == 2


def test_predictions_are_no_annotation():
    graphs = formats.read(folder(brat_files(range(3))))
    guesses = (replace(g, layers=dict.fromkeys(g.layers, "predicted")) for g in graphs)
    formats.write(guesses, "guesses.jsonl")
    with pytest.raises(InputError, match="none of its 3 documents is annotated"):
        load("guesses.jsonl")


@pytest.mark.parametrize(
    ("path", "files"),
    [
        ("own", under("own", PRESPLIT)),
        ("own", under("own/release/data", PRESPLIT)),
        ("own.zip", {"own.zip": zipped(PRESPLIT)}),
        ("own.tar.gz", {"own.tar.gz": tarred(under("wrapper", PRESPLIT))}),
    ],
)
def test_split_folders_are_honoured(path, files):
    save(Path(), files)
    corpus = load(path)
    assert corpus.name == "own"
    assert sizes(corpus) == {"train": 6, "dev": 1, "test": 3}
    assert [graph.id for graph in corpus.splits["test"]] == ["7", "8", "9"]


def test_split_files_are_honoured_and_a_missing_dev_is_cut_from_train():
    graphs = list(formats.read(folder(brat_files(range(10)), "brat")))
    formats.write(graphs[:8], "own/train.jsonl")
    formats.write(graphs[8:], "own/test.jsonl")
    corpus = load("own")
    assert sizes(corpus) == {"train": 7, "dev": 1, "test": 2}
    assert corpus.splits["test"] == graphs[8:]


def test_essays_named_like_splits_are_essays():
    files = brat("train", 1) | brat("test-scores", 2) | brat("test", 3) | brat("dev", 4)
    assert sum(sizes(load(folder(files))).values()) == 4


def test_what_the_given_splits_leave_out_is_reported():
    report = Report()
    corpus = load(folder(PRESPLIT | brat("Train/copy", 9) | brat("later/1", 20)), report=report)
    assert sizes(corpus) == {"train": 6, "dev": 1, "test": 3}
    assert kinds(report) == {
        "annotations outside train, dev and test": 1,
        "document whose text or group is also held out": 1,
    }


def test_a_split_that_has_no_annotations_yet_is_cut_from_train():
    files = brat_files(range(8), "train/") | brat_files([8, 9], "test/")
    report = Report()
    corpus = load(folder(files | {"dev/later.txt": b"Not begun."}), report=report)
    assert sizes(corpus) == {"train": 7, "dev": 1, "test": 2}
    assert kinds(report) == {"split without annotations": 1}


def test_a_broken_file_in_an_archive_goes_by_the_users_name():
    save(Path(), {"own.zip": zipped(PRESPLIT | {"test/7.ann": b"T1\tClaim 0 x\tLine\n"})})
    with pytest.raises(InputError, match=r"^own.zip/test/7.ann, line 1"):
        load("own.zip")
    report = Report()
    assert sizes(load("own.zip", skip_broken=True, report=report))["test"] == 2
    assert [note.path for note in report] == ["own.zip/test/7.ann"]


def test_own_labels_stay_and_say_nothing_about_claims():
    graph = load(folder(brat_files(range(3), **OWN_LABELS))).splits["train"][0]
    assert [p.label for p in graph.propositions] == ["Demand", "Reason"]
    assert "claims" not in graph.layers


def test_labels_are_mapped_and_claims_follow():
    labels, report = {"Demand": "claim", "backs": "support", "Demnad": "claim"}, Report()
    corpus = load(folder(brat_files(range(3), **OWN_LABELS)), labels=labels, report=report)
    graph = corpus.splits["test"][0]
    assert [(p.label, p.source_label) for p in graph.propositions] == [
        ("claim", "Demand"),
        ("Reason", None),
    ]
    assert [pair.label for pair in graph.pairs] == ["support"]
    assert claims(graph) == [f"Line {graph.id} should run at night"]
    assert kinds(report) == {"the label 'Demnad', which does not occur": 1}


def test_mapping_every_claim_away_leaves_no_claim_layer():
    graph = load(folder(brat_files(range(3))), labels={"Claim": "Demand"}).splits["dev"][0]
    assert graph.propositions[0].label == "Demand"
    assert "claims" not in graph.layers


@pytest.mark.parametrize("name", ["Premise", "premise", "Reason"])
def test_a_claim_label_goes_by_any_of_its_names(name):
    corpus = load(folder(brat_files(range(3))), labels={"premise": "Reason"}, claim_labels=[name])
    assert claims(corpus.splits["train"][0]) == ["nurses finish late"]


def test_labels_that_do_not_occur_are_answered_with_those_that_do():
    with pytest.raises(ArgmineError, match=r"no label 'Thesis'.*'Demand', 'Reason'"):
        load(folder(brat_files(range(3), **OWN_LABELS)), claim_labels=["Thesis"])


def test_a_name_is_the_catalogues_and_a_path_is_the_users():
    folder(brat_files(range(3)), "mtc")
    assert sizes(load("./mtc")) == sizes(load(Path("mtc"))) == {"train": 1, "dev": 1, "test": 1}
    with pytest.raises(corpora.UnavailableError):
        load("mtc")
    with pytest.raises(InputError, match=r"no such corpus.*starter, starter2, .*mtc"):
        load("mtc3")
    with pytest.raises(InputError, match="argmine prepare cdcp"):
        load("corpus/cdcp")
    with pytest.raises(ArgmineError, match="sentence pairs"):
        load("stsb")


def test_a_corpus_from_an_entry_point(monkeypatch):
    folder(brat_files(range(10)))
    plugin = {
        "bus_plugin.py": b"from spacy_argmine import corpora, formats\n"
        b"build = lambda: corpora.Corpus('buses', {'train': formats.read('own')}, licence='CC0')",
        "bus_plugin-1.dist-info/METADATA": b"Name: bus-plugin\nVersion: 1",
        "bus_plugin-1.dist-info/entry_points.txt": b"[spacy_argmine_corpora]\n"
        b"buses = bus_plugin:build",
    }
    monkeypatch.syspath_prepend(folder(plugin, "site").absolute())
    corpus = load("buses")
    assert (corpus.licence, sizes(corpus)) == ("CC0", {"train": 7, "dev": 1, "test": 2})


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ([], "must return a Corpus"),
        (Corpus("buses", {"holdout": []}), "has a split 'holdout'"),
        (Corpus("buses", {"train": ["a text"]}), "only Graph objects"),
    ],
)
def test_a_registered_function_is_checked(result, message):
    corpora.register("buses", lambda: result)
    with pytest.raises(ArgmineError, match=message):
        load("buses")


@pytest.mark.parametrize("name", ["mtc", "Auto", "../up", ""])
def test_names_that_cannot_be_registered(name):
    with pytest.raises(ArgmineError, match="name"):
        corpora.register(name, lambda: None)


def test_files_can_be_prepared_undivided():
    [prepared] = corpora.prepare([str(folder(brat_files(range(2))))], divide=False)
    assert sizes(load(prepared.folder)) == prepared.manifest["splits"] == {"train": 2}
