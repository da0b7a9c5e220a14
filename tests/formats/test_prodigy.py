"""Reading tasks that were made in Prodigy."""

import json

import pytest

from exchange_files import as_people_save, read, sentences
from spacy_argmine.errors import ArgmineError, InputError

CLAIM = {"start": 0, "end": 13, "token_start": 0, "token_end": 2, "label": "CLAIM"}
PREMISE = {"start": 15, "end": 23, "token_start": 4, "token_end": 5, "label": "PREMISE"}
TOKENS = [
    {"start": start, "end": end}
    for start, end in [(0, 4), (5, 8), (9, 13), (13, 14), (15, 17), (18, 23), (23, 24)]
]
BARE = {"head": 5, "child": 2, "label": "SUPPORTS"}
TASK = {
    "text": "Shut the café. It leaks.",
    "tokens": TOKENS,
    "spans": [CLAIM, PREMISE],
    "relations": [{**BARE, "head_span": PREMISE, "child_span": CLAIM}],
    "answer": "accept",
    "_view_id": "relations",
}
MEANING = [("It leaks", "support", "Shut the café")]


def lines(*changes):
    tasks = ({k: v for k, v in (TASK | change).items() if v is not None} for change in changes)
    return "".join(json.dumps(task, ensure_ascii=False) + "\n" for task in tasks)


def read_tasks(folder, *changes, **options):
    (folder / "tasks.jsonl").write_bytes(lines(*changes).encode())
    return read(folder, **options)


@as_people_save
def test_reads_a_task_however_saved(tmp_path, encode):
    (tmp_path / "My tasks.JSONL").write_bytes(encode(lines({}, {"meta": {"id": 7, "ward": "N"}})))
    (first, second), _ = read(tmp_path)
    assert sentences(first) == sentences(second) == MEANING
    assert [p.label for p in first.propositions] == ["claim", "premise"]
    assert first.layers == dict.fromkeys(("claims", "propositions", "types", "relations"), "gold")
    assert (first.id, second.id, second.meta) == ("My tasks-1", "7", {"ward": "N"})


@pytest.mark.parametrize("value", [TASK, [TASK]], ids=["task", "list"])
def test_reads_indented_json(tmp_path, value):
    (tmp_path / "tasks.json").write_text(json.dumps(value, indent=2))
    assert [sentences(graph) for graph in read(tmp_path)[0]] == [MEANING]


@pytest.mark.parametrize(
    "change",
    [
        {"relations": [BARE]},
        {"relations": [BARE], "tokens": None},
        {"relations": [{**BARE, "head_span": {"start": 18, "end": 23, "label": None}}]},
        {"spans": None},
        {"spans": [CLAIM, {"token_start": 4, "token_end": 5, "label": "PREMISE"}]},
        {"spans": [CLAIM, {**PREMISE, "start": 14}]},
    ],
)
def test_finds_the_ends_of_a_relation(tmp_path, change):
    [graph], _ = read_tasks(tmp_path, change)
    assert sentences(graph) == MEANING


@pytest.mark.parametrize(("shift", "unit"), [(1, "UTF-16 units"), (3, "UTF-8 bytes")])
@pytest.mark.parametrize("quoted", [True, False])
def test_the_words_tell_how_offsets_count(tmp_path, shift, unit, quoted):
    text, ranges = "🚌 Pipes leak and taps drip badly", [(2, 12), (17, 26)]
    spans = [
        {"start": start + shift, "end": end + shift, "text": text[start:end] if quoted else None}
        for start, end in ranges
    ]
    change = {"text": text, "spans": spans, "tokens": None, "relations": []}
    [graph], notes = read_tasks(tmp_path, change)
    assert (list(graph.extents.values()), notes) == (ranges, [f"offsets that count {unit}"])


def test_says_when_unquoted_spans_do_not_fit_the_text(tmp_path):
    _, notes = read_tasks(tmp_path, {"text": "Please shut the café. It leaks."})
    assert "span that cuts a word, read as it stands" in notes


def test_only_accepted_annotation_is_gold(tmp_path):
    changes = [{"answer": "reject"}, {"answer": "ignore"}, {"_view_id": "choice"}, {"answer": None}]
    [graph], notes = read_tasks(tmp_path, *changes)
    assert set(graph.layers.values()) == {"predicted"}
    assert notes == [
        "rejected task",
        "ignored task",
        "task of an interface that cannot edit spans",
        "task without an answer, read as predicted and not as gold",
    ]


def test_not_annotated_differs_from_none(tmp_path):
    spans_only = {"relations": None, "_view_id": "spans_manual"}
    early_and_empty = {"relations": None, "spans": None, "_view_id": None}
    untouched = {**early_and_empty, "answer": None}
    graphs, _ = read_tasks(tmp_path, spans_only, early_and_empty, untouched)
    spans = {"claims", "propositions", "types"}
    assert [set(graph.layers) for graph in graphs] == [spans, spans, set()]


def test_chooses_an_annotator(tmp_path):
    answers = [{"_annotator_id": "cafe-one"}, {"_annotator_id": "cafe-two", "relations": []}]
    both, notes = read_tasks(tmp_path, *answers)
    assert len(both) == 2 and "--annotator" in notes[0]
    [graph], _ = read_tasks(tmp_path, *answers, annotator="two")
    assert (graph.links, graph.meta) == ((), {"annotator": "cafe-two"})
    with pytest.raises(ArgmineError, match="The annotators are cafe-one, cafe-two"):
        read_tasks(tmp_path, *answers, annotator="three")


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (lines({})[:60] + "\n", "this is not valid JSON"),
        (lines({"text": None}), "`text` of the task is missing. Add it"),
        (lines({"answer": "yes"}), "the answer is 'yes'. Make it accept"),
        (lines({"spans": [{**CLAIM, "end": 99}]}), "0-99 is no range"),
        (lines({"spans": [{**CLAIM, "text": "Open"}]}), "the span 0-13 quotes 'Open'"),
        (lines({"relations": [{**BARE, "head": 9}]}), "token 9 is named"),
        ('{"text": ' + "[" * 5000 + "\n", "the JSON is nested more than 100"),
    ],
    ids=["syntax", "text", "answer", "range", "quote", "token", "deep"],
)
def test_a_broken_line_is_named_or_skipped(tmp_path, bad, message):
    (tmp_path / "tasks.jsonl").write_bytes((lines({}) + bad + lines({})).encode())
    with pytest.raises(InputError, match=f"tasks.jsonl, line 2: {message}"):
        read(tmp_path)
    graphs, notes = read(tmp_path, skip_broken=True)
    assert (len(graphs), notes) == (2, ["broken document"])


def test_a_broken_task_of_a_list_names_its_line(tmp_path):
    (tmp_path / "tasks.json").write_bytes(f"[\n{lines({})},{lines({'answer': 'x'})}]".encode())
    with pytest.raises(InputError, match="line 3: the answer is 'x'"):
        read(tmp_path)


@pytest.mark.parametrize("tokens", [TOKENS, None])
@pytest.mark.parametrize(("head", "child"), [(1, 0), (2, 1)])
def test_the_numbers_of_spans_are_not_taken_for_tokens(tmp_path, tokens, head, child):
    change = {"relations": [{**BARE, "head": head, "child": child}], "tokens": tokens}
    with pytest.raises(InputError, match=r"last token of no span.*`token_end`, not as its number"):
        read_tasks(tmp_path, change)


def test_another_token_of_a_span_stands_for_it_and_is_reported(tmp_path):
    [graph], notes = read_tasks(tmp_path, {"relations": [{**BARE, "head": 4, "child": 0}]})
    assert (sentences(graph), notes) == (MEANING, ["relation that names no span's last token"])


@pytest.mark.parametrize("form", ["{}", "[{}]"])
def test_a_long_first_text_does_not_hide_the_format(tmp_path, form):
    task = lines({"text": TASK["text"] + " It drips." * 10_000})
    (tmp_path / "tasks.json").write_bytes(form.format(task).encode())
    assert [sentences(graph) for graph in read(tmp_path)[0]] == [MEANING]


def test_a_dropped_task_says_nothing_of_the_layers_of_others(tmp_path):
    untyped = {"spans": [{**CLAIM, "label": None}], "relations": None, "_view_id": None}
    [graph], _ = read_tasks(tmp_path, {"_view_id": "ner"}, untyped)
    assert graph.layers == {"propositions": "gold"}
