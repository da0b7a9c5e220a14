import pytest

from exchange_files import as_people_save, read, sentences
from spacy_argmine import formats
from spacy_argmine.errors import InputError

EXPORT = """Discussion Title:
What now for the pool?

1. Question:
What should become of the pool?

1.1. Thesis:
Keep the pool.

1.1.1. Con:
It leaks [1], as note [7] says.

1.1.2. Pro:
-> See discussion #41: Swimming is healthy.

1.2. Thesis:
Shut the pool.

1.2.1. Pro:
-> See 1.1.1.

Sources:
[1] The caretaker's report
"""
GERMAN = {"Discussion Title": "Titel", "Question": "Frage", "Thesis": "These", "Con": "Contra"}
MEANING = [
    ("It leaks, as note [7] says.", "attack", "Keep the pool."),
    ("It leaks, as note [7] says.", "support", "Shut the pool."),
    ("Swimming is healthy.", "support", "Keep the pool."),
]


@as_people_save
@pytest.mark.parametrize("words", [{}, GERMAN | {"Sources": "Quellen"}], ids=["en", "de"])
def test_reads_an_export_with_the_words_under_their_marks(tmp_path, encode, words):
    export = EXPORT
    for english, other in words.items():
        export = export.replace(f"{english}:", f"{other}:")
    (tmp_path / "pool.txt").write_bytes(encode(export))
    [graph], notes = read(tmp_path)
    assert (sentences(graph), notes) == (MEANING, ["list of sources"])
    assert [p.label for p in graph.propositions] == ["major_claim", "claim", "claim", "major_claim"]
    assert graph.meta["title"] == "What now for the pool?"
    assert graph.meta["question"] == "What should become of the pool?"


def test_a_number_in_another_discussion_is_not_taken_for_one_of_ours(tmp_path):
    (tmp_path / "pool.txt").write_text(EXPORT.replace("Swimming is healthy.", "1.2."))
    [graph], notes = read(tmp_path)
    assert sentences(graph) == MEANING[:2]
    assert "relation that lacks a proposition at one end" in notes


def test_a_mark_in_an_unknown_language_is_not_taken_for_a_thesis(tmp_path):
    (tmp_path / "pool.txt").write_text(EXPORT.replace("1.1.2. Pro:", "1.1.2. Za:"))
    with pytest.raises(InputError, match=r"line 13: the mark 'Za:'.*Replace it"):
        read(tmp_path)


def test_an_essay_that_lists_pros_and_cons_stays_prose(tmp_path):
    (tmp_path / "a.txt").write_text("The pool\nMy essay\n\n1. Thesis: Keep it.\n1.1. Pro: We swim.")
    assert formats.detect(tmp_path) is None
