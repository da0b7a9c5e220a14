import csv
import json

import pytest
from typer.testing import CliRunner

from spacy_argmine.cli import app
from spacy_argmine.errors import ArgmineError

STATEMENT = "we should close the road now"


@pytest.fixture
def run(pair_pipeline, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, table=None):
        if table:
            (tmp_path / "in.csv").write_text(table, encoding="utf-8")
        command = ["relate", *arguments, "--pipeline", str(pair_pipeline)]
        result = CliRunner().invoke(app, command, catch_exceptions=False)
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
    assert "3 pairs: 1 attack, 1 blank or not read, 1 support." in result.stderr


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


def test_texts_stay_text_in_the_terminal(run):
    printed = run("in.csv", STATEMENT, table="text\nyes \x1b[31m\nnever\n").stdout
    assert "\x1b" not in printed
    assert len(printed.splitlines()) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Cars are loud."], "give the statement"),
        (["in.csv"], "--target-column.*'id', 'comment'"),
        (["in.csv", " "], "statement is blank"),
        (["Cars are loud.", "in.csv"], "this is a file"),
        (["my comments.csv", STATEMENT], "no such file"),
        (["in.csv", STATEMENT, "-o", "out.html"], "names no table"),
        (["in.csv", STATEMENT, "-o", "in.csv"], "also an input"),
        (["in.csv", STATEMENT, "--target-column", "id"], "Give one of them"),
    ],
)
def test_mistakes_are_explained(run, arguments, message):
    with pytest.raises(ArgmineError, match=message):
        run(*arguments, table="id,comment\n1,yes\n")
