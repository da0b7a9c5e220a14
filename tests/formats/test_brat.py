from dataclasses import replace

import pytest
from hypothesis import given

from brat_files import LINKS, MEANING, TEXT, annotations, meaning, save
from spacy_argmine import formats
from spacy_argmine.errors import InputError
from spacy_argmine.graph import Graph, Link, Proposition
from strategies import graphs, round_trip_settings, structure

ANN = annotations()
CRLF = TEXT.replace("\n", "\r\n")
GOLD = dict.fromkeys(("claims", "propositions", "types", "relations"), "gold")


def read_one(folder, **files):
    report = formats.Report()
    [graph] = formats.read(save(folder, **files), report=report)
    return graph, [note.kind for note in report]


def test_reads_types_relations_and_stances(tmp_path):
    graph, notes = read_one(tmp_path)
    assert (meaning(graph), graph.text, graph.id, notes) == (MEANING, TEXT, "square", [])
    assert graph.layers == GOLD
    assert [link.source_label for link in graph.links] == ["supports", "Against"]
    assert [TEXT[c.start : c.end] for c in graph.claims] == [MEANING[0][0][1], MEANING[0][2][1]]


@pytest.mark.parametrize(
    ("text", "ann", "note"),
    [
        (TEXT, annotations(count=lambda s: len(s.encode())), "UTF-8 bytes"),
        (TEXT, annotations(count=lambda s: len(s.encode("utf-16-le")) // 2), "UTF-16 units"),
        (CRLF, ANN, "CRLF as one character"),
        (TEXT, annotations(CRLF), "LF as two characters"),
        (CRLF, annotations(count=lambda s: len(s.encode())), "UTF-8 bytes and CRLF as one"),
        (CRLF, annotations(CRLF), None),
        ("\ufeff" + TEXT, "\ufeff" + ANN, None),
        ("\ufeff" + TEXT, annotations("\ufeff" + TEXT), None),
        (TEXT, ANN.replace("\n", "\r\n\r\n"), None),
        (TEXT, ANN.replace("\n", "\r"), None),
        (TEXT, ANN.replace("\t", "    "), None),
        (TEXT, ANN.replace("Premise", "PREMISE").replace("Arg", "arg").replace("T2", "t2"), None),
        (TEXT, ANN.replace("Arg1:T2 Arg2:T1", "Arg2:T1 Arg1:T2"), None),
        (TEXT, ANN.replace("MajorClaim", "Major Claim"), None),
        (TEXT, ANN.replace("grows when", "grows\nwhen"), "runs onto the next line"),
        (TEXT, ANN.replace("52 80", "54 82"), "moved onto the words"),
        (TEXT, ANN.replace("52 80", "51 80"), "white space at the edge"),
        (TEXT, ANN + LINKS, "repeated line"),
    ],
)
def test_files_as_people_save_them_give_the_same_graph(tmp_path, text, ann, note):
    graph, notes = read_one(tmp_path, text=text, ann=ann)
    assert meaning(graph) == MEANING
    assert not graph.text.startswith("\ufeff")
    assert note in notes[0] if note else notes == []


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "utf-8-sig", "cp1252"])
def test_encodings_give_the_same_graph(tmp_path, encoding):
    text = TEXT.replace("🚲", "€")
    clean, _ = read_one(tmp_path / "clean", text=text)
    assert read_one(tmp_path / "saved", text=text, encoding=encoding)[0] == clean


@pytest.mark.parametrize(
    ("ann", "line", "cause"),
    [
        (ANN.replace("52 80", "52 800"), 2, "do not fit a text"),
        (ANN.replace("52 80", "80 52"), 2, "do not fit a text"),
        (ANN.replace("52 80", "20 48"), 2, "the quoted words stand at 52 80"),
        (ANN.replace("52 80", "52 x"), 2, "no brat annotation"),
        (ANN.replace("T3\t", "what is this\nT3\t"), 3, "no brat annotation"),
        (ANN.replace("Arg2:T1", "Arg2:T9"), 4, "names T9"),
        (ANN + "E1\tClaim:T9\n", 6, "E1 names T9"),
        (ANN.replace(" Arg2:T1", ""), 4, "no brat annotation"),
        (ANN.replace("T3\t", "T1\t"), 3, "already used on line 1"),
    ],
)
def test_a_broken_file_names_its_line(tmp_path, ann, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_one(tmp_path, ann=ann)
    assert (caught.value.path, caught.value.line) == (str(tmp_path / "square.ann"), line)


def test_a_missing_text_is_named(tmp_path):
    (save(tmp_path) / "square.txt").unlink()
    with pytest.raises(InputError, match=r"square\.txt, is missing"):
        list(formats.read(tmp_path))


def test_not_annotated_is_not_none(tmp_path):
    spans_only = ANN.removesuffix(LINKS)
    save(tmp_path, "a", ann=spans_only)
    save(tmp_path, "b", ann="\n")
    (tmp_path / "c.txt").write_text("Nobody has opened this one.")
    (tmp_path / "README.txt").write_text("About the corpus.")
    a, b, c = formats.read(tmp_path)
    assert (set(a.layers), b.layers, c.layers) == ({"claims", "propositions", "types"}, {}, {})
    save(tmp_path, "d")
    assert next(formats.read(tmp_path)).layers == GOLD


def test_own_labels_stay_and_give_no_claims(tmp_path):
    ann = ANN.replace("MajorClaim", "Thesis").replace("Claim", "Worry").replace("Premise", "Why")
    graph, _ = read_one(tmp_path, ann=ann.replace("supports", "backs"))
    assert [p.label for p in graph.propositions] == ["Thesis", "Why", "Worry"]
    assert [link.label for link in graph.links] == ["backs"]
    assert graph.propositions[2].meta == {"Stance": "Against"}
    assert "claims" not in graph.layers


REST = (
    "R2\tattacks Arg1:T3 Arg2:R1\n*\tSame T1 T3\nM1\tHedged T3\nA2\tHedged T3\n"
    "N1\tReference T1 Map:42\tThe square\nN2\tReference T1 Wiki:7\tSquare\n"
    "#1\tAnnotatorNotes T2\tunsure,\nask again\n"
)


def test_reads_the_rest_of_the_standoff_format(tmp_path):
    graph, notes = read_one(tmp_path, ann=ANN + REST)
    assert [(link.sources, link.label, link.target) for link in graph.links[1:3]] == [
        (("T3",), "attack", "R1"),
        (("T3",), "Same", "T1"),
    ]
    assert [p.meta for p in graph.propositions[:2]] == [
        {"Reference": "Map:42; Wiki:7"},
        {"AnnotatorNotes": "unsure,\nask again"},
    ]
    assert (graph.propositions[2].meta["Hedged"], notes) == (True, [])
    assert read_one(tmp_path, ann=ANN + "\n\n" + REST)[0] == graph


def test_attributes_and_normalisations_are_written_back(tmp_path):
    graph, _ = read_one(tmp_path / "in", ann=ANN + REST.replace(",\n", ", "))
    formats.write([graph], tmp_path / "out")
    assert next(formats.read(tmp_path / "out")).propositions == graph.propositions
    assert "N2\tReference T1 Wiki:7\t\n" in (tmp_path / "out/square.ann").read_text("utf-8")


def test_an_event_is_its_trigger_with_a_link_from_each_argument(tmp_path):
    events = "E1\tMajorClaim:T1 Supports:E2 Supports2:T3 \nE2\tPremise:T2\nA1\tHedged E2\n"
    graph, notes = read_one(tmp_path, ann=ANN.removesuffix(LINKS) + events)
    assert [pair[:3] for pair in graph.pairs] == [("T2", "support", "T1"), ("T3", "support", "T1")]
    assert graph.propositions[1].meta == {"Hedged": True}
    assert [note.partition(",")[0] for note in notes] == ["event", "event"]


def test_an_empty_span_is_dropped_with_its_relations(tmp_path):
    graph, notes = read_one(tmp_path, ann=ANN + "T4\tClaim 5 5\t\nR4\tsupports Arg1:T4 Arg2:T1\n")
    assert (meaning(graph), notes) == (
        MEANING,
        ["span without words", "relation of a dropped span"],
    )


def test_a_stance_does_not_repeat_a_relation_to_the_major_claim(tmp_path):
    graph, _ = read_one(tmp_path / "in", ann=ANN + "R2\tattacks Arg1:T3 Arg2:T1\t\n")
    assert [link.id for link in graph.links] == ["R1", "R2"]
    assert graph.propositions[2].meta == {"Stance": "Against"}
    formats.write([graph], tmp_path / "out")
    assert list(formats.read(tmp_path / "out")) == [graph]


def test_offsets_without_quotes_are_counted_so_that_no_word_is_cut(tmp_path):
    lines = annotations(count=lambda s: len(s.encode())).removesuffix(LINKS).splitlines()
    ann = "".join(line.rpartition("\t")[0] + "\n" for line in lines) + LINKS
    graph, notes = read_one(tmp_path, ann=ann)
    assert (meaning(graph), notes) == (MEANING, ["offsets that count UTF-8 bytes"])


@round_trip_settings
@given(graph=graphs())
def test_round_trip(tmp_path_factory, graph):
    folder = tmp_path_factory.mktemp("brat")
    report = formats.Report()
    formats.write([graph], folder, report=report)
    [back] = formats.read(folder, report=report)
    assert structure(back) == structure(_joined_across_line_breaks(graph))
    assert report.notes == []


def _joined_across_line_breaks(graph):
    """Fragments with only a line break between them are how brat spells one span."""

    def join(fragments):
        gap = graph.text[fragments[0][1] : fragments[-1][0]]
        return ((fragments[0][0], fragments[-1][1]),) if gap.isspace() else fragments

    joined = (replace(p, fragments=join(p.fragments)) for p in graph.propositions)
    return replace(graph, propositions=tuple(joined))


def test_a_brat_file_is_written_as_it_was_read(tmp_path):
    formats.write(formats.read(save(tmp_path / "in")), tmp_path / "out")
    assert (tmp_path / "out/square.ann").read_text(encoding="utf-8") == ANN
    conf = (tmp_path / "out/annotation.conf").read_text()
    assert "MajorClaim\n" in conf
    assert "attack\tArg1:<ENTITY>" in conf
    assert "Stance\tArg:<ENTITY>, Value:Against" in conf


def test_corrected_predictions_read_back_as_gold(tmp_path):
    predicted = Graph(
        "Shut it. It leaks. It is old.",
        (
            Proposition("p1", ((0, 8),), "claim", 0.9),
            Proposition("p2", ((9, 18),), "premise", 0.8),
            Proposition("p3", ((19, 29),), "premise", 0.7),
        ),
        (Link("r1", ("p2", "p3"), "p1", "support", 0.6, unpaired=("p3",)),),
        layers=dict.fromkeys(("propositions", "types", "relations"), "predicted"),
        id="pool",
    )
    report = formats.Report()
    formats.write([predicted], tmp_path, report=report)
    assert {note.kind for note in report} == {"scores", "layer origins"}
    assert next(formats.read(tmp_path)).links[0].unpaired == ("T3",)

    ann = tmp_path / "pool.ann"
    ann.write_text(ann.read_text().replace("support Arg1:T2", "attack Arg1:T2"))
    [gold] = formats.read(tmp_path)
    assert gold.layers == GOLD
    assert [(link.sources, link.label, link.score) for link in gold.links] == [
        (("T2",), "attack", None),
        (("T3",), "support", None),
    ]
    assert all(p.score is None for p in gold.propositions)


def written(folder, *graphs):
    report = formats.Report()
    formats.write(graphs, folder, report=report)
    return [(note.kind, note.detail) for note in report]


def test_nul_is_written_as_a_mark_of_the_same_length(tmp_path):
    text = "\0Shut\0\0it\0"
    spans = (Proposition("T1", ((1, 9),), meta={"AnnotatorNotes": "a\0"}),)
    lost = written(tmp_path, Graph(text, spans, layers={"propositions": "gold"}, id="a"))
    [back] = formats.read(tmp_path)
    assert (back.text, back.extents) == (text.replace("\0", "\ufffd"), {"T1": (1, 9)})
    assert lost == [("NUL characters, written as U+FFFD", "a")]


def test_labels_are_written_in_ascii_and_read_back_as_they_were(tmp_path):
    spans = (
        Proposition("T1", ((0, 4),), "主张", meta={"Stärke": "groß"}),
        Proposition("T2", ((5, 7),), "Prämisse(🚲)"),
    )
    layers = dict.fromkeys(("propositions", "types", "relations"), "gold")
    graph = Graph("Shut it", spans, (Link("R1", ("T2",), "T1", "stützt"),), layers=layers, id="a")
    [(kind, _)] = written(tmp_path, graph)
    assert "ASCII" in kind and list(formats.read(tmp_path)) == [graph]
    assert all((tmp_path / name).read_bytes().isascii() for name in ("a.ann", "annotation.conf"))
    assert "st_x00fc_tzt | stützt\n" in (tmp_path / "visual.conf").read_text("utf-8")


def test_says_which_documents_a_mixed_folder_makes_look_annotated(tmp_path):
    full, _ = read_one(tmp_path / "in")
    before, after = (replace(full.without("relations"), id=id_) for id_ in ("before", "after"))
    lost = written(tmp_path / "mixed", before, full, Graph("Not yet.", id="bare"), after)
    kind = "the mark that relations were not annotated, since other documents have them"
    assert lost == [(kind, "before"), (kind, "after")]
    assert written(tmp_path / "alike", before, after) == []


@pytest.mark.parametrize(
    "label", ["Контраргумент_к_основному_тезису_автора", "a_x00e4_", "\U00100000"]
)
def test_any_escaped_label_reads_back(tmp_path, label):
    spans = (Proposition("T1", ((0, 4),), label), Proposition("T2", ((5, 7),), label))
    layers = dict.fromkeys(("propositions", "types", "relations"), "gold")
    graph = Graph("Shut it", spans, (Link("R1", ("T2",), "T1", label),), layers=layers, id="a")
    written(tmp_path, graph)
    assert list(formats.read(tmp_path)) == [graph]
