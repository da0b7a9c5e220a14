import csv
import json

import pytest
from typer.testing import CliRunner

from spacy_argmine.cli import app
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import read_rows

STATEMENT = "we should close the road now"


@pytest.fixture
def run(pair_pipeline, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, table=None, stdin=None):
        if table:
            (tmp_path / "in.csv").write_text(table, encoding="utf-8")
        command = ["relate", *arguments, "--pipeline", str(pair_pipeline)]
        result = CliRunner().invoke(app, command, stdin, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return run


def test_one_pair(run):
    assert run("yes yes", STATEMENT).stdout.startswith("support (support ")


def test_a_column_against_a_statement_accounts_for_every_row(run, tmp_path):
    table = "id,comment,ward\n=1+1,never,North\nb,,South\nc,yes,East\n"
    result = run("in.csv", STATEMENT, "-o", "out.csv", "--keep-column", "ward", table=table)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [(row["label"], row["ward"]) for row in rows] == [
        ("attack", "North"),
        ("", "South"),
        ("support", "East"),
    ]
    assert "line 3" in rows[1]["note"]
    assert not rows[0]["id"].startswith("=")
    assert "3 pairs: 1 attack, 1 with no label, 1 support." in result.stderr


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("Target;Source\n", []),
        ("claim;premise\n", []),
        ("motion;said\n", ["--target-column", "motion", "--text-column", "said"]),
    ],
)
def test_a_table_of_pairs(run, header, options):
    table = f"{header}{STATEMENT};never\n{STATEMENT};yes\n;yes\n"
    rows = json.loads(run("in.csv", "--json", *options, table=table).stdout)
    assert [row["label"] for row in rows] == ["attack", "support", None]
    assert (rows[0]["source"], rows[0]["target"]) == ("never", STATEMENT)


def test_a_table_without_a_header_has_sources_first(run, tmp_path):
    table = f"yes yes yes.,{STATEMENT}.\nnever never never.,{STATEMENT}.\n"
    run("in.csv", "-o", "out.jsonl", table=table)
    rows = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [row["label"] for row in rows] == ["support", "attack"]


def test_a_table_of_pairs_may_have_any_suffix(run, tmp_path):
    (tmp_path / "pairs.txt").write_text(f"source;target\nnever;{STATEMENT}\n")
    assert run("pairs.txt", "--from", "csv").stdout.startswith("attack")


def test_a_placeholder_takes_no_side(run):
    table = "id,comment\n1,See attached letter.\n2,never\n3,[removed]\n"
    rows = json.loads(run("in.csv", STATEMENT, "--json", table=table).stdout)
    assert [row["label"] for row in rows] == [None, "attack", None]
    assert rows[0]["note"].endswith("line 2: the text holds no answer")


def test_a_thread_may_come_from_standard_input(run):
    printed = run("-", "--reply-column", "answers", stdin=THREAD).stdout
    assert "2 to 1: never" in printed


def test_texts_stay_text_in_the_terminal(run):
    printed = run("in.csv", STATEMENT, table="text\nyes \x1b[31m\nnever\n").stdout
    assert "\x1b" not in printed
    assert len(printed.splitlines()) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Cars are loud."], "give the statement"),
        (["-"], "give the statement"),
        (["."], "give the statement"),
        (["in.csv"], "--target-column.*'id', 'comment'"),
        (["in.csv", " "], "statement is blank"),
        (["Cars are loud.", "in.csv"], "this is a file"),
        (["my comments.csv", STATEMENT], "no such file"),
        (["in.csv", STATEMENT, "-o", "out.html"], "names no table"),
        (["in.csv", STATEMENT, "-o", "in.csv"], "also an input"),
        (["in.csv", STATEMENT, "--target-column", "id"], "Give one of them"),
        (["in.csv", STATEMENT, "--reply-column", "id"], "Give one of them"),
    ],
)
def test_mistakes_are_explained(run, arguments, message):
    with pytest.raises(ArgmineError, match=message):
        run(*arguments, table="id,comment\n1,yes\n")


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("id,topic\n7,We should close the road.\n", []),
        ("conclusion,sent\nWe should close the road.,2024-05-01\n", []),
        ("id,claim\n7,We should close the road.\n", ["--text-column", "claim"]),
        ("id,view\n7,We should close the road.\n", ["--target-column", "view"]),
        ("text,claim\nWe should close the road.,We should close the road.\n", []),
    ],
)
def test_a_text_is_never_set_against_itself(run, table, options):
    with pytest.raises(ArgmineError, match=r"Give (the|a) statement"):
        run("in.csv", *options, table=table)


THREAD = f"""id,answers,user,text
1,,ash,{STATEMENT}
2,1,birch,never
3,1,cedar,yes
4,1,ash,yes yes
5,99,birch,yes
6,1,birch,[deleted]
7,6,cedar,never
8,1,,never never
"""
AUTHORS = [
    ["author", "posts", "replies", "support", "attack", "supported", "attacked"],
    ["birch", 3, 1, 0, 1, 0, 0],
    ["ash", 2, 0, 0, 0, 1, 2],
    ["cedar", 2, 1, 1, 0, 0, 0],
]


def test_each_post_of_a_thread_is_accounted_for(run):
    found = json.loads(run("in.csv", "--reply-column", "answers", "--json", table=THREAD).stdout)
    assert [row["label"] or row["note"].partition(": ")[2] for row in found["rows"]] == [
        *("it opens a thread", "attack", "support", "support"),
        "its parent '99' is not in the input",
        *("it has no text to read", "its parent has no text to read", "attack"),
    ]
    assert (found["rows"][1]["target"], found["rows"][1]["parent_author"]) == (STATEMENT, "ash")
    assert [list(author.values()) for author in found["authors"]] == AUTHORS[1:]


def test_the_authors_are_in_the_terminal_and_in_each_output(run, tmp_path):
    printed = run("in.csv", "--reply-column", "answers", table=THREAD).stdout
    assert "2 to 1: never" in printed
    assert "ash 2 0 0 0 1 2" in " ".join(printed.split())
    for suffix in ("csv", "xlsx", "jsonl"):
        run("in.csv", "--reply-column", "answers", "-o", f"out.{suffix}")
    expected = [list(map(str, row)) for row in AUTHORS]
    assert read_rows("out-authors.csv") == read_rows("out.xlsx", sheet="Authors") == expected
    assert read_rows("out-authors.jsonl") == expected
    assert read_rows("out.csv")[2][:4] == ["2", "1", "birch", "ash"]


def test_the_authors_never_replace_the_input(run, tmp_path):
    (tmp_path / "out-authors.csv").write_text(THREAD)
    with pytest.raises(ArgmineError, match="also an input"):
        run("out-authors.csv", "--reply-column", "answers", "-o", "out.csv")


def test_nested_replies_need_no_option(run, tmp_path):
    inner = {"author": "ash", "body": "yes", "replies": []}
    reply = {"author": "birch", "body": f"> {STATEMENT}\n\nnever", "replies": [inner]}
    (tmp_path / "in.json").write_text(
        json.dumps([{"author": "ash", "body": STATEMENT, "replies": [reply]}])
    )
    rows = json.loads(run("in.json", "--json").stdout)["rows"]
    assert [row["parent_author"] for row in rows] == ["", "ash", "birch"]
    assert rows[1]["label"] == "attack"


def test_each_file_of_a_folder_has_its_own_parents(run, tmp_path):
    (tmp_path / "threads").mkdir()
    for when in ("now", "today"):
        table = f"id,parent,text\n1,,we should close the road {when}\n2,1,yes\n"
        (tmp_path / f"threads/{when}.csv").write_text(table)
    rows = json.loads(run("threads", "--reply-column", "parent", "--json").stdout)["rows"]
    assert [row["target"].split()[-1] for row in rows if row["label"]] == ["now", "today"]
