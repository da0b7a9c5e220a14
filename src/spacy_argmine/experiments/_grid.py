"""A grid file, and the cells that it stands for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import yaml
from catalogue import RegistryError
from confection import ConfigValidationError
from pydantic import ValidationError
from spacy.util import registry

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.experiments import claim_study, sampling_study
from spacy_argmine.experiments._cell import Cell
from spacy_argmine.experiments._learner import Workload
from spacy_argmine.experiments._materials import Materials
from spacy_argmine.experiments._outcome import Outcome
from spacy_argmine.experiments._schema import Block, ClaimGrid, Grid, SamplingGrid
from spacy_argmine.experiments._yaml import line_of, read_yaml
from spacy_argmine.training import shipped_configs


class Study(Protocol):
    def cells(self, grid: Any) -> Iterator[Cell]: ...
    def run(self, cell: Cell, materials: Materials) -> Outcome: ...
    def workload(self, cell: Cell, materials: Materials) -> Workload: ...


STUDIES: dict[str, Study] = {"sampling": sampling_study, "claims": claim_study}
_SCHEMAS: dict[str, type[Grid]] = {"sampling": SamplingGrid, "claims": ClaimGrid}
_REMEDY = "docs/experiments.md lists the settings."


@dataclass(frozen=True)
class Experiment:
    """A cell's position in `cells` is its index."""

    name: str
    grid: Grid
    cells: list[Cell]

    def select(self, filters: Iterable[str]) -> list[Cell]:
        """The cells that fit every `AXIS=VALUE,VALUE`."""
        parts = (text.partition("=") for text in filters)
        wanted = {axis.strip(): [v.strip() for v in values.split(",")] for axis, _, values in parts}
        if fault := _unknown(wanted, self.cells):
            raise ArgmineError(f"--only: {fault}.")
        if not (cells := [cell for cell in self.cells if cell.matches(wanted)]):
            raise ArgmineError("no cell fits every --only. `argmine experiment plan` lists them.")
        return cells


def shipped_grids() -> dict[str, Path]:
    return shipped_configs("*.yml")


def read_experiment(source: str, *, to_run: bool = True) -> Experiment:
    """A grid file, or a shipped grid by name. `to_run`, its registered functions must be there."""
    shipped = shipped_grids()
    path = shipped.get(source, Path(source))
    if not path.is_file():
        raise InputError(source, "no such grid", f"Give a file, or one of {', '.join(shipped)}.")
    data, tree = read_yaml(path)
    if not isinstance(data, dict) or str(data.get("study")) not in _SCHEMAS:
        remedy = "Set `study` to sampling or claims."
        raise InputError(path, "it names no study that is known", remedy, line_of(tree, ["study"]))
    try:
        grid = _SCHEMAS[data["study"]](**{str(key): value for key, value in data.items()})
    except ValidationError as error:
        # A misspelt key also shows as a missing one, which is the less helpful message.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        place, message = (
            ".".join(map(str, fault["loc"])),
            fault["msg"].removeprefix("Value error, "),
        )
        problem = f"{place}: {message}" if place else message
        raise InputError(path, problem, _REMEDY, line_of(tree, fault["loc"])) from error
    for keys, block in _registered(grid) if to_run else ():
        try:
            registry.resolve({"block": block})  # No weights are loaded yet.
        except (ArgmineError, ConfigValidationError, RegistryError, TypeError) as error:
            problem = f"{'.'.join(keys)}: {in_a_line(error)}"
            remedy = "Check its name and settings: numbers take no quotes. Your own needs --code."
            raise InputError(path, problem, remedy, line_of(tree, keys)) from error
    return Experiment(path.stem, grid, _cells(grid, path, tree))


def in_a_line(error: Exception) -> str:
    if isinstance(error, ConfigValidationError) and error.errors:
        return "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors)
    line = str(error).strip().partition("\n")[0]
    if isinstance(error, RegistryError):
        return line.partition(". If you")[0]
    return line if isinstance(error, ArgmineError) else f"{type(error).__name__}: {line}"


def _registered(grid: Grid) -> Iterator[tuple[list[str], Block]]:
    for name, row in grid.models.items():
        yield ["models", name, "model"], row.model
        yield ["models", name, "training", "optimizer"], row.training.optimizer
    if isinstance(grid, SamplingGrid):
        yield from ((["samplers", name], block) for name, block in grid.samplers.items())


def _cells(grid: Grid, path: Path, tree: yaml.Node | None) -> list[Cell]:
    cells = list(STUDIES[grid.study].cells(grid))
    trained = [cell for cell in cells if cell.kind == "training"]
    for name, row in grid.models.items():
        for fault in filter(None, (_unknown(choice, trained) for choice in row.only)):
            line = line_of(tree, ["models", name, "only"])
            raise InputError(path, f"models.{name}.only: {fault}", _REMEDY, line)
    trained = [c for c in trained if any(map(c.matches, grid.models[str(c.axes["model"])].only))]

    def is_needed(cell: Cell) -> bool:
        """Baselines and counts are made only for the units that some model reads."""
        own = cell.axes.items()
        return "units" not in cell.axes or any(own <= other.axes.items() for other in trained)

    return trained + [cell for cell in cells if cell.kind != "training" and is_needed(cell)]


def _unknown(wanted: dict[str, list[Any]], cells: list[Cell]) -> str | None:
    known: dict[str, dict[str, None]] = {}
    for cell in cells:
        for axis, value in {"kind": cell.kind, **cell.axes}.items():
            known.setdefault(axis, {})[str(value)] = None
    for axis, values in wanted.items():
        if axis not in known:
            return f"there is no axis {axis!r}. Choose from {', '.join(known)}"
        for value in values:
            if str(value) not in known[axis]:
                return f"{axis} is never {value!r}. Choose from {', '.join(known[axis])}"
    return None
