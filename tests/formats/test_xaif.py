import json
import re
from dataclasses import replace

from hypothesis import given

from exchange_files import CAFE, read, sentences, write
from spacy_argmine import formats
from spacy_argmine.graph import Graph, Link
from strategies import graphs, round_trip_settings


def written(graph, folder):
    write([graph], folder / "map.xaif.json")
    return json.loads((folder / "map.xaif.json").read_bytes())


def read_data(data, folder):
    (folder / "analysis.json").write_text(json.dumps(data))
    [graph], _ = read(folder / "analysis.json")
    return graph


@round_trip_settings
@given(graphs())
def test_round_trip(tmp_path, graph):
    written(graph, tmp_path)
    assert formats.detect(tmp_path) == "xaif"
    assert read(tmp_path) == ([graph], [])


@round_trip_settings
@given(graphs())
def test_ova_gets_a_place_for_every_node_and_text_that_stays_text(tmp_path, graph):
    data = written(graph, tmp_path)
    aif, ova = data["AIF"], data["OVA"]
    assert sorted(n["nodeID"] for n in ova["nodes"]) == sorted(n["nodeID"] for n in aif["nodes"])
    assert all(n["nodeID"].isdecimal() and n["visible"] for n in ova["nodes"])
    assert len({(n["x"], n["y"]) for n in ova["nodes"]}) == len(ova["nodes"])
    assert [(e["fromID"], e["toID"]) for e in ova["edges"]] == [
        (e["fromID"], e["toID"]) for e in aif["edges"]
    ]
    highlight = r'<span class="highlighted" id="node(\d+)">'
    statements = [n["nodeID"] for n in aif["nodes"] if n["type"] == "I"]
    assert sorted(re.findall(highlight, data["text"])) == sorted(statements)
    assert data["text"].count("</span>") == len(statements)
    assert "<" not in re.sub(f"{highlight}|</span>|<br>", "", data["text"])


@round_trip_settings
@given(graphs(fragments=False, overlaps=False, labels=("support", "attack")))
def test_a_map_that_ova_saved_again_keeps_its_text_and_offsets(tmp_path, graph):
    data = written(graph, tmp_path)
    again = read_data({key: data[key] for key in ("AIF", "text", "OVA")}, tmp_path)

    def spoken(graph):
        return [[part.replace("\r\n", "\n") for part in link] for link in sentences(graph)]

    assert (again.text, again.assembled) == (graph.text.replace("\r\n", "\n"), False)
    assert sorted(spoken(again)) == sorted(spoken(graph))


def test_a_cycle_is_laid_out(tmp_path):
    ring = (Link("r1", ("a",), "b", "attack"), Link("r2", ("b",), "a", "attack"))
    nodes = written(replace(CAFE, links=ring), tmp_path)["OVA"]["nodes"]
    assert len({(node["x"], node["y"]) for node in nodes}) == 6


def test_says_that_ova_cannot_open_an_empty_map(tmp_path):
    lost = write([Graph("Hello.")], tmp_path / "map.xaif")
    assert "a drawing, as OVA cannot open a map without propositions" in lost


def test_reads_the_dialect_of_oamf(tmp_path):
    nodes = [(0, "L", "it leaks"), (1, "YA", "Default Illocuting"), (2, "I", "it leaks")]
    aif = {
        "nodes": [{"nodeID": id_, "type": type_, "text": text} for id_, type_, text in nodes],
        "edges": [{"fromID": 0, "toID": 1}, {"fromID": 1, "toID": 2}],
        "locutions": [{"nodeID": 0, "personID": 0}],
        "participants": [{"participantID": 0, "firstname": "Host", "surname": "None"}],
        "schemefulfillments": None,
    }
    graph = read_data({"aif": aif, "ova": [], "text": {"txt": "Host it leaks"}}, tmp_path)
    assert [(graph.text_of(p), p.speaker) for p in graph.propositions] == [("it leaks", "Host")]


def test_reads_ova_2_with_its_highlights_and_enthymemes(tmp_path):
    nodes = [
        {"id": id_, "type": type_, "text": text, "participantID": "0"}
        for id_, (type_, text) in enumerate([("I", "No"), ("EN", "Fares rose"), ("CA", "CA")])
    ]
    edges = [{"from": nodes[1], "to": nodes[2]}, {"from": nodes[2], "to": nodes[0]}]
    text = 'No &amp; <span class="highlighted" id="node0">No</span>'
    graph = read_data({"nodes": nodes, "edges": edges, "analysis": {"txt": text}}, tmp_path)
    assert (graph.text, graph.extents) == ("No & No", {"0": (5, 7)})
    assert sentences(graph) == [("Fares rose", "attack", "No")]


def test_a_speaker_of_one_word_has_the_surname_that_oamf_gives(tmp_path):
    spoken = tuple(replace(p, speaker="Host") for p in CAFE.propositions)
    data = written(replace(CAFE, propositions=spoken), tmp_path)
    assert [(p["firstname"], p["surname"]) for p in data["AIF"]["participants"]] == [
        ("Host", "None")
    ]
    del data["argmine"]
    assert {p.speaker for p in read_data(data, tmp_path).propositions} == {"Host"}
