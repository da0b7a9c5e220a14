import json
import re
from pathlib import Path

import pytest
from hypothesis import given

from spacy_argmine import formats
from spacy_argmine.errors import InputError
from strategies import graphs, round_trip_settings

LINE = (
    '{"text": "Shut it. It leaks.", "propositions": [{"id": "a", "fragments": [[0, 8]], '
    '"label": "claim"}, {"id": "b", "fragments": [[9, 18]], "label": "premise"}], '
    '"links": [{"id": "r", "sources": ["b"], "target": "a", "label": "support"}]}'
)


def read(folder, content, encoding="utf-8", **options):
    (folder / "a.jsonl").write_bytes(content.encode(encoding))
    return list(formats.read(folder / "a.jsonl", **options))


@round_trip_settings
@given(graph=graphs())
def test_round_trip(tmp_path_factory, graph):
    path = tmp_path_factory.mktemp("jsonl") / "a.jsonl"
    both = [graph, graph.without("claims", "propositions")]
    formats.write(both, path)
    assert list(formats.read(path)) == both
    assert len(path.read_text(encoding="utf-8").splitlines()) == 2


def test_layers_follow_from_a_line_written_by_hand(tmp_path):
    [graph] = read(tmp_path, LINE)
    assert graph.layers == dict.fromkeys(("claims", "propositions", "types", "relations"), "gold")
    assert [claim[:2] for claim in graph.claims] == [(0, 8)]
    [graph] = read(tmp_path, LINE.partition(', "links"')[0] + "}")
    assert "relations" not in graph.layers


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_as_people_save_them_give_the_same_graphs(tmp_path, encoding):
    line = LINE.replace("Shut", "Shût")
    assert read(tmp_path, f"\r\n{line}\r\n \r\n{line}", encoding) == read(tmp_path, line) * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE[:-9], "not valid JSON"),
        ("[1]", "the line is"),
        (LINE.replace("[[0, 8]]", "[0, 8]"), r"`propositions\[0\].fragments\[0\]` .* is 0"),
        (LINE.replace("[[0, 8]]", '[["0", 8]]'), "should be a valid integer"),
        (LINE.replace("[[0, 8]]", "[[0, 80]]"), "outside the text"),
        (LINE.replace('["b"]', '"b"'), "should be a valid array"),
        (LINE.replace('"links"', '"lnks"'), "`lnks` of the document is no known key"),
        (LINE.replace('"target": "a", ', ""), r"`links\[0\].target` of the document is missing"),
        (LINE.replace('"target": "a"', '"target": "z"'), "'z', which does not exist"),
        (LINE.replace("{", '{"version": 2, ', 1), "Upgrade"),
        (LINE.replace("{", '{"version": "1", ', 1), "`version` of the document"),
        ("{", "a line of its own"),
        ("```json", "Remove any code fence"),
        (LINE + " // checked", "Remove any code fence, comment"),
        (LINE[:-1] + ", }", "comma after a last item"),
        (LINE.replace("{", '{"text": "Another text here.", ', 1), "'text' stands twice"),
        (LINE.replace("Shut", "\\ud83dhut"), "half of a character"),
        ("[" * 100_000, "nested more than 100"),
        ('{"meta": ' + "[" * 200 + "]" * 200 + "}", "nested more than 100"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_line_is_named_or_skipped(tmp_path, line, cause):
    content = f"{LINE}\n\n{line}\n{LINE}\n"
    with pytest.raises(InputError, match=cause) as caught:
        read(tmp_path, content)
    assert caught.value.line == 3
    report = formats.Report()
    assert len(read(tmp_path, content, skip_broken=True, report=report)) == 2
    assert [(note.action, note.line) for note in report] == [("skipped", 3)]


def test_spellings_are_made_uniform_only_in_a_line_without_a_version(tmp_path):
    line = LINE.replace('"claim"', '"Claim"').replace('"support"', '"SUPPORTS"')
    by_hand, stored = read(tmp_path, line + "\n" + line.replace("{", '{"version": 1, ', 1))
    assert (by_hand.links[0].label, by_hand.links[0].source_label) == ("support", "SUPPORTS")
    assert [claim[:2] for claim in by_hand.claims] == [(0, 8)]
    assert (stored.propositions[0].label, stored.links[0].label) == ("Claim", "SUPPORTS")


@pytest.mark.parametrize(("shift", "unit"), [(2, "UTF-16 units"), (6, "UTF-8 bytes")])
def test_offsets_in_other_units_are_named(tmp_path, shift, unit):
    def line(shift, **more):
        spans = [{"id": "a", "fragments": [[3 + shift, 17 + shift]]}]
        return json.dumps({"text": "🚌🚌 Buses run late whenever", "propositions": spans, **more})

    [graph] = read(tmp_path, line(0))
    assert graph.text_of(graph.propositions[0]) == "Buses run late"
    with pytest.raises(InputError, match=unit):
        read(tmp_path, line(shift))
    [graph] = read(tmp_path, line(shift, version=1))
    assert graph.propositions[0].fragments == ((3 + shift, 17 + shift),)


def test_says_when_a_text_no_longer_fits_its_offsets(tmp_path):
    report = formats.Report()
    read(tmp_path, LINE + "\n" + LINE.replace("Shut", "Please shut"), report=report)
    assert [(n.kind, n.line) for n in report] == [("span that cuts a word, read as it stands", 2)]


def test_an_empty_file_is_reported(tmp_path):
    report = formats.Report()
    assert read(tmp_path, "\n", report=report) == []
    assert [note.kind for note in report] == ["empty file"]


def test_plain_texts_are_no_annotations(tmp_path):
    assert read(tmp_path, '{"text": "Hello."}', format="jsonl")[0].layers == {}
    assert formats.detect(tmp_path / "a.jsonl") is None


def test_the_documented_example_is_what_we_write(tmp_path):
    page = (Path(__file__).parents[2] / "docs/reference/formats.md").read_text(encoding="utf-8")
    example = json.loads(re.search(r"```json\n(.*?)```", page, re.S)[1])
    formats.write(read(tmp_path, json.dumps(example)), tmp_path / "b.jsonl")
    assert json.loads((tmp_path / "b.jsonl").read_text(encoding="utf-8")) == example
