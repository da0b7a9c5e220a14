"""Users keep files of format version 1. Those in `v1/` must never be edited or written again."""

from dataclasses import fields
from pathlib import Path

import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_argmine import formats
from spacy_argmine.graph import Claim, Graph, Link, Proposition

STORED = Path(__file__).parent / "v1"
GOLD = Graph(
    "🚌 Keep the night bus.\r\nNurses, who work late, need it. Cafés stay open. Few ride it.",
    (
        Proposition("T1", ((2, 20),), "major_claim", speaker="chair", source_label="MajorClaim"),
        Proposition("T2", ((23, 29), (46, 53)), "premise", meta={"Hedged": True}),
        Proposition("T3", ((55, 70),), "premise"),
        Proposition("T4", ((72, 83),), "Worry"),
        Proposition("T5", (), implicit_text="Taxis cost more."),
    ),
    (
        Link("R1", ("T2", "T3"), "T1", "support", unpaired=("T3",), source_label="supports"),
        Link("R2", ("T4",), "R1", "attack", meta={"notes": ["unsure", 2]}),
        Link("R3", ("T5",), "T1", "support"),
    ),
    (Claim(2, 20),),
    layers=dict.fromkeys(("claims", "propositions", "types", "relations"), "gold"),
    id="council/bus",
    group="council",
    relation_labels=("support", "attack"),
    meta={"year": 2024, "topic": None},
)
PREDICTED = Graph(
    "Shut the pool. It leaks.",
    (Proposition("p1", ((0, 14),), score=0.75), Proposition("p2", ((15, 24),), score=0.5)),
    (Link("r1", ("p2",), "p1", "support", 0.625),),
    (Claim(0, 14, True, 0.875), Claim(15, 24, False, 0.125)),
    layers=dict.fromkeys(("claims", "propositions", "relations"), "predicted"),
    assembled=True,
)
NO_ARGUMENTS = Graph("It rained.", layers={"propositions": "gold", "relations": "gold"})
GRAPHS = [GOLD, PREDICTED, NO_ARGUMENTS, Graph("Nobody has read this.")]


def stored_groups(path):
    return [
        {
            key: (group.attrs, [(s.start_char, s.end_char, s.label_, s.id_) for s in group])
            for key, group in doc.spans.items()
            if not key.startswith("argmine:")  # A spare copy, which older releases pass over.
        }
        for doc in DocBin().from_disk(path).get_docs(Vocab())
    ]


@pytest.mark.parametrize("name", ["graphs.jsonl", "graphs.spacy"])
def test_stored_files_are_read_as_they_were_meant(name):
    report = formats.Report()
    assert list(formats.read(STORED / name, report=report)) == GRAPHS
    assert report.notes == []


def test_jsonl_is_written_as_stored(tmp_path):
    formats.write(GRAPHS, tmp_path / "a.jsonl")
    assert (tmp_path / "a.jsonl").read_text("utf-8") == (STORED / "graphs.jsonl").read_text("utf-8")


def test_docbin_is_written_as_stored(tmp_path):
    formats.write(GRAPHS, tmp_path / "a.spacy", lang="xx")
    assert stored_groups(tmp_path / "a.spacy") == stored_groups(STORED / "graphs.spacy")


def test_a_stored_doc_shows_its_graph():
    gold, predicted, *_ = DocBin().from_disk(STORED / "graphs.spacy").get_docs(Vocab())
    assert [(r.source.text, r.label, r.target.text) for r in gold._.arg_relations] == [
        ("Nurses, who work late, need it", "support", "Keep the night bus")
    ]
    assert [(s._.is_claim, s._.claim_score) for s in predicted.sents] == [
        (True, 0.875),
        (False, 0.125),
    ]


@pytest.mark.parametrize("part", [Graph, Proposition, Link])
def test_no_field_was_added_without_a_new_version(part):
    """An older release refuses a key that it does not know."""
    stored = (STORED / "graphs.jsonl").read_text("utf-8")
    assert [field.name for field in fields(part) if f'"{field.name}":' not in stored] == []
