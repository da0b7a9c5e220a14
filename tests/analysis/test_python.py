"""`spacy_argmine.analyze`, and `mine`, through which other commands get their graphs."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

import spacy_argmine
from spacy_argmine import formats
from spacy_argmine.analysis import mine, split_arguments
from spacy_argmine.cli import app
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph

TABLE = "id,ward,text\na,North,Build it. It helps.\nb,South,\nc,North,Perhaps wait.\n"


def test_results_are_a_sequence_of_graphs(analyze, stand_in, seen):
    Path("in.csv").write_text(TABLE)
    results = spacy_argmine.analyze([Path("in.csv"), Graph("yes/no", id="d")], stand_in)
    assert (len(results), seen()) == (4, [])
    assert [graph.id for graph in results] == ["a", "b", "c", "d"]
    assert (results[0].meta, len(results[0].links)) == ({}, 1)
    assert results[1:][0].meta["note"] == "the text is empty"
    assert (results[-1].text, results.counts.analysed, len(seen())) == ("yes/no", 3, 3)
    with pytest.raises(IndexError):
        results[4]


@pytest.mark.parametrize("least_certain_first", [False, True])
def test_an_index_does_not_go_through_all_documents(analyze, stand_in, least_certain_first):
    texts = [Graph(f"Build bridge {n}.") for n in range(100)]
    results = spacy_argmine.analyze(texts, stand_in, least_certain_first=least_certain_first)
    graphs, steps = list(results), []
    results._store._db.set_progress_handler(lambda: steps.append(1), 1)
    assert results[-1] == graphs[-1]
    assert len(steps) < 2 * len(texts)
    assert results[::-1] == graphs[::-1]


def test_two_loops_over_the_results_share_the_work(analyze, stand_in, seen):
    texts = ["Go on.", "POISON is here.", "Stay here."]
    results = spacy_argmine.analyze(texts, stand_in, batch_size=1)
    first, second = iter(results), iter(results)
    graphs = [next(first), *second, *first]
    assert [graph.text for graph in graphs] == [texts[0], *texts, *texts[1:]]
    assert ([text for _, text in seen()], results.counts.failed) == (texts, 1)


def test_the_function_writes_what_the_command_does(analyze, stand_in):
    Path("in.csv").write_text(TABLE)
    analyze("in.csv", "--text-column", "text", "-o", "command.csv")
    spacy_argmine.analyze("in.csv", stand_in, text_columns="text", output="function.csv")
    assert Path("function.csv").read_bytes() == Path("command.csv").read_bytes()


def test_saved_results_are_not_mined_again(analyze, stand_in, seen):
    Path("in.csv").write_text(TABLE)
    analyze("in.csv", "-o", "saved.jsonl")
    saved, _ = list(formats.read("saved.jsonl")), seen()
    with mine(formats.Texts(["saved.jsonl"]), "no such pipeline") as graphs:
        assert list(graphs) == saved
    with mine(formats.Texts(["saved.jsonl", "Stop it."]), str(stand_in)) as graphs:
        assert graphs[3].propositions and [text for _, text in seen()] == ["Stop it."]


def test_a_part_of_the_input_may_fail_whole(analyze, stand_in):
    said = []
    texts = formats.Texts(["POISON is here.", "HUGE is this one."], notify=said.append)
    with mine(texts, str(stand_in), output=Path("summary"), is_part=True) as graphs:
        poisoned, huge = (graph.meta["note"] for graph in graphs)
    assert "cannot digest this" in poisoned and "not enough memory" in huge
    assert [line.split(": ")[1] for line in said] == ["argument 1", "argument 2"]
    with pytest.raises(ArgmineError, match="Nothing could be analysed"), mine(texts, str(stand_in)):
        pass


@pytest.mark.parametrize("output", [None, "out.jsonl"])
def test_a_batch_that_fails_whole_stops_no_other(analyze, stand_in, output):
    texts = ["POISON is here.", "HUGE is this one.", "Go on.", "Stay here.", "POISON is last."]
    results = spacy_argmine.analyze(texts, stand_in, output=output, batch_size=2)
    assert [bool(graph.layers) for graph in results] == [False, False, True, True, False]
    assert results.counts.failed == 3


def test_the_pipeline_may_be_left_out(analyze, stand_in):
    Path("essays").mkdir()
    Path("essays/a.txt").write_text("Go.")
    assert split_arguments([]) == (None, [])
    assert split_arguments(["essays", "Go on."]) == (None, ["essays", "Go on."])
    assert split_arguments(["accurate", "essays"]) == ("accurate", ["essays"])
    assert split_arguments([str(stand_in)]) == (str(stand_in), [])
    Path("failed").mkdir()
    with pytest.raises(ArgmineError, match="this folder holds no pipeline"):
        analyze("Go on.", pipeline="failed")


def test_the_chosen_gpu_is_used(analyze, monkeypatch):
    chosen = []
    monkeypatch.setattr("spacy_argmine.models.activate_gpu", chosen.append)
    analyze("Go on.")
    analyze("Go on.", "--gpu-id", "1")
    assert chosen == ["1"]
    with pytest.raises(ArgmineError, match="Leave out --gpu-id or --ray"):
        analyze("Go on.", "--gpu-id", "1", "--ray", "local")


def test_a_speakers_name_is_no_part_of_a_proposition(rows_of):
    cue = "00:01.000 --> 00:02.000\n<v {}>{}\n\n".format
    Path("a.vtt").write_text("WEBVTT\n\n" + cue("Mayor", "Build it.") + cue("Clerk", "But why?"))
    assert [(row["speaker"], row["text"]) for row in rows_of("a.vtt")] == [
        ("Mayor", "Build it."),
        ("Clerk", "But why?"),
    ]


@pytest.mark.parametrize("suffix", ["html", "xlsx", "csv"])
def test_saved_results_convert_to_what_analyze_writes(analyze, seen, suffix):
    Path("in.csv").write_text(TABLE)
    for name in ("saved.jsonl", f"direct.{suffix}"):
        analyze("in.csv", "--keep-column", "ward", "-o", name)
    seen()
    CliRunner().invoke(app, ["convert", "saved.jsonl", f"later.{suffix}"], catch_exceptions=False)
    assert Path(f"later.{suffix}").read_bytes() == Path(f"direct.{suffix}").read_bytes()
    assert seen() == []
