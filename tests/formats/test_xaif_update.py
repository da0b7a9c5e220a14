"""Completing an xAIF as an oAMF module does, checked with the `xaif` library and our reader."""

import json
import re
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise

import pytest
from xaif import AIF

from spacy_argmine import formats
from spacy_argmine.errors import InputError
from spacy_argmine.formats.annotations.aif import XaifUpdate
from spacy_argmine.graph import Graph, Link, Proposition
from toy import GRAPHS

SHUT, LEAKS, SWIM = "Shut the pool.", "It leaks & rusts.", "But we swim there."


def mined(graph):
    """Each sentence is a proposition, and bears on the one before it."""
    sentences = enumerate(re.finditer(r"\S[^.]*\.", graph.text))
    found = graph.propositions or tuple(Proposition(f"p{n}", (m.span(),)) for n, m in sentences)
    links = (
        Link(f"r{b.id}", (b.id,), a.id, "attack" if "But" in graph.text_of(b) else "support", 0.5)
        for a, b in pairwise(found)
    )
    layers = {"propositions": "predicted", "relations": "predicted"}
    return Graph(graph.text, found, tuple(links), layers=layers)


def updated(data, encoding="utf-8"):
    update = XaifUpdate(json.dumps(data).encode(encoding))
    return json.loads(json.dumps(update.add(mined(update.graph))))


def from_xaif(data):
    return XaifUpdate(json.dumps(data).encode()).graph


def links_of(data):
    graph = from_xaif(data)
    texts = {p.id: graph.text_of(p) for p in graph.propositions}
    return {(texts[pair.source], pair.label, texts[pair.target]) for pair in graph.pairs}


CHAIN = {(LEAKS, "support", SHUT), (SWIM, "attack", LEAKS)}


@pytest.mark.parametrize(
    "data",
    [
        {"text": f"{SHUT} {LEAKS} {SWIM}"},
        {"AIF": "", "OVA": [], "text": {"txt": f"{SHUT} It leaks &amp; rusts. {SWIM}"}},
        {"aif": {"nodes": [], "edges": None}, "text": f"<p>{SHUT}</p>{LEAKS}<br>{SWIM}"},
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_text_gets_a_turn_propositions_and_links(data, encoding):
    result = updated(data, encoding)
    assert links_of(result) == CHAIN
    assert result["text"] == data["text"]


def test_a_plain_text_is_not_taken_for_markup():
    assert XaifUpdate(b'{"text": "If x<y, stop."}').graph.text == "If x<y, stop."


def test_the_xaif_library_can_go_on_from_our_result():
    aif = AIF(updated({"text": f"{SHUT} {LEAKS}"}))
    assert aif.is_valid_json_aif()
    assert aif.get_speaker(1) == ("Author None", 1)
    assert aif.get_i_node_ya_nodes_for_l_node(1) == (2, 3)
    aif.add_component("argument_relation", relation_type="CA", iNode_ID1=2, iNode_ID2=4)
    assert links_of(aif.xaif) == {(LEAKS, "support", SHUT), (SHUT, "attack", LEAKS)}


def test_each_proposition_hangs_on_its_own_turn():
    aif = AIF(f"{SHUT} {LEAKS}")
    aif.add_component("locution", text=f"Second Speaker: {SWIM}", speaker="Second Speaker")
    result = updated(aif.xaif)
    spoken = [(p.meta["locution"], p.meta["illocution"]) for p in from_xaif(result).propositions]
    turns = [f"{SHUT} {LEAKS}"] * 2 + [f"Second Speaker: {SWIM}"]
    assert spoken == [(turn, "Default Illocuting") for turn in turns]
    assert links_of(result) == CHAIN
    (last,) = (node["argmine"] for node in result["AIF"]["nodes"] if node["text"] == SWIM)
    assert turns[-1][last["start"] : last["end"]] == SWIM


@pytest.mark.parametrize("ids", [[0, 7, 3], ["1", "2", "9"], ["4_17", "5_17", "n"]])
def test_given_propositions_are_linked_and_nothing_else_changes(ids):
    texts = zip(ids, [SHUT, LEAKS, SWIM], strict=True)
    nodes = [{"nodeID": id_, "type": "I", "text": text, "mine": 1} for id_, text in texts]
    data = {"AIF": {"nodes": nodes, "edges": [], "other": [1]}, "dialog": False, "x": {"y": None}}
    result = updated(deepcopy(data))
    assert links_of(result) == CHAIN
    aif = result.pop("AIF")
    assert (result, aif["other"]) == ({"dialog": False, "x": {"y": None}}, [1])
    assert aif["nodes"][:3] == nodes
    assert [node["text"] for node in aif["nodes"][3:]] == ["Default Inference", "Default Conflict"]
    all_ids = [node["nodeID"] for node in aif["nodes"]]
    assert (len(set(all_ids)), set(map(type, all_ids))) == (5, {type(ids[0])})
    assert {edge[end] for edge in aif["edges"] for end in ("fromID", "toID")} == set(all_ids)


def test_a_second_pass_adds_nothing():
    once = updated({"text": f"{SHUT} {LEAKS} {SWIM}"})
    assert updated(once) == once


def test_new_links_are_drawn_in_ova(tmp_path):
    formats.write([replace(GRAPHS[2], links=GRAPHS[2].links[:1])], tmp_path / "a.xaif")
    result = updated(json.loads((tmp_path / "a.xaif").read_bytes()))
    assert {label for _, label, _ in links_of(result)} == {"attack"}
    assert len(links_of(result)) == 2
    for part, keys in (("nodes", ["nodeID"]), ("edges", ["fromID", "toID"])):
        shown, held = ([[x[k] for k in keys] for x in result[y][part]] for y in ("OVA", "AIF"))
        assert sorted(shown) == sorted(held)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "not xAIF"),
        ({"txt": "a"}, "not xAIF"),
        ({"AIF": "a"}, "not an object"),
        ({"AIF": {"nodes": 1}}, 'no list of "nodes"'),
        ({"AIF": {"locutions": "a"}}, "not a list"),
        ({"AIF": {"nodes": [{"text": "a"}]}}, "lacks its"),
    ],
)
def test_what_is_not_xaif_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        updated(data)


@pytest.mark.parametrize(
    "data",
    [{"nodes": "many", "AIF": {}}, {"AIF": {"nodes": "many", "Nodes": []}}, {"aif": 1, "AIF": {}}],
)
def test_of_two_maps_the_one_that_is_read_is_completed(data):
    assert links_of(updated({**data, "text": f"{SHUT} {LEAKS} {SWIM}"})) == CHAIN
