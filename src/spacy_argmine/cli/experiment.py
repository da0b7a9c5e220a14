"""`argmine experiment`: plan, run and report a grid of training runs."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_argmine._wording import counted
from spacy_argmine.cli import _options
from spacy_argmine.cli._printing import echo, print_json, say

app = typer.Typer(no_args_is_help=True, help="Plan, run and report a grid of training runs.")

Grid = Annotated[
    str, typer.Argument(help="A grid file, or a shipped grid as STUDY-SIZE: sampling-laptop.")
]
Folder = Annotated[
    Path | None,
    typer.Option("--dir", help="The cells' folder. By default training/experiments/GRID."),
]
Only = Annotated[
    list[str] | None,
    typer.Option(metavar="AXIS=VALUES", help="Take only these cells: sampler=scs,lcs. Repeatable."),
]


@app.command()
def plan(
    grid: Grid,
    folder: Folder = None,
    only: Only = None,
    estimate: Annotated[
        bool, typer.Option(help="Fetch the corpora and models, and time a few steps of each.")
    ] = True,
    gpu_id: _options.GpuId = "auto",
    code: _options.Code = None,
    as_json: _options.Json = False,
) -> None:
    """List the cells, fetch what they need, and estimate their time."""
    from spacy_argmine.experiments import duration, plan_cells, read_experiment

    experiment, rows = read_experiment(grid, folder), []
    for row in plan_cells(experiment, only or [], say, estimate=estimate, gpu_id=gpu_id):
        rows.append(row)
        if not as_json:
            time = "" if row["seconds"] is None else duration(row["seconds"])
            echo(f"{row['index']:>5}  {row['state']:<6}  {time:>8}  {row['name']}")
    if as_json:
        print_json(rows)
    left = [row for row in rows if row["state"] != "done"]
    say(f"{counted(len(rows), 'cell')}, of which {len(left):,} to run.")
    if total := sum(row["seconds"] or 0 for row in left):
        say(
            f"Training and scoring them takes up to about {duration(total)} here, one after "
            "another. Encoding each corpus once for a cache comes on top."
        )


@app.command()
def run(
    grid: Grid,
    folder: Folder = None,
    only: Only = None,
    index: Annotated[
        int | None, typer.Option(min=0, help="Run just the cell with this index in `plan`.")
    ] = None,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on Ray: local, auto or HOST:PORT.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="The most cells at once. They share a GPU.")
    ] = None,
    gpu_id: _options.GpuId = "auto",
    code: _options.Code = None,
    threads: Annotated[
        int | None, typer.Option(min=1, help="Without --ray, the threads that each cell uses.")
    ] = None,
) -> None:
    """Run the cells that are not done yet. A failure is recorded, and the others go on."""
    from spacy_argmine.experiments import read_experiment, run_cells

    experiment = read_experiment(grid, folder)
    run_cells(
        experiment.select(only or [], index),
        experiment.store,
        say,
        gpu_id=gpu_id,
        ray=ray,
        workers=workers,
        code=code or (),
        threads=threads,
    )


@app.command()
def report(
    grid: Grid,
    folder: Folder = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The report's folder. By default DIR/report."),
    ] = None,
) -> None:
    """Write tables and plots of the finished cells. The others read "not run"."""
    from spacy_argmine.experiments import read_experiment
    from spacy_argmine.experiments.report import write_report

    experiment = read_experiment(grid, folder, to_run=False)
    for path in write_report(experiment, output or experiment.store.folder / "report", say):
        echo(str(path))
