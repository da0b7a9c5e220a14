"""Imports point one way, and enter a package only by its public modules and names."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = "spacy_argmine"
SOURCE = Path(__file__).parents[1] / "src" / PACKAGE

# A package may import those below it, and those beside it as long as that makes no cycle.
ORDER = [
    {"cli", "server"},
    {"analysis", "experiments", "keypoints", "stance"},
    {"ready", "training"},
    {"corpora", "pipeline"},
    {"formats"},
    {"display", "models", "sampling", "scoring"},
    {"graph"},
]
RANKS = {name: rank for rank, names in enumerate(ORDER) for name in names}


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
        if package != home and any(part.startswith("_") for part in inner):
            yield f"{module}, line {line}: {name} is private"
        is_door = home in ("__init__", "__main__")
        if not is_door and RANKS.get(package, len(ORDER)) < RANKS.get(home, len(ORDER)):
            yield f"{module}, line {line}: {name} is against the order"


@pytest.fixture(scope="module")
def modules():
    paths = sorted(SOURCE.rglob("*.py"))
    names = (".".join(path.relative_to(SOURCE.parent).with_suffix("").parts) for path in paths)
    return {name: path.read_text("utf-8") for name, path in zip(names, paths, strict=True)}


def test_every_package_has_its_place():
    assert {path.parent.name for path in SOURCE.glob("*/__init__.py")} <= RANKS.keys()


def test_no_import_is_private_or_against_the_order(modules):
    found = [fault for name, code in modules.items() for fault in faults(code, name)]
    assert not found, "\n".join(found)


def test_packages_form_no_cycle(modules):
    needs = defaultdict(set)
    for name, code in modules.items():
        home = name.split(".")[1]
        needs[home] |= {parts[0] for _, parts in imports(code, name)} - {home}
    TopologicalSorter(needs).prepare()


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
    ],
)
def test_each_kind_of_fault_is_seen(code, fault):
    (found,) = faults(code, "spacy_argmine.models._head")
    assert found.endswith(fault)
