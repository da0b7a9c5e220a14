"""All that version 0.1 offered is still there. `record.py` listed it, under that version."""

import json
from inspect import Parameter, signature
from pathlib import Path
from pkgutil import resolve_name

import pytest

import surface
from spacy_argmine.training import read_config

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "v0.1/surface.json").read_text())


def parameters(arguments):
    # `record.py` wrote only names and literals between the brackets.
    return list(signature(eval(f"lambda {arguments[1:-1]}: None")).parameters.values())


def breaks(old, new):
    """Yield each way in which a call that suited the arguments `old` fails or differs on `new`."""
    if old is None or old == new:
        return
    if new is None:
        yield "is no longer a function or class of ours"
        return
    was, now = parameters(old), {p.name: p for p in parameters(new)}
    for place, parameter in enumerate(was):
        if parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
            if parameter.kind not in (p.kind for p in now.values()):
                yield f"lost {parameter}"
        elif (found := now.get(parameter.name)) is None:
            yield f"lost {parameter.name}"
        elif parameter.kind != Parameter.KEYWORD_ONLY and (
            found.kind == Parameter.KEYWORD_ONLY or list(now).index(found.name) != place
        ):
            yield f"moved {parameter.name}"
        elif parameter.default not in (Parameter.empty, found.default):
            yield f"changed {parameter} to {found}"
    for name in now.keys() - {parameter.name for parameter in was}:
        if now[name].default is Parameter.empty and not str(now[name]).startswith("*"):
            yield f"now needs {name}"


def test_python_names_and_their_arguments():
    found = []
    for name, old in RELEASED["python"].items():
        try:
            value = resolve_name(name)
        except (ImportError, AttributeError):
            found.append(f"{name} is gone")
        else:
            found += [f"{name} {fault}" for fault in breaks(old, surface.arguments(value))]
    assert not found, "\n".join(found)


def test_what_a_star_import_gave():
    names = [name.split(":") for name in RELEASED["python"]]
    declared = [(getattr(resolve_name(module), "__all__", None), name) for module, name in names]
    assert [n for all_, n in declared if all_ is not None and n.split(".")[0] not in all_] == []


def test_registered_names_and_their_settings():
    old, new = RELEASED["entry_points"], surface.entry_points()
    assert old.keys() - new.keys() == set()
    assert [f"{name} {fault}" for name in old for fault in breaks(old[name], new[name])] == []


@pytest.mark.parametrize(
    ("part", "listing"),
    [
        ("commands", surface.commands),
        ("project", lambda: surface.project(HERE.parents[1] / "project.yml")),
    ],
)
def test_flags_and_the_projects_names(part, listing):
    old, new = RELEASED[part], listing()
    assert [(key, name) for key in old for name in old[key] if name not in new.get(key, ())] == []
    assert old.keys() <= new.keys()


@pytest.mark.parametrize("name", RELEASED["configs"])
def test_a_config_key_that_has_moved_can_still_be_set(name):
    for key in set(RELEASED["configs"][name]) - set(surface.configs()[name]):
        config = read_config(Path(name).stem, {key: "changed"})
        assert f'{key.rpartition(".")[2]} = "changed"' in config.to_str(interpolate=False)


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("(a, b=1, c=2, *, d=3)", []),
        ("(a)", ["lost b"]),
        ("(a, *, b=1)", ["moved b"]),
        ("(a, c=2, b=1)", ["moved b"]),
        ("(a, b=2)", ["changed b=1 to b=2"]),
        ("(a, b=1, *, c)", ["now needs c"]),
    ],
)
def test_each_kind_of_break_is_seen(new, expected):
    assert list(breaks("(a, b=1)", new)) == expected
