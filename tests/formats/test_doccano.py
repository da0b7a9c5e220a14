import json
import zipfile

import pytest

from exchange_files import as_people_save, read, sentences
from spacy_argmine import formats
from spacy_argmine.errors import ArgmineError, InputError

TEXT = "Shut the café. It leaks."
CLAIM = {"id": 4, "label": "Claim", "start_offset": 0, "end_offset": 13}
PREMISE = {"id": 5, "label": "Premise", "start_offset": 15, "end_offset": 23}
ARROW = {"id": 4, "from_id": 5, "to_id": 4, "type": "supports"}
EXAMPLE = {
    "id": 9,
    "text": TEXT,
    "entities": [CLAIM, PREMISE],
    "relations": [ARROW],
    "Comments": [],
}
UNOPENED = {"entities": [], "relations": []}
TRIPLES = [[0, 13, "Claim"], [15, 23, "Premise"]]
SPANS = [("claim", "Shut the café"), ("premise", "It leaks")]


def lines(*changes):
    return "".join(json.dumps(EXAMPLE | change, ensure_ascii=False) + "\n" for change in changes)


def read_lines(folder, content, **options):
    (folder / "all.jsonl").write_bytes(content.encode())
    return read(folder, **options)


def spans(graph):
    return [(p.label, graph.text_of(p)) for p in graph.propositions]


@as_people_save
def test_reads_an_export_however_saved(tmp_path, encode):
    (tmp_path / "All.JSONL").write_bytes(encode(lines({"ward": "North"}, {"id": 10} | UNOPENED)))
    (graph, unopened), _ = read(tmp_path)
    assert (spans(graph), sentences(graph)) == (SPANS, [("It leaks", "support", "Shut the café")])
    assert graph.layers == dict.fromkeys(("claims", "propositions", "types", "relations"), "gold")
    assert (graph.id, graph.meta, unopened.layers) == ("9", {"ward": "North"}, {})


@pytest.mark.parametrize(
    "example",
    [
        {"text": TEXT, "label": TRIPLES, "Comments": []},
        {"data": TEXT, "label": TRIPLES},
        {"text": TEXT, "labels": TRIPLES, "meta": {}},
        {"text": TEXT, "entities": TRIPLES, "label": ["complaint"]},
    ],
)
def test_reads_the_spans_of_each_release(tmp_path, example):
    [graph], notes = read_lines(tmp_path, json.dumps(example))
    assert (spans(graph), graph.id, notes) == (SPANS, "all-1", [])
    assert "relations" not in graph.layers


@pytest.mark.parametrize("first", [{}, {"relations": []}, UNOPENED])
def test_is_never_taken_for_prodigy(tmp_path, first):
    read_lines(tmp_path, lines(first))
    assert formats.detect(tmp_path) == "doccano"
    with pytest.raises(InputError, match="--from doccano"):
        read_lines(tmp_path, lines(first, {}), format="prodigy")


@pytest.mark.parametrize("more", [{"label": ["calm"]}, {"label": []}, {"entities": [{"tag": 1}]}])
def test_other_json_lines_are_not_taken_for_it(tmp_path, more):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": TEXT, **more}))
    assert formats.detect(tmp_path) is None


def test_offsets_from_a_browser_are_found(tmp_path):
    example = {
        "text": "🚌 Pipes leak and taps drip",
        "label": [[3, 13, "Claim"], [18, 27, "Claim"]],
    }
    [graph], notes = read_lines(tmp_path, json.dumps(example))
    assert [words for _, words in spans(graph)] == ["Pipes leak", "taps drip"]
    assert notes == ["offsets that count UTF-16 units"]


def test_a_zip_has_a_file_for_each_annotator(tmp_path):
    nobody = {"id": 11, "text": "Nobody opened this."} | UNOPENED
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("admin.jsonl", lines(UNOPENED, nobody))
        archive.writestr("one.jsonl", lines({}, nobody))
        archive.writestr("two.jsonl", lines({"relations": []}, nobody))

    def found(**options):
        graphs, notes = read(tmp_path / "export.zip", **options)
        return sorted((g.id, len(g.propositions), len(g.links)) for g in graphs), notes

    everybody, [note] = found()
    assert everybody == [("11", 0, 0), ("9", 2, 0), ("9", 2, 1)] and "--annotator" in note
    assert found(annotator="two")[0] == [("11", 0, 0), ("9", 2, 0)]
    assert found(annotator="admin")[0] == [("11", 0, 0), ("9", 0, 0)]
    with pytest.raises(ArgmineError, match="The annotators are admin, one, two"):
        found(annotator="three")


def test_a_relation_without_its_span_is_reported(tmp_path):
    [graph], notes = read_lines(tmp_path, lines({"entities": [CLAIM]}))
    assert (graph.links, notes) == ((), ["relation that lacks a proposition at one end"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"text": None}, "`text` is null"),
        ({"entities": [CLAIM | {"end_offset": 99}]}, "the offsets 0 99 of e4 do not fit"),
        ({"entities": [CLAIM, [1, 2]]}, "span 2 of `entities`"),
        ({"entities": [CLAIM, CLAIM]}, "the id 'e4' is used 2 times"),
        ({"relations": [{"from_id": 5, "to_id": 4}]}, r"`\[0\].type` of `relations` is missing"),
    ],
)
def test_a_broken_line_is_named_or_skipped(tmp_path, change, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        read_lines(tmp_path, lines({}, {"id": 1} | change))
    assert len(read(tmp_path, skip_broken=True)[0]) == 1


def test_accents_that_were_decomposed_after_annotation_shift_nothing(tmp_path):
    [graph], [note] = read_lines(tmp_path, lines({"text": TEXT.replace("é", "e\u0301")}))
    assert [words for _, words in spans(graph)] == ["Shut the cafe\u0301", "It leaks"]
    assert "accents as one character" in note


def test_an_id_that_is_null_is_no_id(tmp_path):
    graphs, _ = read_lines(tmp_path, lines({"id": None}, {"id": None}))
    assert [graph.id for graph in graphs] == ["all-1", "all-2"]


def test_an_annotator_is_not_mixed_up_with_one_whose_name_ends_alike(tmp_path):
    (tmp_path / "one.jsonl").write_bytes(lines({}).encode())
    (tmp_path / "the-other-one.jsonl").write_bytes(lines({"relations": []}).encode())
    [graph], _ = read(tmp_path, annotator="One")
    assert len(graph.links) == 1
