import csv
import shutil
from pathlib import Path

import pytest

from spacy_argmine import formats
from spacy_argmine.experiments.report._results import PUBLISHED

REPORT = Path("training/experiments/grid/report")
RELEASED = Path(__file__).with_name("released")


def rows(name):
    with (REPORT / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("study", ["sampling", "claims"])
def test_cells_that_have_not_run_say_so(save, experiment, grids, study):
    result = experiment("report", save(grids[study]), plots=True)
    assert result.stderr.startswith("0 of the")
    assert {row["macro_f1"] for row in rows(f"{study}.csv")} == {"not run"}
    assert all(Path(line).stat().st_size for line in result.stdout.splitlines())
    for ending in ("md", "tex"):
        assert "not run" in (REPORT / f"{study}.{ending}").read_text(encoding="utf-8")


def test_the_sampling_report(save, experiment, grids):
    name = "=scs_50% | $x^$"
    samplers = dict(zip(["ub", name], grids["sampling"]["samplers"].values(), strict=True))
    grid = save(grids["sampling"], samplers=samplers, seeds=[0, 1], scored_per_class=5)
    experiment("run", grid, "--only", "train=mtc")
    experiment("report", grid, plots=True)

    own = [row for row in rows("sampling.csv") if row["train"] == row["test"] == "mtc"]
    by = {(row["sampler"] or row["baseline"], row["protocol"]): row for row in own}
    ub, other = by["ub", "all pairs"], by[f"'{name}", "all pairs"]
    gap = float(other["macro_f1"]) - float(ub["macro_f1"])
    assert float(other["minus_ub"]) == pytest.approx(gap, abs=2e-4)
    assert (ub["n"], by["position", "all pairs"]["n"]) == ("2", "1")
    assert (by["ub", "paper"]["paper_roberta"], ub["paper_roberta"]) == ("0.63", "")
    assert not by[f"'{name}", "paper"]["minus_ub"]
    markdown, latex = (
        (REPORT / f"sampling.{e}").read_text(encoding="utf-8") for e in ("md", "tex")
    )
    assert "| ub | the paper's RoBERTa | 63 | 75 | 69 |" in markdown
    assert r"| =scs\_50% \| $x^$ | tiny |" in markdown
    assert r"=scs\_50\% \textbar{} \$x\textasciicircum{}\$ & tiny &" in latex


def test_the_claim_report(save, experiment, grids):
    grid = save(grids["claims"], scenarios=["S1", "S2", "S3"])
    experiment("run", grid, "--only", "corpus=mtc,all")
    experiment("report", grid)

    by = {(row["scenario"], row["train"], row["test"]): row for row in rows("claims.csv")}
    alone, without = by["S1", "mtc", "mtc"], by["S3", "all but mtc", "all"]
    assert (alone["n"], alone["paper_macro_f1"], without["paper_macro_f1"]) == ("3", "0.82", "")
    for row in (alone, without):
        gap = float(row["macro_f1"]) - float(row["position"])
        assert float(row["minus_position"]) == pytest.approx(gap, abs=2e-4)
        assert float(row["low"]) <= float(row["macro_f1"]) <= float(row["high"])
    assert by["S1", "cmv", "cmv"]["macro_f1"] == "not run"


def test_a_test_without_annotated_documents_has_no_score(save, experiment, grids, sources):
    graphs = list(formats.read(sources["aaec"]))
    Path("blind").mkdir()
    formats.write(graphs[:8], "blind/train.jsonl")
    formats.write(graphs[8:10], "blind/dev.jsonl")
    formats.write([graph.without("relations") for graph in graphs[10:]], "blind/test.jsonl")
    corpora = [sources["mtc"], "blind"]
    grid = save(grids["sampling"], corpora=corpora, split="corpus", scored_per_class=5)
    experiment("run", grid, "--index", 0)
    experiment("report", grid)
    assert {row["test"] for row in rows("sampling.csv") if row["n"] != "0"} == {"mtc"}


def test_an_empty_pool_has_its_total(save, experiment, grids):
    never = {"@samplers": "argmine.PremiseClaimSampler.v1"}
    untyped = [graph.without("types") for graph in formats.read(grids["sampling"]["corpora"][0])]
    for name in ("one", "two"):
        formats.write(untyped, f"{name}.jsonl")
    grid = save(grids["sampling"], corpora=["one.jsonl", "two.jsonl"], samplers={"never": never})
    experiment("run", grid, "--only", "kind=statistics")
    experiment("report", grid)
    assert "| total | never | 0 |" in (REPORT / "sampling.md").read_text(encoding="utf-8")


def test_the_published_rows_add_up_to_the_papers_averages():
    tables = [*PUBLISHED["in_dataset"].values(), *PUBLISHED["cross_dataset"].values()]
    means = [round(sum(row.values()) / 6, 2) for table in tables for row in table.values()]
    assert means[:8] == [77.17, 79, 56.17, 55.33, 79, 74.33, 81.67, 72.83]
    assert means[8:] == [43, 42.33, 41.67, 34, 33, 35.83]
    for pools in (PUBLISHED["pools"][sampler] for sampler in ("lcs", "sss")):
        assert sum(pools.values()) == 2 * pools["total"]


@pytest.mark.parametrize("study", ["sampling", "claims"])
def test_the_first_releases_cells_give_the_same_scores(save, experiment, study):
    shutil.copytree(RELEASED / study, "old")
    result = experiment("report", "old/grid.yml", "--dir", "old", "-o", REPORT)
    assert "does the rest" not in result.stderr
    assert (REPORT / f"{study}.csv").read_text() == Path(f"old/{study}.csv").read_text()


def test_without_matplotlib_the_tables_are_written(save, experiment, grids):
    result = experiment("report", save(grids["sampling"]), plots=False)
    assert "spacy-argmine[plots]" in result.stderr
    assert {path.suffix for path in REPORT.iterdir()} == {".md", ".tex", ".csv"}
