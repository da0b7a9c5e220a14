import subprocess
import sys

import pytest
import spacy

import spacy_argmine
from display_graphs import GOLD, PREDICTED, chain
from spacy_argmine.display import to_tree, write_html
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import make_doc


def test_importing_the_package_loads_nothing_else():
    code = (
        "import sys, spacy_argmine\n"
        "print([m for m in sys.modules if m.startswith(('spacy', 'pygraphviz'))])"
    )
    found = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert found.stdout == "['spacy_argmine']\n"


def test_render_takes_a_doc_and_prints_as_a_tree():
    doc = make_doc(spacy.blank("en"), GOLD)
    assert repr(spacy_argmine.render(doc)) == to_tree(GOLD)
    assert repr(spacy_argmine.render(iter([doc] * 12))).endswith("… and 2 more documents")


def test_render_of_a_string_says_what_to_do():
    with pytest.raises(TypeError, match=r"not a str: try render\(nlp\(text\)\)"):
        spacy_argmine.render("Keep the ferry.")


def test_the_same_graphs_give_the_same_file(tmp_path):
    for name in "ab":
        write_html(iter([PREDICTED, chain(20)]), tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        ([], "Document 1 has no gold graph"),
        ([GOLD, GOLD], "Document 2 has no prediction"),
        ([chain(2)], "differ in text"),
    ],
)
def test_gold_that_does_not_match_leaves_the_old_page(tmp_path, gold, message):
    path = tmp_path / "map.html"
    path.write_text("old")
    with pytest.raises(ArgmineError, match=message):
        write_html([PREDICTED], path, gold=gold)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(ArgmineError, match="this is a folder"):
        write_html([GOLD], tmp_path)
