import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
import spacy

from spacy_argmine import formats
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph

TEXTS = [f"Build bridge {n}. It saves {n * n} minutes." for n in range(40)]
COMMAND = ("in.csv", "--batch-size", "4", "-o")


def save(texts):
    Path("in.csv").write_text("\n".join(["text", *texts]))


def texts_of(calls):
    return [text for _, text in calls]


@pytest.fixture
def interrupted(analyze, seen, monkeypatch):
    """A run to out.jsonl that was stopped in the sixth of its ten batches."""
    save(TEXTS)
    with monkeypatch.context() as patch:
        patch.setenv("STAND_IN_INTERRUPT", TEXTS[21])
        assert analyze(*COMMAND, "out.jsonl").exit_code != 0
    assert not Path("out.jsonl").exists()
    seen()


def test_identical_texts_are_analysed_once(rows_of, seen):
    save(TEXTS * 3)
    rows = rows_of("in.csv")
    assert texts_of(seen()) == TEXTS
    assert [row["document_id"] for row in rows[::2]] == [str(n) for n in range(1, 121)]
    assert [row["score"] for row in rows[:80]] == [row["score"] for row in rows[160:]]


def test_a_log_gets_whole_lines_with_the_time_left(analyze, monkeypatch):
    monkeypatch.setattr("spacy_argmine.analysis._batches.monotonic", count(step=20).__next__)
    result = analyze(*(f"Build bridge {n}." for n in range(5)), "--batch-size", "1")
    assert result.stderr.splitlines() == [
        "2 of 5 texts, 00:40 gone, 01:00 left.",
        "4 of 5 texts, 01:20 gone, 00:20 left.",
        "5 documents: 5 analysed.",
    ]


def test_a_bad_document_is_reported_and_costs_only_itself(analyze, rows_of):
    save([*TEXTS[:5], "POISON is here.", *TEXTS[5:]])
    result = analyze("in.csv", "-o", "out.csv")
    assert result.exit_code == 0
    assert "in.csv, line 7: the pipeline failed (RuntimeError: cannot digest this)" in result.stderr
    assert "41 documents: 40 analysed, 1 not analysed." in result.stderr
    rows = rows_of("in.csv")
    assert [row["document_id"] for row in rows if row["note"]] == ["6"]
    assert sum(bool(row["supports"]) for row in rows) == 40


def test_a_later_success_drops_the_note_of_a_failure(analyze):
    failed = Graph("Go on.", id="a", meta={"note": "not analysed: no memory"})
    formats.write([failed, Graph("Stay.", id="b", meta={"note": "mine"})], "first.jsonl")
    analyze("first.jsonl", "-o", "second.jsonl")
    assert [graph.meta for graph in formats.read("second.jsonl")] == [{}, {"note": "mine"}]


def test_a_run_without_any_result_fails_and_leaves_the_old_output(analyze):
    Path("out.csv").write_text("old")
    with pytest.raises(ArgmineError, match="cannot digest this"):
        analyze("POISON is here.", "-o", "out.csv")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("out.csv", "old")]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_run_resumes_to_the_same_output(analyze, stand_in, stand_in_code, seen):
    save(TEXTS + TEXTS[:3])
    command = (*COMMAND, "out.xlsx", "--code", stand_in_code)
    killed = subprocess.run(
        [sys.executable, "-m", "spacy_argmine", "analyze", stand_in, *command],
        env={**os.environ, "STAND_IN_KILL": TEXTS[21]},
    )
    assert killed.returncode == -signal.SIGKILL
    seen()
    assert "Resuming with 20 of 40 texts done." in analyze(*command).stderr
    assert texts_of(seen()) == TEXTS[20:]
    analyze(*COMMAND, "unbroken.xlsx")
    assert Path("out.xlsx").read_bytes() == Path("unbroken.xlsx").read_bytes()
    assert {path.name for path in Path().iterdir()} == {"in.csv", "out.xlsx", "unbroken.xlsx"}


def test_a_resume_notices_a_changed_input(analyze, interrupted, seen):
    edited = [*TEXTS[:5], "Build a tunnel.", *TEXTS[6:]]
    save(edited)
    assert "inputs, options or pipeline changed" in analyze(*COMMAND, "out.jsonl").stderr
    assert texts_of(seen()) == edited[4:8] + edited[20:]
    analyze(*COMMAND, "unbroken.jsonl")
    assert Path("out.jsonl").read_bytes() == Path("unbroken.jsonl").read_bytes()


def test_a_resume_notices_changed_options(analyze, interrupted, seen):
    assert "changed since" in analyze("in.csv", "-o", "out.jsonl").stderr
    assert texts_of(seen()) == TEXTS


def test_a_resume_notices_a_changed_pipeline(analyze, interrupted, stand_in, seen):
    shutil.copytree(stand_in, "retrained")
    Path("retrained/sentencizer.json").write_text('{"punct_chars": ["."]}')
    assert "pipeline changed" in analyze(*COMMAND, "out.jsonl", pipeline="retrained").stderr
    assert texts_of(seen()) == TEXTS


def test_two_runs_do_not_share_an_output(analyze, interrupted):
    with closing(sqlite3.connect(".out.jsonl.resume")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(ArgmineError, match="another run is writing this"):
            analyze(*COMMAND, "out.jsonl")
    assert "Resuming" in analyze(*COMMAND, "out.jsonl").stderr


def test_a_strange_file_is_not_resumed_from_nor_replaced(analyze):
    Path(".out.csv.resume").write_text("my notes, which are no database")
    with pytest.raises(ArgmineError, match="Move or delete it"):
        analyze("Go on.", "-o", "out.csv")
    assert Path(".out.csv.resume").read_text() == "my notes, which are no database"


def test_the_vocabulary_stops_growing(analyze, stand_in, monkeypatch):
    monkeypatch.setattr("spacy_argmine.analysis._predictor._CHARACTERS_REMEMBERED", 10)
    analyze("Go on.")
    vocab = spacy.load(stand_in.resolve()).vocab
    before = sum(1 for _ in vocab), len(vocab.strings)
    analyze(*(f"Words like zorb{n} are new." for n in range(50)), "POISON frobs.")
    assert (sum(1 for _ in vocab), len(vocab.strings)) == before


@pytest.mark.parametrize("place", [4096, 8192, -900, -300])
def test_a_damaged_resume_file_is_named_or_done_again(analyze, interrupted, place):
    analyze(*COMMAND, "unbroken.jsonl")
    with Path(".out.jsonl.resume").open("r+b") as file:
        file.seek(place, os.SEEK_SET if place > 0 else os.SEEK_END)
        file.write(b"\xff" * 40)
    try:
        analyze(*COMMAND, "out.jsonl")
    except ArgmineError as error:
        assert "Move or delete it" in str(error)
    else:
        assert Path("out.jsonl").read_bytes() == Path("unbroken.jsonl").read_bytes()


def test_a_resume_notices_another_device(analyze, interrupted, seen, monkeypatch):
    monkeypatch.setattr("spacy_argmine.models.activate_gpu", int)
    assert "changed since" in analyze(*COMMAND, "out.jsonl", "--gpu-id", "0").stderr
    assert texts_of(seen()) == TEXTS


def test_the_resume_file_holds_no_text(interrupted):
    assert b"propositions" in (saved := Path(".out.jsonl.resume").read_bytes())
    assert b"bridge" not in saved


def test_a_text_that_exhausts_the_memory_says_so(rows_of):
    notes = [row["note"] for row in rows_of("Go on.", "HUGE is this one.")]
    assert notes[0] == "" and "not enough memory" in notes[1]


def test_repeated_ids_are_numbered_before_the_ranking(analyze):
    Path("in.csv").write_text("id,text\na,\na,Go on.\na,Perhaps stay.\n")
    analyze("in.csv", "--least-certain-first", "-o", "out.jsonl")
    assert [graph.id for graph in formats.read("out.jsonl")] == ["a#3", "a#2", "a"]
