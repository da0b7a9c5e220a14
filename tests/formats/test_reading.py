import os
from importlib.metadata import EntryPoint

import pytest

from brat_files import MEANING, meaning, save
from spacy_argmine import formats
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import _registry


def ids(path, **options):
    return [graph.id for graph in formats.read(path, **options)]


def test_reads_a_tree_in_natural_order(tmp_path):
    for name in ("b/1", "a10", "a9", ".hidden/1"):
        save(tmp_path, name)
    (tmp_path / "b/loop").symlink_to(tmp_path)
    assert ids(tmp_path) == ["a9", "a10", "b/1"]


@pytest.mark.parametrize(
    ("ann", "txt", "id_"),
    [
        ("Essay.ANN", "essay.Txt", "Essay"),
        ("v1.2 [final] *é.ann", "v1.2 [final] *e\u0301.txt", "v1.2 [final] *é"),
        (os.fsdecode(b"caf\xe9.ann"), os.fsdecode(b"caf\xe9.txt"), "caf\\xe9"),
    ],
    ids=["case", "punctuation", "not UTF-8"],
)
def test_odd_file_names(tmp_path, ann, txt, id_):
    save(tmp_path)
    (tmp_path / "square.ann").rename(tmp_path / ann)
    (tmp_path / "square.txt").rename(tmp_path / txt)
    for path in (tmp_path, tmp_path / ann):
        [graph] = formats.read(path)
        assert (meaning(graph), graph.id) == (MEANING, id_)
    assert meaning(next(formats.read(tmp_path / txt))) == MEANING


def test_skips_and_counts_broken_files(tmp_path):
    save(save(save(tmp_path, "a"), "b", ann="\nnonsense"), "c")
    (tmp_path / "d.zip").write_text("cut")
    (tmp_path / "e.pdf").write_text("guidelines")
    report = formats.Report()
    assert ids(tmp_path, skip_broken=True, report=report) == ["a", "c"]
    assert sorted((n.action, n.path[-5:], n.line) for n in report) == [
        ("ignored", "e.pdf", None),
        ("skipped", "b.ann", 2),
        ("skipped", "d.zip", None),
    ]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.xml"])
def test_a_file_too_broken_to_recognise_is_still_named(tmp_path, name):
    (tmp_path / name).write_text('\n{"cut')
    for path in (tmp_path, tmp_path / name):
        with pytest.raises(InputError, match=f"{name}, line 2"):
            ids(path)


@pytest.mark.parametrize("name", ["a.json", "a.xml"])
def test_an_empty_file_is_called_so(tmp_path, name):
    (tmp_path / name).write_text("\n")
    with pytest.raises(InputError, match="the file is empty"):
        ids(tmp_path / name)


def test_says_what_it_cannot_find(tmp_path):
    (tmp_path / "a.txt").write_text("Only a text.")
    assert formats.detect(tmp_path) is None
    with pytest.raises(InputError, match=r"no annotations.*brat \(\.ann\)"):
        ids(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        ids(tmp_path / "absent")
    with pytest.raises(ArgmineError, match=r"'brta' is no format.*brat"):
        ids(tmp_path, format="brta")
    with pytest.raises(ArgmineError, match="no option 'colour'"):
        ids(tmp_path, colour="red")


def test_an_entry_point_adds_a_format(tmp_path, monkeypatch, request):
    (tmp_path / "shouts.py").write_text(
        "from spacy_argmine import formats, graph\n"
        "def read(source, *, mark='!'):\n"
        "    yield graph.Graph(source.text() + mark)\n"
        "FORMAT = formats.Format('shout', ('.shout',), read=read)\n"
    )
    (tmp_path / "a.shout").write_text("Now")
    point = EntryPoint("shout", "shouts:FORMAT", _registry.ENTRY_POINT_GROUP)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(_registry, "entry_points", lambda group: [point])
    _registry._installed.cache_clear()
    request.addfinalizer(_registry._installed.cache_clear)
    assert next(formats.read(tmp_path / "a.shout", mark="!!")).text == "Now!!"
