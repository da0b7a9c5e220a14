import json
from dataclasses import replace

import arguebuf
import pytest
from hypothesis import given

from exchange_files import CAFE, LINKS, as_people_save, read, sentences, write
from spacy_argmine.errors import InputError
from spacy_argmine.graph import Graph, Link
from strategies import graphs, round_trip_settings

NODES = [
    (1, "I", "Shut the café"),
    (2, "I", "It leaks"),
    (3, "I", "it is cold"),
    (4, "I", "A patch would do"),
    (5, "RA", "Default Inference"),
    (6, "CA", "Default Conflict"),
]
EDGES = [(2, 5), (3, 5), (5, 1), (4, 6), (6, 5)]


def content(nodes=NODES, edges=EDGES, **more):
    """A map with node n on line n + 1."""
    rows = (
        json.dumps({"nodeID": id_, "type": type_, "text": text}, ensure_ascii=False)
        for id_, type_, text in nodes
    )
    rest = {"edges": [{"edgeID": 1, "fromID": str(a), "toID": b} for a, b in edges], **more}
    return '{"nodes": [\n' + ",\n".join(rows) + "\n],\n" + json.dumps(rest)[1:]


def read_map(folder, *parts, **more):
    (folder / "map.json").write_bytes(content(*parts, **more).encode())
    [graph], notes = read(folder)
    return graph, notes


def written(graph, path):
    write([graph], path, format="aif")
    return json.loads(path.read_bytes())


@round_trip_settings
@given(graphs())
def test_round_trip(tmp_path, graph):
    written(graph, tmp_path / "map.json")
    assert read(tmp_path / "map.json") == ([graph], [])


@round_trip_settings
@given(graphs(labels=("support", "attack", "rephrase")))
def test_the_nodes_and_edges_alone_hold_the_argument(tmp_path, graph):
    data = written(graph, tmp_path / "map.json")
    del data["argmine"]
    (tmp_path / "map.json").write_text(json.dumps(data))
    [again], _ = read(tmp_path / "map.json")
    assert sentences(again) == sentences(graph)
    assert [again.text_of(p) for p in again.propositions] == [
        graph.text_of(p) for p in graph.propositions
    ]


@round_trip_settings
@given(graphs(labels=("support", "attack")))
def test_arguebuf_reads_our_maps(tmp_path, graph):
    theirs = arguebuf.load.dict(written(graph, tmp_path / "map.json"))

    def words(node):
        if isinstance(node, arguebuf.AtomNode):
            return node.plain_text
        return f"<{type(node.scheme).__name__.lower()}>"

    assert len(theirs.atom_nodes) == len(graph.propositions)
    assert sentences(graph) == sorted(
        (
            " & ".join(sorted(words(n) for n in sources if isinstance(n, arguebuf.AtomNode))),
            words(scheme).strip("<>"),
            words(target),
        )
        for scheme in theirs.scheme_nodes.values()
        for sources in [theirs.incoming_nodes(scheme)]
        for target in theirs.outgoing_nodes(scheme)
    )


def test_speakers_are_written_as_locutions(tmp_path):
    spoken = tuple(replace(p, speaker="The chair") for p in CAFE.propositions)
    data = written(replace(CAFE, propositions=spoken), tmp_path / "map.json")
    assert len(arguebuf.load.dict(data).atom_nodes) == 4
    del data["argmine"]
    (tmp_path / "map.json").write_text(json.dumps(data))
    [graph], _ = read(tmp_path / "map.json")
    assert [p.speaker for p in graph.propositions] == ["The chair"] * 4


def test_says_what_other_tools_will_not_see(tmp_path):
    links = (replace(LINKS[0], label="Elaborates", score=0.5, meta={"note": "x"}),)
    lost = write([replace(CAFE, links=links)], tmp_path / "map.json")
    assert [kind.removesuffix(" (only argmine reads them back)") for kind in lost] == [
        "offsets",
        "types",
        "scores",
        "the relation 'Elaborates', written as an inference of that name",
        "annotation metadata",
    ]


@pytest.mark.parametrize(
    ("label", "type_"),
    [("Partial-Attack", "CA"), ("disagreement", "CA"), ("undermines", "CA"), ("Restates", "MA")],
)
def test_other_labels_take_the_node_type_that_they_name(tmp_path, label, type_):
    data = written(replace(CAFE, links=(Link("r", ("b",), "a", label),)), tmp_path / "map.json")
    assert data["nodes"][-1] == {"nodeID": "5", "text": label, "type": type_}


def test_a_folder_keeps_every_document(tmp_path):
    documents = [CAFE, Graph("Not annotated.", id="plain")]
    write(documents, tmp_path / "maps", format="aif")
    assert read(tmp_path / "maps")[0] == documents


def test_edits_to_the_map_outrank_the_stored_graph(tmp_path):
    data = written(CAFE, tmp_path / "map.json")
    next(node for node in data["nodes"] if node["type"] == "RA")["type"] = "CA"
    (tmp_path / "map.json").write_text(json.dumps(data))
    [graph], notes = read(tmp_path / "map.json")
    assert [link.label for link in graph.links] == ["attack", "attack"]
    assert (graph.text, graph.id, graph.assembled) == (CAFE.text, "cafe", False)
    assert notes == ["types and scores of a map that was edited after it was written"]


@as_people_save
def test_reads_linked_premises_and_undercuts_however_saved(tmp_path, encode):
    (tmp_path / "My map (1).JSON").write_bytes(encode(content()))
    [graph], _ = read(tmp_path)
    assert sentences(graph) == sentences(CAFE)
    assert graph.layers == {"propositions": "gold", "relations": "gold"}
    assert (graph.id, graph.assembled) == ("My map (1)", True)


def test_a_text_that_the_nodes_quote_gives_offsets(tmp_path):
    (tmp_path / "map.txt").write_bytes(CAFE.text.encode())
    graph, notes = read_map(tmp_path)
    assert (graph.text, graph.assembled, notes) == (CAFE.text, False, [])
    assert list(graph.extents.values()) == list(CAFE.extents.values())


@pytest.mark.parametrize("order_from", ["clock", "transcript"])
def test_a_dialogue_is_in_the_order_of_speaking(tmp_path, order_from):
    nodes = [
        *[(1, "I", "the hall leaks"), (2, "I", "the hall should shut"), (3, "RA", "")],
        *[(4, "L", "Guest : well it does leak"), (5, "YA", "Asserting")],
        *[(6, "L", "Host : should we shut it"), (7, "YA", "Questioning")],
    ]
    edges = [(1, 3), (3, 2), (4, 5), (5, 1), (6, 7), (7, 2)]
    times = [{"nodeID": 4, "start": "2020-01-01 10:01"}, {"nodeID": 6, "start": "2020-01-01 10:00"}]
    if order_from == "transcript":
        (tmp_path / "map.txt").write_text("Should we shut it?<br>Well, it does leak.")
    graph, _ = read_map(tmp_path, nodes, edges, locutions=times if order_from == "clock" else [])
    assert graph.text == "the hall should shut\n\nthe hall leaks"
    assert [p.speaker for p in graph.propositions] == ["Host", "Guest"]


@pytest.mark.parametrize(
    ("nodes", "edges", "note"),
    [
        ([], [(1, 2)], "edge between propositions, with no relation node"),
        ([], [(1, 99)], "edge to a node that does not exist"),
        ([(7, "RA", "")], [(7, 1)], "relation that lacks a proposition at one end"),
        ([(7, "CA", "")], [(1, 7), (7, 7)], "relation that lacks a proposition at one end"),
        ([(7, "I", " ")], [], "proposition without text"),
        ([(7, "XY", "")], [], "node of an unknown type"),
    ],
)
def test_what_is_no_argument_is_dropped_and_reported(tmp_path, nodes, edges, note):
    graph, notes = read_map(tmp_path, NODES + nodes, EDGES + edges)
    assert sentences(graph) == sentences(CAFE)
    assert note in notes


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"It leaks"}', '"It leaks"', "line 4: this is not valid JSON"),
        ('"nodeID": 3', '"nodeID": 2', "line 4: two nodes have the id '2'. Renumber"),
        ('"type": "CA", ', "", 'line 7: a node lacks its "nodeID" or its "type". Correct'),
        ('"fromID": "4", ', "", 'line 9: an edge lacks its "fromID"'),
        ('"It leaks"', "[" * 5000 + "]" * 5000, "nested more than 100 levels"),
    ],
    ids=["syntax", "twins", "node", "edge", "deep"],
)
def test_a_broken_map_is_named_or_skipped(tmp_path, old, new, message):
    (tmp_path / "good.json").write_bytes(content().encode())
    (tmp_path / "bad.json").write_bytes(content().replace(old, new).encode())
    with pytest.raises(InputError, match=f"bad.json.*{message}"):
        read(tmp_path)
    kept, notes = read(tmp_path, skip_broken=True)
    assert ([graph.id for graph in kept], notes.count("broken file")) == (["good"], 1)


def test_a_locution_that_starts_with_much_space_is_read_at_once(tmp_path):
    nodes = [(1, "I", "it leaks"), (2, "L", " " * 100_000 + "it leaks"), (3, "YA", "Asserting")]
    graph, _ = read_map(tmp_path, nodes, [(2, 3), (3, 1)])
    assert [p.speaker for p in graph.propositions] == [None]
