import subprocess
import sys
from pathlib import Path

import pytest

from spacy_argmine._atomic import atomic_path

# Dies while it writes a file, and between the two steps that replace a folder.
KILLED = """
import os, pathlib
from spacy_argmine._atomic import atomic_path
pathlib.Path.replace = lambda *_: os._exit(9)
with atomic_path(pathlib.Path("file")) as file, atomic_path(pathlib.Path("folder")) as folder:
    file.write_text("half")
    folder.mkdir()
"""


def test_the_next_writer_clears_up_after_a_kill(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/old").write_text("old")
    assert subprocess.run([sys.executable, "-c", KILLED], cwd=tmp_path).returncode == 9
    assert [path.name[:9] for path in tmp_path.iterdir()] == [".argmine-"] * 2
    with atomic_path(tmp_path / "other") as draft:
        draft.write_text("new")
    assert {path.name for path in tmp_path.iterdir()} == {"folder", "other"}
    assert (tmp_path / "folder/old").read_text() == "old"


def test_a_writer_that_is_at_work_is_left_alone(tmp_path):
    with atomic_path(tmp_path / "a") as first:
        first.write_text("a")
        with atomic_path(tmp_path / "b") as second:
            second.write_text("b")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "a", "b": "b"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
@pytest.mark.parametrize(("make", "mode"), [(Path.touch, 0o600), (Path.mkdir, 0o700)])
def test_what_was_private_stays_so(tmp_path, make, mode):
    make(tmp_path / "out", mode)
    with atomic_path(tmp_path / "out") as draft:
        make(draft)
    assert (tmp_path / "out").stat().st_mode & 0o777 == mode
