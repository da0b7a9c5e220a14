import json

import pytest

from exchange_files import as_people_save, read, sentences
from spacy_argmine import formats
from spacy_argmine.errors import InputError

TEXT = "Shut the café. It\nleaks."
MEANING = [("It\nleaks", "support", "Shut the café")]


def result(id_, type_, **value):
    return {"id": id_, "type": type_, "from_name": type_, "to_name": "shown", "value": value}


CLAIM = result("a", "labels", start=0, end=13, text="Shut the café", labels=["Claim"])
PREMISE = result("b", "labels", start=15, end=23, text="It\\nleaks", labels=["Premise"])
ARROW = {"type": "relation", "from_id": "b", "to_id": "a", "direction": "right"}
SUPPORT = ARROW | {"labels": ["Supports"]}


def answer(*results, **more):
    return {"id": 1, "completed_by": 3, "was_cancelled": False, "result": results, **more}


def task(*annotations, id_=7, data=None, **more):
    data = data or {"ward": "The long-suffering North of town", "comment": TEXT}
    return {"id": id_, "annotations": annotations, "predictions": [], "data": data, **more}


FULL = task(answer(CLAIM, PREMISE, SUPPORT))


def read_json(folder, value, **options):
    (folder / "project-1.json").write_text(json.dumps(value))
    return read(folder, **options)


@as_people_save
def test_reads_an_export_however_saved(tmp_path, encode):
    (tmp_path / "Project 1.JSON").write_bytes(
        encode(json.dumps([FULL], indent=1, ensure_ascii=False))
    )
    [graph], _ = read(tmp_path)
    assert (formats.detect(tmp_path), graph.id, sentences(graph)) == ("labelstudio", "7", MEANING)
    assert graph.layers == dict.fromkeys(("claims", "propositions", "types", "relations"), "gold")
    assert graph.meta == {"ward": FULL["data"]["ward"], "annotator": "3"}


@pytest.mark.parametrize(
    "value",
    [
        FULL,
        [{"id": 7, "data": FULL["data"], "completions": FULL["annotations"]}],
        answer(CLAIM, PREMISE, SUPPORT, task={"id": 7, "data": FULL["data"]}),
        [
            task(
                answer(
                    SUPPORT | {"from_id": "a", "to_id": "b", "direction": "left"}, CLAIM, PREMISE
                )
            )
        ],
    ],
    ids=["one task", "completions", "cloud storage", "arrow to the left"],
)
def test_reads_each_shape(tmp_path, value):
    [graph], notes = read_json(tmp_path, value)
    assert (graph.id, sentences(graph), notes) == ("7", MEANING, [])


def test_json_min_has_spans_and_says_that_it_lacks_relations(tmp_path):
    regions = [CLAIM["value"], PREMISE["value"]]
    short = {"text": TEXT, "id": 7, "label": regions, "annotator": 3, "annotation_id": 1}
    [graph], [note] = read_json(tmp_path, [short])
    assert [p.label for p in graph.propositions] == ["claim", "premise"]
    assert "relations" not in graph.layers and "export JSON" in note


def test_an_arrow_both_ways_is_two_links_and_one_without_a_label_is_reported(tmp_path):
    [graph], notes = read_json(
        tmp_path, [task(answer(CLAIM, PREMISE, ARROW | {"direction": "bi"}))]
    )
    assert [pair[:3] for pair in graph.pairs] == [("b", "relation", "a"), ("a", "relation", "b")]
    assert notes == ["relation without a label, read as 'relation'"]


def test_other_controls_go_to_the_metadata(tmp_path):
    tone = result("a", "choices", start=0, end=13, text="Shut the café", choices=["Angry"])
    remark = result("a", "textarea", start=0, end=13, text=["Ask again"])
    [graph], _ = read_json(
        tmp_path, [task(answer(tone, remark, CLAIM, result("c", "rating", rating=4)))]
    )
    [claim] = graph.propositions
    assert (claim.label, claim.meta) == ("claim", {"choices": "Angry", "textarea": "Ask again"})
    assert graph.meta["rating"] == 4


def test_only_a_submitted_annotation_is_gold(tmp_path):
    tasks = [
        FULL,
        task(answer(), id_=8),
        task(answer(CLAIM, was_cancelled=True), id_=9),
        task(id_=10, predictions=[{"result": [CLAIM]}]),
    ]
    graphs, notes = read_json(tmp_path, tasks)
    assert [(len(g.layers), len(g.propositions)) for g in graphs] == [
        (4, 2),
        (4, 0),
        (0, 0),
        (0, 0),
    ]
    assert notes == ["skipped task", "predictions that nobody submitted"]


def test_a_project_without_spans_does_not_say_that_there_are_none(tmp_path):
    [graph], _ = read_json(tmp_path, [task(answer(result("c", "choices", choices=["Calm"])))])
    assert graph.layers == {}


def test_chooses_an_annotator(tmp_path):
    other = answer(CLAIM, completed_by={"id": 4, "email": "two@example.org"})
    both, [note] = read_json(tmp_path, [task(*FULL["annotations"], other)])
    assert len(both) == 2 and "--annotator" in note
    [graph], _ = read(tmp_path, annotator="two@example.org")
    assert len(graph.propositions) == 1


def test_quotes_tell_how_offsets_count(tmp_path):
    region = result("a", "labels", start=3, end=11, text="It leaks", labels=["Claim"])
    [graph], notes = read_json(tmp_path, [task(answer(region), data={"text": "🚌 It leaks"})])
    assert (graph.extents, notes) == ({"a": (2, 10)}, ["offsets that count UTF-16 units"])


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (task(answer(CLAIM), data={"text": "/data/upload/1/a.txt"}), "only its address"),
        (task(answer(CLAIM), data={"text": "Open the pool. It is dry."}), "a quotes 'Shut"),
        (task(answer(result("a", "hypertextlabels", start="/p", startOffset=0))), "lies in HTML"),
        (task(answer(CLAIM, PREMISE | {"to_name": "reply"})), "several texts"),
        (task(answer(result("a", "labels", start=0))), "`end` of a region is missing"),
    ],
)
def test_a_broken_task_is_named_or_skipped(tmp_path, bad, message):
    (tmp_path / "a.json").write_text(f"[\n{json.dumps(FULL)},\n{json.dumps(bad)}\n]")
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        read(tmp_path)
    assert len(read(tmp_path, skip_broken=True)[0]) == 1


def test_a_region_without_a_quote_does_not_choose_the_text(tmp_path):
    region = result("a", "labels", start=0, end=4, labels=["Claim"])
    [graph], _ = read_json(tmp_path, [task(answer(region), data={"text": TEXT, "ward": "None"})])
    assert (graph.text, graph.meta["ward"]) == (TEXT, "None")
