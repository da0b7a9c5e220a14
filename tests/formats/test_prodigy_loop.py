"""Exporting tasks, and reading them back after a person has corrected them."""

import json
from dataclasses import replace

import pytest
from hypothesis import given

from exchange_files import CAFE, GOLD, PROPOSITIONS, TEXT, read, sentences, write
from spacy_argmine.graph import Claim, Graph, Link, Proposition
from strategies import graphs, round_trip_settings, structure

ALL_GOLD = {**GOLD, "claims": "gold"}
PREDICTED = Graph(
    TEXT,
    tuple(replace(p, score=0.6) for p in PROPOSITIONS[:3]),
    (Link("r1", ("b",), "a", "support", 0.7), Link("r2", ("c",), "a", "attack", 0.4)),
    claims=(Claim(0, 14, False, 0.2), Claim(15, 40, True, 0.8)),
    layers=dict.fromkeys(ALL_GOLD, "predicted"),
    id="cafe",
)


def exported(graph, folder):
    write([graph], folder / "out.prodigy.jsonl")
    return json.loads((folder / "out.prodigy.jsonl").read_bytes())


def answered(task, folder, **changes):
    task = task | {"answer": "accept", "_view_id": "relations", "_input_hash": 1} | changes
    (folder / "db-out.jsonl").write_text(json.dumps(task))
    [graph], notes = read(folder / "db-out.jsonl")
    return graph, notes


def arc(head, child, label):
    ends = {"head": head["token_end"], "child": child["token_end"]}
    return {**ends, "head_span": head, "child_span": child, "label": label}


@round_trip_settings
@given(graphs())
def test_round_trip(tmp_path, graph):
    task = exported(graph, tmp_path)
    assert read(tmp_path / "out.prodigy.jsonl") == ([graph], [])
    assert answered(task, tmp_path) == (graph, [])

    tokens = task["tokens"]
    assert "".join(token["text"] + " " * token["ws"] for token in tokens) == graph.text
    for span in task["spans"]:
        assert tokens[span["token_start"]]["start"] == span["start"]
        assert tokens[span["token_end"]]["end"] == span["end"]
    for relation in task["relations"]:
        assert relation == arc(relation["head_span"], relation["child_span"], relation["label"])


@round_trip_settings
@given(graphs(fragments=False, overlaps=False, linked=False, undercuts=False))
def test_the_spans_and_relations_alone_hold_a_plain_graph(tmp_path, graph):
    task = exported(graph, tmp_path)
    del task["argmine"]
    assert structure(answered(task, tmp_path)[0]) == structure(graph)


@round_trip_settings
@given(graphs())
def test_removing_one_arrow_changes_only_that_pair(tmp_path, graph):
    task = exported(graph, tmp_path)
    again, _ = answered(task, tmp_path, relations=task["relations"][1:])
    assert structure(again)[:2] == structure(graph)[:2]
    assert set(again.pairs) <= set(graph.pairs)
    assert len(again.pairs) == len(graph.pairs) - len(task["relations"][:1])


@pytest.mark.parametrize("graph", [PREDICTED, Graph(TEXT, id="plain")])
def test_what_nobody_answered_does_not_become_gold(tmp_path, graph):
    assert "answer" not in exported(graph, tmp_path)
    assert read(tmp_path) == ([graph], [])


def test_an_accepted_prediction_is_gold(tmp_path):
    graph, _ = answered(exported(PREDICTED, tmp_path), tmp_path)
    assert (graph.layers, graph.claims) == (ALL_GOLD, (Claim(0, 13),))
    assert structure(graph) == structure(PREDICTED)
    assert {part.score for part in (*graph.propositions, *graph.links)} == {None}


def test_corrections_come_back_as_gold(tmp_path):
    task = exported(PREDICTED, tmp_path)
    claim, leaks, _ = task["spans"]
    claim = {**claim, "label": "MAJOR_CLAIM"}
    longer = {**leaks, "end": 39, "token_end": 10}
    new = {"start": 41, "end": 57, "token_start": 12, "token_end": 15, "label": "Rebuttal"}
    relations = [arc(longer, claim, "support"), arc(new, longer, "ATTACK")]
    graph, notes = answered(task, tmp_path, spans=[claim, longer, new], relations=relations)
    assert [p.label for p in graph.propositions] == ["major_claim", "premise", "Rebuttal"]
    assert sentences(graph) == [
        ("A patch would do", "attack", "It leaks, and it is cold"),
        ("It leaks, and it is cold", "support", "Shut the café"),
    ]
    assert (graph.id, graph.layers, notes) == ("cafe", ALL_GOLD, [])


def test_clearing_a_task_says_that_there_is_nothing(tmp_path):
    graph, _ = answered(exported(PREDICTED, tmp_path), tmp_path, spans=[], relations=[])
    assert (graph.propositions, graph.links, graph.claims) == ((), (), ())
    assert graph.layers["propositions"] == graph.layers["relations"] == "gold"


def test_a_deleted_span_takes_its_relations_along(tmp_path):
    task = exported(PREDICTED, tmp_path)
    graph, notes = answered(task, tmp_path, spans=task["spans"][:2])
    assert sentences(graph) == [("It leaks", "support", "Shut the café")]
    assert notes == ["relation whose span is gone"]


def test_relations_that_the_person_never_saw_do_not_become_gold(tmp_path):
    graph, _ = answered(exported(PREDICTED, tmp_path), tmp_path, _view_id="spans_manual")
    assert graph.layers == dict.fromkeys(("claims", "propositions", "types"), "gold")


def test_gold_that_prodigy_cannot_show_survives_a_correction(tmp_path):
    task = exported(replace(CAFE, relation_labels=("support", "attack")), tmp_path)
    added = arc(task["spans"][3], task["spans"][2], "concedes")
    graph, _ = answered(task, tmp_path, relations=[*task["relations"], added])
    assert graph.links[:2] == CAFE.links
    assert (graph.links[2].label, graph.relation_labels) == ("concedes", None)


def test_an_edited_text_voids_the_stored_graph(tmp_path):
    task = exported(CAFE, tmp_path)
    graph, notes = answered(task, tmp_path, text=TEXT + " Or not.")
    assert [len(link.sources) for link in graph.links] == [1, 1]
    assert notes == ["what Prodigy does not show of a task whose text was edited"]


def test_says_what_prodigy_will_not_show(tmp_path):
    graph = replace(CAFE, propositions=(*PROPOSITIONS, Proposition("e", ((15, 17),))))
    assert write([graph], tmp_path / "out.prodigy.jsonl") == [
        f"{kind} (only argmine reads them back)"
        for kind in ("linked premises", "undercuts", "overlapping propositions")
    ]
