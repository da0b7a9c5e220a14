import os

import pytest

from spacy_argmine._privacy import as_private_as


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    assert os.umask(before) == 0o022


def mode_of_output(inputs, output):
    with as_private_as(inputs, output):
        output.write_text("Results")
    return output.stat().st_mode & 0o777


def test_one_private_file_among_the_inputs_makes_the_output_private(tmp_path):
    (folder := tmp_path / "letters").mkdir()
    (folder / "one.txt").write_text("Dear council")
    inputs, output = [folder, "A text, which is no path. " * 40, object()], tmp_path / "out.csv"
    assert mode_of_output(inputs, output) == 0o644
    (folder / "one.txt").chmod(0o600)
    assert mode_of_output(inputs, output) == 0o600


def test_what_one_group_may_read_is_not_opened_to_another(tmp_path, monkeypatch):
    (source := tmp_path / "in.csv").touch(0o640)
    assert mode_of_output([source], tmp_path / "ours.csv") == 0o640
    monkeypatch.setattr(os, "getegid", lambda: source.stat().st_gid + 1)
    assert mode_of_output([source], tmp_path / "theirs.csv") == 0o600


def test_a_folder_is_closed_only_once_it_is_written(tmp_path):
    (source := tmp_path / "in.csv").touch(0o600)
    (folder := tmp_path / "shared").mkdir()
    folder.chmod(0o775)
    with pytest.raises(ValueError, match="not ours"), as_private_as([source], folder):
        raise ValueError("not ours")
    assert folder.stat().st_mode & 0o777 == 0o775
    with as_private_as([source], folder):
        pass
    assert folder.stat().st_mode & 0o777 == 0o700
