import gzip
import io
import shutil
import tarfile
import tempfile
import zipfile

import pytest

from brat_files import TEXT, annotations, save
from spacy_argmine import formats
from spacy_argmine.errors import InputError

PAIR = {"a.txt": TEXT, "a.ann": annotations()}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return buffer.getvalue()


def tar_header(name, **fields):
    info = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(info, field, value)
    return info.tobuf()


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Archives unpack in here, and must leave nothing behind."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_an_archive_reads_as_its_folder(tmp_path, kind):
    folder = save(save(tmp_path / "essays", "train/é 1"), "test/é 1")
    archive = shutil.make_archive(tmp_path / "packed", kind, tmp_path, "essays")
    assert list(formats.read(archive)) == list(formats.read(folder))
    assert formats.detect(archive) == "brat"


def test_reads_nested_archives_without_their_litter(tmp_path):
    inner = zipped({f"final\\{n}": c for n, c in PAIR.items()} | {"__MACOSX/final/._a.ann": "\0"})
    (tmp_path / "a.ZIP").write_bytes(zipped({"v2/final.zip": inner, "v2/.DS_Store": "\0"}))
    report = formats.Report()
    assert [graph.id for graph in formats.read(tmp_path / "a.ZIP", report=report)] == ["final/a"]
    assert report.notes == []


def test_an_archive_beside_its_folder_is_not_read_twice(tmp_path):
    save(tmp_path / "final")
    (tmp_path / "final.zip").write_bytes(zipped(PAIR))
    assert [graph.id for graph in formats.read(tmp_path)] == ["final/square"]


def test_a_fault_is_named_by_its_place_in_the_archive(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({**PAIR, "a.ann": "\n?"}))
    with pytest.raises(InputError, match=r"a\.zip/a\.ann, line 2"):
        list(formats.read(tmp_path / "a.zip"))


REFUSED = {
    "parent.zip": (lambda: zipped({"../a.txt": ""}), "outside"),
    "windows.zip": (lambda: zipped({"..\\a.txt": ""}), "outside"),
    "drive.zip": (lambda: zipped({"C:/a.txt": ""}), "outside"),
    "parent.tar": (lambda: tar_header("a/../../a.txt"), "outside"),
    "link.tar": (lambda: tar_header("a", type=tarfile.SYMTYPE, linkname="../b"), "outside"),
    "large.zip": (lambda: zipped({"a.txt": bytes(33 << 20)}), "limit of 32 MB"),
    "large.tar.gz": (lambda: gzip.compress(tar_header("a.txt", size=1 << 32)), "limit of 32 MB"),
    "header.tar.gz": (
        lambda: gzip.compress(
            tar_header("a", type=tarfile.XHDTYPE, size=1 << 32) + bytes(34 << 20)
        ),
        "limit of 32 MB",
    ),
    "parts.zip": (
        lambda: zipped(dict.fromkeys(("a.zip", "b.zip"), zipped({"a.txt": bytes(17 << 20)}))),
        "limit of 32 MB",
    ),
    "deep.zip": (
        lambda: zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped(PAIR)})})}),
        "nested more than 3",
    ),
    "cut.zip": (lambda: zipped(PAIR)[:-30], "cannot be unpacked"),
    "cut.tar.gz": (lambda: gzip.compress(tar_header("a.txt", size=9))[:-20], "cannot be unpacked"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refuses(tmp_path, name):
    content, cause = REFUSED[name]
    (tmp_path / name).write_bytes(content())
    with pytest.raises(InputError, match=cause):
        list(formats.read(tmp_path / name))
