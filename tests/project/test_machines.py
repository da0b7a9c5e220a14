"""What is built and run elsewhere: the wheel, and, under mocks, Windows and Intel Macs."""

import runpy
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet
from weasel.util import commands, load_project_config

from scripts import ready_maps
from spacy_argmine import cli

ROOT = Path(__file__).parents[2]
# With forward slashes, as spaCy cannot put a backslash into a command on any system.
VARIABLES = {"vars.corpora": "D:/My Notes", "vars.backbone": "D:/My Models/base"}


def arguments_that_arrive(line, monkeypatch):
    words, seen = commands.split_command(line), []
    if "scripts.ready_maps" in words:
        return ready_maps.named(words[3])
    if words[:3] != ["python", "-m", "spacy_argmine"]:
        return words
    monkeypatch.setattr(sys, "argv", words[2:])
    monkeypatch.setattr(cli, "main", lambda: seen.extend(sys.argv))
    runpy.run_module("spacy_argmine", run_name="__main__")
    return seen


def test_the_projects_commands_get_the_same_arguments_on_windows(monkeypatch):
    project = load_project_config(ROOT, overrides=VARIABLES)
    lines = [line for command in project["commands"] for line in command["script"]]
    here = [arguments_that_arrive(line, monkeypatch) for line in lines]
    with monkeypatch.context() as windows:
        windows.setattr(commands, "is_windows", True)
        windows.setattr(sys, "platform", "win32")
        assert commands.split_command('a "b c"') == ["a", '"b c"']
        there = [arguments_that_arrive(line, windows) for line in lines]
    assert ["spacy_argmine", "prepare", "D:/My Notes"] in there
    assert there == here


def test_an_intel_mac_is_told_at_once(monkeypatch):
    import setuptools  # noqa: F401  It must not see the mock.

    with monkeypatch.context() as mac, pytest.raises(SystemExit, match="Intel Mac"):
        mac.setattr(sys, "platform", "darwin")
        mac.setattr("platform.machine", lambda: "x86_64")
        runpy.run_path(ROOT / "setup.py")


def test_pip_refuses_a_python_that_our_dependencies_lack():
    required = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    allowed = SpecifierSet(required).filter(["3.10.9", "3.11.0", "3.14.9", "3.15.0"])
    assert list(allowed) == ["3.11.0", "3.14.9"]


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    homes = {"src/spacy_argmine": "spacy_argmine", "configs": "spacy_argmine/configs"}
    for folder in homes:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("new/__init__.py", "new/v1.0/weights", "new/__pycache__/old.pyc"):
        (path := tmp_path / "src/spacy_argmine" / name).parent.mkdir(exist_ok=True)
        path.touch()
    expected = {
        f"{home}/{path.relative_to(tmp_path / folder).as_posix()}"
        for folder, home in homes.items()
        for path in (tmp_path / folder).rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True)
    with zipfile.ZipFile(*(tmp_path / "dist").iterdir()) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        (top_level,) = (name for name in wheel.namelist() if name.endswith("top_level.txt"))
        assert wheel.read(top_level).split() == [b"spacy_argmine"]
