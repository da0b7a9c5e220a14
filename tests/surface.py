"""List what the installed spacy-argmine offers, as plain data that two versions can compare."""

import ast
import inspect
import pkgutil
from importlib import import_module
from importlib.metadata import distribution
from importlib.resources import files

import srsly
import typer
from thinc.api import Config

import spacy_argmine
from spacy_argmine.cli import app


def public_modules():
    found = pkgutil.walk_packages(spacy_argmine.__path__, "spacy_argmine.")
    names = ["spacy_argmine", *(module.name for module in found)]
    return [import_module(name) for name in names if "._" not in name]


def public_names(module):
    """Return a module's `__all__`, or else the names that it defines with no underscore."""
    if hasattr(module, "__all__"):
        return list(module.__all__)
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names += [target.id for target in targets if isinstance(target, ast.Name)]
    return [name for name in names if not name.startswith("_")]


def python_names():
    """Map `module:name` and `module:Class.member` to their arguments, or to None for a value."""
    found = {}
    for module in public_modules():
        for name in public_names(module):
            value = getattr(module, name)
            found[f"{module.__name__}:{name}"] = arguments(value)
            bases = filter(_is_ours, value.__mro__) if inspect.isclass(value) else ()
            for member in sorted({m for base in bases for m in vars(base) if m[0] != "_"}):
                found[f"{module.__name__}:{name}.{member}"] = arguments(getattr(value, member))
    return found


def arguments(value):
    """Return our function's or class's signature as it would be typed, with no annotations."""
    if not (inspect.isroutine(value) or inspect.isclass(value)) or not _is_ours(value):
        return None
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:
        return None
    bare = [p.replace(annotation=p.empty, default=_literal(p.default)) for p in parameters]
    return str(inspect.Signature(bare))


def commands(command=None, name="argmine"):
    """Map each command to its flags."""
    command = command or typer.main.get_command(app)
    flags = [flag for p in command.params for flag in (*p.opts, *p.secondary_opts)]
    found = {name: sorted(flag for flag in flags if flag.startswith("-"))}
    for word, subcommand in getattr(command, "commands", {}).items():
        found |= commands(subcommand, f"{name} {word}")
    return found


def entry_points():
    """Map each registered name to the settings that a config can give it."""
    return {
        f"{point.group}:{point.name}": arguments(point.load())
        for point in distribution("spacy-argmine").entry_points
    }


def configs():
    """Map each packaged config to the keys that `--set` can change."""
    paths = [p for p in files("spacy_argmine.configs").iterdir() if p.name.endswith(".cfg")]
    return {p.name: sorted(_dotted(Config().from_disk(p, interpolate=False))) for p in paths}


def project(path):
    """Return the workflows, commands and variables of a project.yml."""
    data = srsly.read_yaml(path)
    return {
        "workflows": list(data["workflows"]),
        "commands": [command["name"] for command in data["commands"]],
        "vars": list(data["vars"]),
    }


def _is_ours(value):
    return (getattr(value, "__module__", None) or "").startswith("spacy_argmine")


def _literal(default):
    is_plain = default is inspect.Parameter.empty or isinstance(default, int | float | str | None)
    return default if is_plain else ...


def _dotted(section, prefix=""):
    for key, value in section.items():
        yield prefix + key
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
