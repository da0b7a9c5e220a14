"""A grid file, and the cells that it stands for."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import srsly
from catalogue import RegistryError
from confection import ConfigValidationError
from pydantic import ValidationError
from spacy.util import registry

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.experiments import accuracy_study, claim_study, sampling_study
from spacy_argmine.experiments._records import Cell, Store
from spacy_argmine.experiments._schema import AccuracyGrid, ClaimGrid, Grid, PaperGrid, SamplingGrid
from spacy_argmine.training import shipped_configs

# Importing it by name would make mypy take the rest of srsly for empty.
yaml = srsly.ruamel_yaml

# Each module has `cells(grid)`, and a function of a config and a workspace for each kind of cell.
STUDIES: dict[str, tuple[type[Grid], ModuleType]] = {
    "sampling": (SamplingGrid, sampling_study),
    "claims": (ClaimGrid, claim_study),
    "accuracy": (AccuracyGrid, accuracy_study),
}
_REMEDY = "docs/guides/experiments.md lists the settings."


@dataclass(frozen=True)
class Experiment:
    """A grid, its cells in the order of their indices, and their records."""

    name: str
    grid: Grid
    cells: list[Cell]
    store: Store

    def select(self, filters: Iterable[str], index: int | None = None) -> list[Cell]:
        """Return the cells that fit `AXIS=VALUE,VALUE` on each axis, or the one at `index`."""
        wanted: dict[str, list[Any]] = {}
        for axis, _, values in (text.partition("=") for text in filters):
            wanted.setdefault(axis.strip(), []).extend(map(str.strip, values.split(",")))
        if index is not None:
            if wanted:
                raise ArgmineError("--index names one cell already. Leave out --only.")
            if index >= len(self.cells):
                raise ArgmineError(f"there is no cell {index}. Give 0 to {len(self.cells) - 1}.")
            return [self.cells[index]]
        if fault := _unknown(wanted, self.cells):
            raise ArgmineError(f"--only: {fault}.")
        if not (cells := [cell for cell in self.cells if cell.matches(wanted)]):
            raise ArgmineError("no cell fits every --only. `argmine experiment plan` lists them.")
        return cells


def read_experiment(source: str, folder: Path | None = None, *, to_run: bool = True) -> Experiment:
    """Read a grid file, or a shipped grid as STUDY or STUDY-SIZE.

    If it is `to_run`, its functions must be registered.
    """
    shipped = shipped_configs("*.yml")
    stem, _, size = source.partition("-")
    path, size = (Path(source), "") if Path(source).is_file() else (shipped.get(stem), size)
    if path is None:
        raise InputError(source, "no such grid", f"Give a file, or one of {', '.join(shipped)}.")
    data = _read_yaml(path)
    if not isinstance(data, dict) or str(data.get("study")) not in STUDIES:
        raise _fault(path, ["study"], f"it must be {' or '.join(STUDIES)}")
    sizes, default = data.pop("sizes", {}), str(data.pop("size", ""))
    if not isinstance(sizes, dict) or not all(isinstance(each, dict) for each in sizes.values()):
        raise _fault(path, ["sizes"], "each size must hold settings of the grid")
    if (size := size or default) and size not in sizes:
        raise _fault(path, ["size"], f"{size!r} is not among `sizes`: {', '.join(map(str, sizes))}")
    data, name = data | sizes.get(size, {}), f"{path.stem}-{size}" if size else path.stem
    schema, study = STUDIES[data["study"]]
    try:
        grid = schema(**{str(key): value for key, value in data.items()})
    except ValidationError as error:
        # A misspelt key also shows as a missing one, which is the less helpful message.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise _fault(path, fault["loc"], fault["msg"].removeprefix("Value error, ")) from error
    for keys, block in _registered(grid) if to_run else ():
        try:
            registry.resolve({"block": block})  # No weights are loaded yet.
        except (ArgmineError, ConfigValidationError, RegistryError, TypeError) as error:
            remedy = "Check its name and settings: numbers take no quotes. Your own needs --code."
            raise _fault(path, keys, in_a_line(error), remedy) from error
    cells = list(study.cells(grid))
    cells = _without_unwanted(cells, grid, path) if isinstance(grid, PaperGrid) else cells
    return Experiment(name, grid, cells, Store(folder or Path("training/experiments", name)))


def in_a_line(error: Exception) -> str:
    """Return what an error says, cut to one line."""
    if isinstance(error, ConfigValidationError) and error.errors:
        return "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors)
    line = str(error).strip().partition("\n")[0]
    if isinstance(error, RegistryError):
        return line.partition(". If you")[0]
    return line if isinstance(error, ArgmineError) else f"{type(error).__name__}: {line}"


def _read_yaml(path: Path) -> Any:
    reader = yaml.YAML(typ="safe", pure=True)
    reader.version = (1, 1)  # In which `no` is false. It reads 1e-5 too, but with a warning.
    try:
        with warnings.catch_warnings(action="ignore"):
            return reader.load(path.read_bytes())
    except yaml.reader.ReaderError as error:
        raise InputError(path, "this is not text in UTF-8", "Save it as UTF-8.") from error
    except (yaml.error.MarkedYAMLError, yaml.constructor.DuplicateKeyError) as error:
        problem = f"this is not valid YAML: {error.problem.partition(' with value')[0]}"
        remedy = 'Indent with spaces, name each row once, and quote keys such as "@samplers".'
        raise InputError(path, problem, remedy, error.problem_mark.line + 1) from error


def _fault(path: Path, keys: Iterable[Any], problem: str, remedy: str = _REMEDY) -> InputError:
    """Return an error at the line of a setting, or of as much of its path as is there."""
    keys, line, node = list(map(str, keys)), None, yaml.compose(path.read_bytes(), yaml.SafeLoader)
    for wanted in keys:
        entries = node.value if isinstance(node, yaml.MappingNode) else []
        if not (found := [entry for entry in entries if entry[0].value == wanted]):
            break
        line, node = found[0][0].start_mark.line + 1, found[0][1]
    return InputError(path, f"{'.'.join(keys)}: {problem}" if keys else problem, remedy, line)


def _registered(grid: Grid) -> Iterator[tuple[list[str], Any]]:
    for name, row in getattr(grid, "models", {}).items():
        yield ["models", name, "model"], row.model
        yield ["models", name, "training", "optimizer"], row.training.optimizer
    for name, block in getattr(grid, "samplers", {}).items():
        yield ["samplers", name], block


def _without_unwanted(cells: list[Cell], grid: PaperGrid, path: Path) -> list[Cell]:
    """Apply each model's `only`. Baselines and counts stay for the units that some model reads."""
    trained = [cell for cell in cells if cell.kind == "training"]
    for name, row in grid.models.items():
        for fault in filter(None, (_unknown(choice, trained) for choice in row.only)):
            raise _fault(path, ["models", name, "only"], fault)
    trained = [c for c in trained if any(map(c.matches, grid.models[str(c.axes["model"])].only))]

    def is_needed(cell: Cell) -> bool:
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
