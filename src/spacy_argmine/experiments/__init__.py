"""Grids of training runs and their reports, behind `argmine experiment`."""

from spacy_argmine.experiments._grid import read_experiment
from spacy_argmine.experiments._plan import plan_cells
from spacy_argmine.experiments._runner import duration, run_cells

__all__: list[str] = []
