"""A grid's records as tables and plots."""

from collections.abc import Callable
from pathlib import Path

from spacy_argmine._atomic import atomic_path
from spacy_argmine.experiments._grid import Experiment
from spacy_argmine.experiments._store import Store
from spacy_argmine.experiments.report import _claims, _sampling
from spacy_argmine.experiments.report._render import as_csv, as_latex, as_markdown
from spacy_argmine.experiments.report._results import Results

_METHOD = (
    "Scores are in percent: the mean over seeds and folds, ± their standard deviation. n counts "
    "those runs. A difference comes with its 95% interval from a paired bootstrap over test "
    "documents, which does not cover the seed."
)


def write_report(
    experiment: Experiment, store: Store, folder: Path, say: Callable[[str], None]
) -> list[Path]:
    """The files' names start with the study's. `say` is told of cells that are missing."""
    results, study = Results(experiment.cells, store), experiment.grid.study
    content = (_sampling if study == "sampling" else _claims).build(experiment.grid, results)
    total, done = len(experiment.cells), len(results.records)
    hours = sum(record["seconds"] for _, record in results.records) / 3600
    status = f"{done:,} of the {total:,} cells of {experiment.name} have run, in {hours:.1f} hours."
    if done < total:
        say(f"{status} `argmine experiment run` does the rest.")
    title, lead = experiment.grid.description or experiment.name, f"{status} {_METHOD}"
    plots = {f"{study}-{name}.png": plot for name, plot in content.plots.items()}
    texts = {
        f"{study}.md": as_markdown(title, lead, content.tables, plots),
        f"{study}.tex": as_latex(title, lead, content.tables),
        f"{study}.csv": as_csv(content.scores),
        f"{study}-statistics.csv": as_csv(content.statistics),
    }
    for name, text in texts.items():
        with atomic_path(folder / name) as draft:
            draft.write_text(text, encoding="utf-8", newline="")
    for name, plot in plots.items():
        with atomic_path(folder / name) as draft:
            draft.write_bytes(plot.png)
    return [folder / name for name in (*texts, *plots)]
