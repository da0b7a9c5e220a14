import os
import sqlite3
import sys
from contextlib import closing
from functools import partial

import pytest

from spacy_argmine.analysis import Store
from spacy_argmine.errors import ArgmineError

VALUES = {f"text {n}": bytes([n]) * 200 for n in range(200)}


@pytest.fixture
def path(tmp_path):
    with closing(Store(tmp_path / "store")) as store:
        store.put("model", VALUES)
    return tmp_path / "store"


def connect_with(monkeypatch, pragma):
    class Limited(sqlite3.Connection):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.execute(f"PRAGMA {pragma}")

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Limited))


def test_only_what_is_unknown_is_computed_and_no_key_is_kept(path):
    asked = []

    def compute(keys):
        asked.extend(keys)
        return [b""] * len(keys)

    with closing(Store(path)) as store:
        keys = ["new", "text 1", "new", "half \ud83d"]
        for _ in range(2):
            assert store.through("model", keys, compute, "") == [b"", VALUES["text 1"], b"", b""]
        assert store.get("another model", VALUES) == {}
    assert asked == ["new", "half \ud83d"]
    assert b"text 1" not in path.read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="needs modes")
def test_only_the_owner_can_read_it(path):
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    Store(path).close()
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("filler", [b"\0", b"\xff"])
def test_damage_anywhere_is_named_or_forgotten(path, filler):
    whole, outcomes = path.read_bytes(), set()
    for place in range(0, len(whole), 512):
        path.write_bytes(whole[:place] + filler * 40 + whole[place + 40 :])
        try:
            with closing(Store(path)) as store:
                found = store.get("model", VALUES)
        except ArgmineError as error:
            assert "Move or delete it" in str(error)
            outcomes.add("named")
        else:
            assert found.items() <= VALUES.items()
            outcomes.add("whole" if found == VALUES else "forgotten")
    assert {"named", "forgotten"} <= outcomes


@pytest.mark.parametrize(
    ("pragma", "named", "remedy"),
    [
        ("query_only = 1", True, "Make it and its folder writable"),
        ("max_page_count = 4", True, "disk is full.*repeat the command"),
        ("max_page_count = 4", False, "disk is full.*set TMPDIR"),
    ],
)
def test_a_store_that_cannot_grow_says_why(path, monkeypatch, pragma, named, remedy):
    connect_with(monkeypatch, pragma)
    with (
        pytest.raises(ArgmineError, match=remedy),
        closing(Store(path if named else None)) as store,
    ):
        store.put("another model", VALUES)


def test_the_store_of_another_user_is_named(path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch, pytest.raises(ArgmineError, match="another folder"):
        patch.setattr(os, "open", refuse)
        Store(path)
