"""`example.json` is a summary with every key in use."""

import json
from pathlib import Path

import pytest

from spacy_argmine.errors import InputError
from spacy_argmine.formats import Report
from spacy_argmine.keypoints import Summary, Verdict
from spacy_argmine.keypoints.codebook import read_codebook

EXAMPLE = Path(__file__).with_name("example.json")
POINT_KEYS_1 = "text count documents quotes share wordings side copies reasons objections by"


def example():
    return json.loads(EXAMPLE.read_bytes())


def test_a_summary_is_saved_and_loaded_whole(tmp_path):
    summary = Summary.load(EXAMPLE)
    assert summary.themes[0].key_points[0].verdicts[2] == Verdict("7", makes=False)
    summary.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_bytes()) == example()


def test_version_1_opens_whole_with_each_point_as_a_theme():
    old = example() | {"version": 1}
    del old["themes"], old["settings"]
    old["key_points"] = [{k: p[k] for k in POINT_KEYS_1.split()} for p in old["key_points"]]
    new = Summary.from_dict(old).to_dict()
    for before, point, theme in zip(
        *(old["key_points"], new["key_points"], new["themes"]), strict=True
    ):
        assert before.items() <= point.items()
        assert (theme["count"], theme["key_points"]) == (before["count"], [point["id"]])
    assert all(new[key] == old[key] for key in old.keys() - {"version", "key_points"})


def test_a_new_name_leaves_what_is_counted():
    point = Summary.load(EXAMPLE).key_points[0]
    twice = point.worded("Car-free").worded("No cars")
    assert (twice.text, twice.id, twice.counted) == ("No cars", point.id, point.counted)
    assert twice.worded(point.text) == point


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "Upgrade"),
        ({"themes": 7}, "no summary"),
        ({"key_points": []}, "no summary"),
        ({"documents": [{"id": "1"}]}, "at documents.0.text"),
    ],
)
def test_a_damaged_summary_is_refused_with_the_place(change, message):
    with pytest.raises(InputError, match=message):
        Summary.from_dict(example() | change)


@pytest.mark.parametrize("suffix", ["json", "html", "xlsx", "txt"])
def test_the_points_that_a_release_saved_serve_as_a_codebook(suffix):
    saved = EXAMPLE.parents[1] / "compatibility/0d6dc0d/summary.json"
    wanted = [[p["text"], *p["wordings"]] for p in json.loads(saved.read_bytes())["key_points"]]
    codebook = read_codebook(saved.with_suffix(f".{suffix}"), Report(), print)
    assert [point.counted for point in codebook.points] == wanted
