"""Grids of training runs and their reports, behind `argmine experiment`."""

from spacy_argmine.experiments._cell import Cell
from spacy_argmine.experiments._grid import Experiment, read_experiment
from spacy_argmine.experiments._materials import Materials
from spacy_argmine.experiments._ray_runner import RayRunner
from spacy_argmine.experiments._store import Store

__all__: list[str] = []
