import pytest

from brat_files import TEXT, save
from spacy_argmine import formats
from spacy_argmine.errors import InputError
from spacy_argmine.graph import Graph


def test_every_document_gets_its_own_file_inside_the_folder(tmp_path):
    ids = ["a", "A", "a", "../up", "/root", "x/y", "a.txt/z", "nul", "?", ".dot", "é" * 300, None]
    ids += ["__MACOSX/a", "readme", "annotation.conf/a", "a//b"]
    graphs = [Graph(f"Text {n}.", id=id_) for n, id_ in enumerate(ids)]
    formats.write(graphs, tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    back = {graph.text: graph.id for graph in formats.read(tmp_path / "out")}
    assert back.keys() == {graph.text for graph in graphs}
    assert (back["Text 0."], back["Text 5."]) == ("a", "x/y")


@pytest.mark.parametrize("name", ["out", "out.jsonl", "out.spacy"])
def test_a_failure_leaves_the_old_output(tmp_path, name):
    def failing():
        yield Graph("New.")
        raise InputError("in", "broken", "Mend it.")

    formats.write([Graph("Old.")], tmp_path / name, lang="xx")
    with pytest.raises(InputError):
        formats.write(failing(), tmp_path / name, lang="xx")
    assert [graph.text for graph in formats.read(tmp_path / name)] == ["Old."]
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("touched", ["b.ann", "notes.md"])
def test_replaces_a_folder_only_as_it_was_written(tmp_path, touched):
    formats.write([Graph("One.", id="a")], tmp_path)
    formats.write([Graph("Two.", id="b")], tmp_path)
    assert not (tmp_path / "a.txt").exists()
    (tmp_path / touched).write_text("an afternoon's work")
    with pytest.raises(InputError, match="did not write, or that were edited"):
        formats.write([Graph("Three.")], tmp_path)
    assert (tmp_path / touched).read_text() == "an afternoon's work"


@pytest.mark.parametrize(
    ("name", "format", "cause"),
    [
        ("a.pdf", None, "no format is written"),
        ("a.ann", None, "Give a folder"),
        ("", "jsonl", "is a folder"),
    ],
)
def test_an_unfit_path_is_refused(tmp_path, name, format, cause):
    with pytest.raises(InputError, match=cause):
        formats.write([Graph("One.")], tmp_path / name, format=format)
    assert list(tmp_path.iterdir()) == []


def test_converting_never_replaces_the_text_beside_the_annotations(tmp_path):
    save(tmp_path)
    ann, txt = tmp_path / "square.ann", tmp_path / "square.txt"
    with pytest.raises(InputError, match="part of the input"):
        formats.convert(ann, txt, formats.Report(), formats.writer_for(txt, "argdown"), "xx")
    assert txt.read_bytes().decode() == TEXT


def test_inspect_foretells_that_an_id_repeats_however_far_apart(tmp_path):
    formats.write([Graph("One.", id=str(n % 1000)) for n in range(1001)], tmp_path / "a.jsonl")
    losses = formats.inspect(tmp_path / "a.jsonl", formats.Report())["losses"]
    assert losses["brat"] == {"document ids that repeat or are no file names": 1}
