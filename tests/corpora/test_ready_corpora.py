"""The corpora that only the ready models learn from."""

import json

import pytest

from corpus_files import save
from scripts.ready import catalogue
from scripts.ready.catalogue import gum, polis
from scripts.ready.catalogue.splits import hashed_side, split_by_hash
from spacy_argmine.errors import InputError
from spacy_argmine.formats import Report
from spacy_argmine.graph import Graph
from spacy_argmine.pipeline._links import _fitting


def test_polis_joins_our_labels_with_the_statements(tmp_path, monkeypatch):
    labels = {"id": "town/4", "length": 19, "spans": [[0, 9, "1"], [10, 19, "2+1"]]}
    table = b'comment-id,comment-body\n4,"Add bins, we litter"\n5,Hello\n'
    save(tmp_path, {"town/comments.csv": table, "labels.jsonl": json.dumps(labels).encode()})
    monkeypatch.setattr(polis, "LABELS", tmp_path / "labels.jsonl")
    splits = polis.read(tmp_path, Report())
    bare, other = splits["unlabelled"]
    [graph] = splits[bare.meta["split"]]
    assert [(p.label, graph.text_of(p)) for p in graph.propositions] == [
        ("claim", "Add bins,"),
        ("premise", "we litter"),
    ]
    assert (other.text, other.layers, other.meta["conversation"]) == ("Hello", {}, "town")
    save(tmp_path, {"town/comments.csv": table.replace(b"bins", b"bin")})
    with pytest.raises(InputError, match="town/4 are for another text"):
        polis.read(tmp_path, Report())


def test_gum_keeps_only_the_sentences_that_do_not_argue(tmp_path):
    def sentence(text, discourse, kind="decl", more=""):
        return f"# s_type = {kind}\n# text = {text}\n1\tA\tDiscourse={discourse}:0\n{more}\n"

    plain = "The mill stands by the river and has ground corn since the canal was dug."
    footnote = "9\t[\tDiscourse=explanation-evidence:2->1:0\n"
    conllu = "# newpar\n# newpar_block = p (6 s)\n" + "".join(
        [
            sentence(f"{plain} [3]", "ROOT:1", more=footnote),
            sentence("It shut last May.", "joint-sequence_m:3->1"),
            sentence(plain, "joint-list_m:4->1"),
            sentence(plain, "explanation-justify:5->4"),
            sentence(plain, "joint-list_m:6->1", kind="imp"),
            sentence(f"{plain} It is worth a visit.", "joint-list_m:7->1"),
        ]
    )
    sides = b"# Splits\n\n## dev\n\n  * GUM_voyage_mill\n\n## train\n"
    save(tmp_path, {"splits.md": sides, "dep/GUM_voyage_mill.conllu": conllu.encode()})
    [graph] = gum.read(tmp_path, Report())["dev"]
    assert graph.text == f"{plain} It shut last May."
    assert (graph.propositions, graph.claims, graph.layers["claims"]) == ((), (), "gold")


def test_everyday_reads_every_file_with_its_line_breaks_and_theses(tmp_path):
    (tmp_path / "everyday").mkdir()
    (tmp_path / "everyday/essay-1.yml").write_text('a: "[1! Walk.]\\n[2*+1 It is free.]"')
    (tmp_path / "everyday/forum-post-12.yml").write_text('a: "n/a"')
    graphs = {
        g.id: g for part in catalogue.read_everyday(tmp_path / "everyday").values() for g in part
    }
    essay, filler = graphs["essay-1-a"], graphs["forum-post-12-a"]
    assert essay.text == "Walk.\nIt is free."
    assert [p.label for p in essay.propositions] == ["major_claim", "claim"]
    assert (filler.meta, filler.propositions) == ({"genre": "forum-post"}, ())
    assert filler.layers == essay.layers


def test_everyday_texts_are_forests():
    graphs = [graph for part in catalogue.load("everyday").splits.values() for graph in part]
    assert len({graph.id for graph in graphs}) == len(graphs) > 600
    assert [g.id for g in graphs if g.links and _fitting(g, "forest") != len(g.links)] == []


def test_a_text_keeps_its_side_in_any_spelling_and_company():
    splits = split_by_hash(Graph(f"text {n}") for n in range(2000))
    assert [len(part) / 20 for part in splits.values()] == pytest.approx([86, 7, 7], abs=1.5)
    assert all(hashed_side(g.text.upper()) == side for side in splits for g in splits[side])
