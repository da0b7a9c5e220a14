"""Imports point one way, form no cycle, and enter a package only by its public names."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = "spacy_argmine"
SOURCE = Path(__file__).parents[1] / "src" / PACKAGE

# From the ground up. A package may import those below it, and none beside it.
FLOORS = [
    {"graph"},
    {"formats", "models", "sampling", "scoring"},
    {"corpora", "display", "pipeline"},
    {"ready"},
    {"analysis", "training"},
    {"experiments", "keypoints"},
    {"server"},
    {"cli"},
]
RANKS = {name: rank for rank, names in enumerate(FLOORS) for name in names}


def imports(code, module):
    """Yield the line and dotted parts of each import of ours, lazy and relative ones too."""
    for node in ast.walk(ast.parse(code)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = module.split(".")[: -node.level] if node.level else []
            names = [".".join(filter(None, [*base, node.module, a.name])) for a in node.names]
        for root, *parts in (name.split(".") for name in names):
            if root == PACKAGE and parts:
                yield node.lineno, parts


def faults(code, module):
    """Yield what is wrong with a module's imports. The modules at the root belong to everyone."""
    home = module.split(".")[1]
    for line, (package, *inner) in imports(code, module):
        name = ".".join([package, *inner])
        if package == home:
            continue
        if any(part.startswith("_") for part in inner):
            yield f"{module}, line {line}: {name} is private"
        is_door = home in ("__init__", "__main__")
        if not is_door and package in RANKS and RANKS[package] >= RANKS.get(home, -1):
            yield f"{module}, line {line}: {name} is against the order"


def order_files(modules):
    """Raise `CycleError` if files import each other, however far round."""

    def file_of(parts):
        names = (".".join([PACKAGE, *parts[:n]]) for n in range(len(parts), 0, -1))
        return next((f for n in names for f in (n, f"{n}.__init__") if f in modules), None)

    needs = {
        name: {file_of(parts) for _, parts in imports(code, name)} - {name, None}
        for name, code in modules.items()
    }
    return list(TopologicalSorter(needs).static_order())


@pytest.fixture(scope="module")
def modules():
    paths = sorted(SOURCE.rglob("*.py"))
    names = (".".join(path.relative_to(SOURCE.parent).with_suffix("").parts) for path in paths)
    return {name: path.read_text("utf-8") for name, path in zip(names, paths, strict=True)}


def test_every_package_has_its_place():
    assert {path.parent.name for path in SOURCE.glob("*/__init__.py")} == RANKS.keys()


def test_no_import_is_private_or_against_the_order(modules):
    found = [fault for name, code in modules.items() for fault in faults(code, name)]
    assert not found, "\n".join(found)


def test_files_form_no_cycle(modules):
    assert sorted(order_files(modules)) == sorted(modules)


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("from spacy_argmine.graph._model import Graph", "private"),
        ("import spacy_argmine.graph._model", "private"),
        ("from spacy_argmine.graph import _model", "private"),
        ("from spacy_argmine.errors import _helper", "private"),
        ("from ..graph._model import Graph", "private"),
        ("def f():\n    from spacy_argmine import training", "against the order"),
        ("from spacy_argmine.pipeline.recall import checked", "against the order"),
        ("from spacy_argmine import formats", "against the order"),
    ],
)
def test_each_kind_of_fault_is_seen(code, fault):
    (found,) = faults(code, "spacy_argmine.models._head")
    assert found.endswith(fault)


def test_a_cycle_through_a_packages_door_is_seen():
    modules = {
        "spacy_argmine.graph.__init__": "from ._a import A",
        "spacy_argmine.graph._a": "def f():\n    from spacy_argmine.graph import B",
    }
    with pytest.raises(CycleError):
        order_files(modules)
