"""A grid's records as tables and plots."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from spacy_argmine._atomic import atomic_path
from spacy_argmine.experiments._grid import Experiment
from spacy_argmine.experiments.report import _accuracy, _claims, _sampling
from spacy_argmine.experiments.report._render import Content, as_latex, as_markdown
from spacy_argmine.experiments.report._results import Results

_BUILDERS: dict[str, Callable[..., Content]] = {
    "sampling": _sampling.build,
    "claims": _claims.build,
    "accuracy": _accuracy.build,
}


def write_report(experiment: Experiment, folder: Path, say: Callable[[str], None]) -> list[Path]:
    """Write the report of a grid's records into `folder`, and return its files.

    Their names start with the study's. `say` is told of cells and plots that are missing.
    """
    results, study = Results(experiment.cells, experiment.store), experiment.grid.study
    content = _BUILDERS[study](experiment.grid, results)
    total, done = len(experiment.cells), len(results.records)
    hours = sum(record["seconds"] for _, record in results.records) / 3600
    status = f"{done:,} of the {total:,} cells of {experiment.name} have run, in {hours:.1f} hours."
    if done < total:
        say(f"{status} `argmine experiment run` does the rest.")
    plots = {}
    if find_spec("matplotlib"):
        plots = {f"{study}-{name}.png": plot for name, plot in content.plots}
    elif content.plots:
        say('No plots were drawn. They need matplotlib: pip install "spacy-argmine[plots]"')
    title, lead = experiment.grid.description or experiment.name, f"{status} {content.lead}"
    texts = {
        ".md": as_markdown(title, lead, content.tables, plots),
        ".tex": as_latex(title, lead, content.tables),
        **content.files,
    }
    files = {folder / f"{study}{ending}": text.encode() for ending, text in texts.items()}
    files |= {folder / name: plot.png for name, plot in plots.items()}
    for path, data in files.items():
        with atomic_path(path) as draft:
            draft.write_bytes(data)
    return list(files)
