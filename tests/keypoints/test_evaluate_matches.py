import json

import pytest
from typer.testing import CliRunner

from spacy_argmine.cli import app
from spacy_argmine.errors import InputError
from spacy_argmine.keypoints import evaluate_matches

CODED = """Comment,Key point
Close the bridge now.,Close the bridge
Do not close the bridge.,
Heat the pool.,Heat the pool
The water is icy.,heat the pool
Close the bridge shop.,
"""


def scores(tmp_path, table, **options):
    (tmp_path / "labels.csv").write_text(table)
    (found,) = evaluate_matches("matcher", [tmp_path / "labels.csv"], **options)["tests"].values()
    return found["matcher"]


def test_a_coded_table_lists_every_match(tmp_path):
    found = scores(tmp_path, CODED)["matches"][0]
    assert [found[key] for key in ("precision", "recall", "f1")] == pytest.approx([2 / 3] * 3)
    assert found["f1_interval"][0] < found["f1"] < found["f1_interval"][1]
    assert found["count_error"] == pytest.approx(2 / 3)


def test_a_codebook_says_what_a_code_stands_for(tmp_path):
    (tmp_path / "codes.txt").write_text("Heat the pool | The water is icy")
    found = scores(tmp_path, CODED, key_points=tmp_path / "codes.txt")["counts"][0]
    assert found == {"text": "Heat the pool", "coded": 2, "counted": 2, "both": 2}


def test_the_shared_tasks_score_takes_undecided_pairs_both_ways(tmp_path):
    rows = ["red fox,red fox,", "red fox den,red fox,1", "owl,red fox,0", "elk,red fox,1"]
    found = scores(tmp_path, "\n".join(["text,key_point,label", *rows]))
    assert found["ranking"] == {"strict": 0.25, "relaxed": 1.0}
    assert (found["matches"][0]["precision"], found["matches"][0]["recall"]) == (1.0, 0.5)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("text,other\nSwim,1\n", "no column 'key_point'"),
        ("text,key_point,match\nSwim,Swim,perhaps\n", "line 2: 'perhaps' is no verdict"),
        ("text,key_point,match\nSwim,Swim,0\n", "no text matches"),
    ],
)
def test_faulty_labels_are_named(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        scores(tmp_path, table)


def test_the_command_prints_and_saves_the_scores(tmp_path):
    (tmp_path / "labels.csv").write_text(CODED)
    arguments = [
        "evaluate",
        "matcher",
        str(tmp_path / "labels.csv"),
        "-o",
        str(tmp_path / "s.json"),
    ]
    assert "66.7" in CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
    saved = json.loads((tmp_path / "s.json").read_bytes())
    assert saved["tests"][arguments[2]]["matcher"]["texts"] == 5
