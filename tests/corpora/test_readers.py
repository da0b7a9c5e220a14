"""What the catalogue does to each corpus, shown on texts of our own."""

import json

import pytest

from corpus_files import brat, save, under
from spacy_argmine.corpora.catalogue import _acsp, _aifdb, _cmv, _plain, _stance
from spacy_argmine.formats import Report
from spacy_argmine.graph import Graph, Proposition

THREAD = """<?xml version="1.0"?>
<thread ID="t7">
<title><claim type="evaluation">CMV: Parks & pools should be free.</claim></title>
<source>the forum</source>
<OP author="first">

<premise id="1" rel="support" rid="a" ref="title"> Entry costs &#163;5</premise> and \
<premise id='2' rel="support" rid="a" ref="title">wages are low</premise>.
<!--><claim id="9">A discarded try.</claim></!-->
</OP>
<reply id="r1" author="second">
<claim id="3" rel="rebuttal" ref="title_1">Upkeep (<premise id="4" rel="support" ref="3">\
heating &amp;gt; all else</premise>) needs paying</claim>.
<reply id="r2" author="first">
<claim id="1" rel="understand" ref="3">I see</claim>, <premise id="5" rel="support" ref="1">\
it is cold</premise>, <premise id="6" rel="support" ref="77">sadly</premise>.
</reply>
</thread>
<!--><premise id="8">Left over.</premise></!-->
"""


def propositions(graph):
    return [(p.label, graph.text_of(p)) for p in graph.propositions]


def pairs(graph):
    return [pair[:3] for pair in graph.pairs]


def test_cmv_reads_malformed_files_as_they_were_meant(tmp_path):
    report = Report()
    [graph] = _cmv.read(save(tmp_path, {"positive/1.xml": THREAD.encode()}), report)["train"]
    assert graph.text == (
        "CMV: Parks & pools should be free.\n\nEntry costs £5 and wages are low.\n\n"
        "Upkeep (heating > all else) needs paying.\n\nI see, it is cold, sadly."
    )
    assert propositions(graph)[:5] == [
        ("major_claim", "CMV: Parks & pools should be free."),
        ("premise", "Entry costs £5"),
        ("premise", "wages are low"),
        ("claim", "Upkeep (heating > all else) needs paying"),
        ("premise", "heating > all else"),
    ]
    assert [p.speaker for p in graph.propositions[2:6]] == ["first", "second", "second", "first"]
    assert (graph.id, graph.group, graph.links[0].sources) == ("positive/1", "t7", ("T2", "T3"))
    assert pairs(graph) == [
        ("T2", "support", "T1"),
        ("T3", "support", "T1"),
        ("T4", "attack", "T1"),
        ("T4", "attack", "T2"),
        ("T5", "support", "T4"),
        ("T7", "support", "T6"),
    ]
    assert {note.kind for note in report} == {
        "malformed XML",
        "repeated id, read as the nearest",
        "relation to no other unit",
    }


def test_acsp_loses_its_markup_and_joins_its_parts(tmp_path):
    text = (
        '<?xml version="1.0"?>\n<Document name="x">\n  0f3a\n  <Title>Cloth</Title>\n\n'
        "  <H1>1 Results</H1>\n    Our solver, unlike theirs, is stable for dt &lt; 1. "
        "No run diverged. It never fails.\n  </Document>"
    )
    spans = [
        ("own_claim", "Our solver"),
        ("own_claim", "is stable for dt &lt; 1"),
        ("data", "No run diverged"),
        ("background_claim", "It never fails"),
    ]
    lines = [
        f"T{n}\t{label} {text.index(words)} {text.index(words) + len(words)}\t{words}"
        for n, (label, words) in enumerate(spans, 1)
    ] + [
        "R1\tparts_of_same Arg1:T2 Arg2:T1",
        "R2\tsupports Arg1:T3 Arg2:T2",
        "R3\tsupports Arg1:T3 Arg2:T1",
        "R4\tsemantically_same Arg1:T4 Arg2:T2",
        "R5\tcontradicts Arg1:T3 Arg2:T4",
    ]
    files, report = {"A01.txt": text.encode(), "A01.ann": "\n".join(lines).encode()}, Report()
    [graph] = _acsp.read(save(tmp_path, files), report)["train"]
    assert graph.text == (
        "Cloth\n\n1 Results\n\nOur solver, unlike theirs, is stable for dt < 1. "
        "No run diverged. It never fails."
    )
    assert propositions(graph) == [
        ("claim", "Our solver is stable for dt < 1"),
        ("premise", "No run diverged"),
        ("claim", "It never fails"),
    ]
    assert pairs(graph) == [("T3", "support", "T1"), ("T3", "attack", "T4")]
    assert (len(graph.claims), len(graph.links)) == (3, 3)
    assert [(note.kind, note.detail) for note in report] == [
        ("relation that repeats another", "R3")
    ]


def test_maps_lose_their_repeats_and_are_grouped_by_what_they_share(tmp_path):
    def nodeset(*numbers):
        nodes = [{"nodeID": str(n), "type": "I", "text": f"Stop {n} is busy"} for n in numbers]
        edges = [
            {"fromID": str(numbers[1]), "toID": "99"},
            {"fromID": "99", "toID": str(numbers[0])},
        ]
        nodes.append({"nodeID": "99", "type": "MA", "text": "Default Rephrase"})
        return json.dumps({"nodes": nodes, "edges": edges, "locutions": []}).encode()

    maps = {1: (1, 2, 3, 4, 5, 6, 7), 2: (1, 2, 3), 3: (3, 4, 5), 4: (6, 7), 5: (6, 7), 6: (2, 7)}
    files, report = {f"nodeset{n}.json": nodeset(*ids) for n, ids in maps.items()}, Report()
    graphs = _aifdb.read(save(tmp_path, files), report)["train"]
    assert [(graph.id, graph.group) for graph in graphs] == [
        ("nodeset2", "nodeset2"),
        ("nodeset3", "nodeset2"),
        ("nodeset4", "nodeset4"),
    ]
    assert len(report.by_kind()["dropped", "map that repeats other maps"]) == 3
    assert [(link.label, link.source_label) for link in graphs[0].links] == [("support", "MA")]


def test_a_cdcp_claim_is_a_policy_or_value_that_supports_nothing(tmp_path):
    annotations = {
        "prop_offsets": [[0, 10], [10, 25], [25, 36], [36, 50]],
        "prop_labels": ["policy", "value", "fact", "value"],
        "reasons": [[[1, 1], 0]],
    }
    files = {
        "1.txt": b"Ban calls. They are rude. I get ten. Mail is fine.",
        "1.ann.json": json.dumps(annotations).encode(),
    }
    save(tmp_path, under("train", files) | under("test", files))
    [graph] = _plain.read_cdcp(tmp_path, Report())["test"]
    assert [p.label for p in graph.propositions] == ["claim", "premise", "premise", "claim"]
    assert [p.source_label for p in graph.propositions] == annotations["prop_labels"]
    assert [graph.text[c.start : c.end] for c in graph.claims] == ["Ban calls.", "Mail is fine."]


def test_a_partial_attack_of_abstrct_is_an_attack(tmp_path):
    for n, path in enumerate(_plain._ABSTRCT_FOLDERS.values()):
        save(tmp_path / path, brat(str(n), n, relation="Partial-Attack"))
    [link] = _plain.read_abstrct(tmp_path, Report())["test-mixed"][0].links
    assert (link.label, link.source_label) == ("attack", "Partial-Attack")


@pytest.mark.parametrize("end", [b"", b"\r"])
def test_aaec_follows_its_split_file(tmp_path, end):
    save(tmp_path / "brat-project-final", brat("essay001", 1) | brat("essay002", 2))
    table = b'"ID";"SET"\r"essay001";"TEST"\r"essay002";"TRAIN"' + end
    splits = _plain.read_aaec(save(tmp_path, {"train-test-split.csv": table}), Report())
    assert (splits["test"][0].id, splits["train"][0].id) == ("essay001", "essay002")


def test_stsb_rows(tmp_path):
    row = b'"Yes, it ""runs"".",It works.,3.8\r\n'
    save(tmp_path, {f"stsb-en-{name}.csv": row for name in ("train", "dev", "test")})
    assert _plain.read_stsb(tmp_path, Report())["dev"] == [
        {"sentence1": 'Yes, it "runs".', "sentence2": "It works.", "score": 3.8}
    ]


def test_aif_propositions_become_sentences_and_turns_paragraphs():
    text = "buses are late\nare they?\n\nthey are not"
    ranges = [(0, 14), (15, 24), (26, 38)]
    given = Graph(
        text,
        tuple(Proposition(str(n), (range_,)) for n, range_ in enumerate(ranges)),
        layers={"propositions": "gold"},
    )
    graph = _aifdb._punctuated(given)
    assert graph.text == "buses are late. are they?\n\nthey are not."
    assert propositions(graph) == propositions(given)


def test_argkp_gives_each_argument_its_stance_and_key_points(tmp_path):
    tables = {
        "arguments": "arg_id,argument,topic,stance\na,Ink fades. ,Use ink,-1\n",
        "key_points": "key_point_id,key_point,topic,stance\n"
        "k,It fades,Use ink,-1\nl,It stains,Use ink,-1\n"
        "m,It runs,Use ink,-1\nn,It lasts,Use ink,1\n",
        "labels": "arg_id,key_point_id,label\na,k,1\na,l,0\n",
    }
    for split, folder in (("train", "kpm"), ("dev", "kpm"), ("test", "test")):
        save(tmp_path, {f"{folder}_data/{k}_{split}.csv": v.encode() for k, v in tables.items()})
    [graph] = _stance.read_argkp(tmp_path, Report())["test"]
    assert propositions(graph) == [("claim", "Use ink"), ("premise", "Ink fades.")]
    assert (pairs(graph), graph.group) == ([("argument", "attack", "topic")], "use ink")
    matches = {point["text"]: point["match"] for point in graph.meta["key_points"]}
    assert matches == {"It fades": True, "It stains": False, "It runs": None}


def test_perspectrum_keeps_its_clusters(tmp_path):
    clusters = [
        {"pids": [1, 2], "stance_label_3": "SUPPORT"},
        {"pids": [3], "stance_label_3": "UNDERMINE"},
    ]
    texts = ["It lasts", "It endures", "It stains"]
    files = {
        "dataset_split": {"7": "dev"},
        "perspective_pool": [{"pId": n, "text": text} for n, text in enumerate(texts, 1)],
        "perspectrum_with_answers": [{"cId": 7, "text": "Use ink", "perspectives": clusters}],
    }
    save(tmp_path, {f"{name}_v1.0.json": json.dumps(data).encode() for name, data in files.items()})
    graphs = _stance.read_perspectrum(tmp_path, Report())["dev"]
    assert [(g.meta["argument"], g.pairs[0].label, g.meta["cluster"]) for g in graphs] == [
        ("It lasts", "support", "7/1"),
        ("It endures", "support", "7/1"),
        ("It stains", "attack", "7/2"),
    ]
