"""All that each release offered is still there. `record.py` listed it, under that release."""

import json
from inspect import Parameter, signature
from pathlib import Path
from pkgutil import resolve_name

import pytest

import surface
from spacy_argmine.training import read_config

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("*/surface.json")), ids=lambda path: path.parent.name)
def released(request):
    return json.loads(request.param.read_text())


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


def test_python_names_and_their_arguments(released):
    found = []
    for name, old in released["python"].items():
        try:
            value = resolve_name(name)
        except (ImportError, AttributeError):
            found.append(f"{name} is gone")
        else:
            found += [f"{name} {fault}" for fault in breaks(old, surface.arguments(value))]
    assert not found, "\n".join(found)


def test_what_a_star_import_gave(released):
    names = [name.split(":") for name in released["python"]]
    declared = [(getattr(resolve_name(module), "__all__", None), name) for module, name in names]
    assert [n for all_, n in declared if all_ is not None and n.split(".")[0] not in all_] == []


def test_registered_names_and_their_settings(released):
    old, new = released["entry_points"], surface.entry_points()
    assert old.keys() - new.keys() == set()
    assert [f"{name} {fault}" for name in old for fault in breaks(old[name], new[name])] == []


@pytest.mark.parametrize(
    ("part", "listing"),
    [
        ("commands", surface.commands),
        ("project", lambda: surface.project(HERE.parents[1] / "project.yml")),
    ],
)
def test_flags_and_the_projects_names(released, part, listing):
    old, new = released[part], listing()
    assert [(key, name) for key in old for name in old[key] if name not in new.get(key, ())] == []
    assert old.keys() <= new.keys()


def test_a_config_key_that_has_moved_can_still_be_set(released):
    today = surface.configs()
    for name, keys in released["configs"].items():
        for key in set(keys) - set(today[name]):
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
