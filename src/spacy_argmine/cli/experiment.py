"""`argmine experiment`: plan, run and report a grid of training runs."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_argmine._wording import counted
from spacy_argmine.cli._options import Code, GpuId, Json
from spacy_argmine.cli._reading import say
from spacy_argmine.errors import ArgmineError

if TYPE_CHECKING:
    from spacy_argmine.experiments import Cell, Experiment, Materials, Store

app = typer.Typer(no_args_is_help=True, help="Plan, run and report a grid of training runs.")

Grid = Annotated[
    str,
    typer.Argument(
        help="A grid file, or sampling-laptop, sampling-paper, claims-laptop or claims-paper."
    ),
]
Folder = Annotated[
    Path | None,
    typer.Option("--dir", help="The cells' folder. By default training/experiments/GRID."),
]
Only = Annotated[
    list[str] | None,
    typer.Option(metavar="AXIS=VALUES", help="Take only these cells: sampler=scs,lcs."),
]


@app.command()
def plan(
    grid: Grid,
    folder: Folder = None,
    only: Only = None,
    estimate: Annotated[
        bool, typer.Option(help="Fetch the corpora and models, and time a few steps of each.")
    ] = True,
    gpu_id: GpuId = "auto",
    code: Code = None,
    as_json: Json = False,
) -> None:
    """List the cells, fetch what they need, and estimate their time."""
    from spacy_argmine.experiments import _plan
    from spacy_argmine.training import activate_gpu

    experiment, store, materials = _open(grid, folder)
    indices = {cell.key: index for index, cell in enumerate(experiment.cells)}
    activate_gpu(gpu_id, say)
    rows: list[dict[str, Any]] = []
    for cell in experiment.select(only or []):
        state = _plan.state(cell, store, materials)
        seconds = _plan.estimate(cell, materials) if estimate and state != "done" else None
        rows.append(
            {"index": indices[cell.key], "name": cell.name, "state": state, "seconds": seconds}
        )
        if not as_json:
            time = "" if seconds is None else _plan.duration(seconds)
            typer.echo(f"{indices[cell.key]:>5}  {state:<6}  {time:>8}  {cell.name}")
    if as_json:
        typer.echo(json.dumps(rows, indent=2))
    left = [row for row in rows if row["state"] != "done"]
    say(f"{counted(len(rows), 'cell')}, of which {len(left):,} to run.")
    if total := sum(row["seconds"] or 0 for row in left):
        say(
            f"Training and scoring them takes up to about {_plan.duration(total)} here, one after "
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
        int | None, typer.Option(min=1, help="With --ray, the most cells at once.")
    ] = None,
    gpu_id: GpuId = "auto",
    code: Code = None,
) -> None:
    """Run the cells that are not done yet. A failure is recorded, and the others go on."""
    from spacy_argmine.experiments import RayRunner, _plan, _runner
    from spacy_argmine.training import activate_gpu

    if workers and not ray:
        raise ArgmineError("--workers counts Ray's workers. Add --ray local.")
    experiment, store, materials = _open(grid, folder)
    cells = _chosen(experiment, only or [], index)
    left = [cell for cell in cells if _plan.state(cell, store, materials) != "done"]
    say(f"{counted(len(cells), 'cell')}, of which {len(left):,} to run, in {store.folder}")
    on_gpu = activate_gpu(gpu_id, say) >= 0
    if ray and left:
        attempts = RayRunner(ray, workers, materials.cache_folder, code or [], on_gpu)(left)
    else:
        attempts = (_runner.attempt(cell, materials) for cell in left)
    failed = []
    for number, attempt in enumerate(attempts, start=1):
        attempt.save(store)
        if attempt.record is None:
            failed.append(attempt.cell)
            result = f"failed: {attempt.error}"
        else:
            result = _plan.duration(attempt.record["seconds"])
        say(f"[{number}/{len(left)}] {attempt.cell.name}: {result}")
    if failed:
        raise ArgmineError(
            f"{len(failed):,} of {counted(len(left), 'cell')} failed; the first one's trace is in "
            f"{store.failure_path(failed[0])}. Put that right and run again: the others are kept."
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
    from spacy_argmine.experiments.report import write_report

    experiment, store, _ = _open(grid, folder, to_run=False)
    for path in write_report(experiment, store, output or store.folder / "report", say):
        typer.echo(path)


def _open(
    grid: str, folder: Path | None, to_run: bool = True
) -> tuple["Experiment", "Store", "Materials"]:
    import transformers

    from spacy_argmine.experiments import Materials, Store, read_experiment

    transformers.logging.disable_progress_bar()  # Or each cell shows one for loading weights.
    experiment = read_experiment(grid, to_run=to_run)
    folder = folder or Path("training", "experiments", experiment.name)
    return experiment, Store(folder), Materials(folder / "cache")


def _chosen(experiment: "Experiment", only: list[str], index: int | None) -> list["Cell"]:
    if index is None:
        return experiment.select(only)
    if only:
        raise ArgmineError("--index names one cell already. Leave out --only.")
    if index >= len(experiment.cells):
        raise ArgmineError(f"there is no cell {index}. Give 0 to {len(experiment.cells) - 1}.")
    return [experiment.cells[index]]
