import json

import pytest

from spacy_argmine import formats
from spacy_argmine.errors import InputError

TEXT = "Ban night calls.\nThey wake my son.\nSee __URL__ on sleep."
DATA = {
    "prop_offsets": [[0, 16], [16, 34], [34, 56]],
    "prop_labels": ["policy", "testimony", "reference"],
    "reasons": [[[1, 2], 0]],
    "evidences": None,
    "url": {"2": "sleep.example"},
}


def read(folder, text=TEXT, **changes):
    (folder / "007.txt").write_bytes(text.encode())
    (folder / "007.ann.json").write_text(json.dumps({**DATA, **changes}))
    (folder / "007.txt.json").write_text('{"sentences": []}')
    [graph] = formats.read(folder)
    return graph


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT, TEXT.replace("\n", "\r\n")])
def test_reads_ranges_as_linked_premises(tmp_path, text):
    graph = read(tmp_path, text)
    assert [graph.text_of(p) for p in graph.propositions] == TEXT.split("\n")
    assert [pair[:3] for pair in graph.pairs] == [("1", "support", "0"), ("2", "support", "0")]
    assert (graph.id, graph.relation_labels, len(graph.links)) == ("007", ("support",), 1)
    assert graph.propositions[2].meta == {"url": "sleep.example"}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"prop_labels": ["policy"]}, "3 propositions have 1 labels"),
        ({"reasons": [[[1, 7], 0]]}, "propositions 1 to 7"),
        ({"reasons": [[[1, 1], 7]]}, "names '7'"),
        ({"reasons": [[1, 0]]}, r"`reasons\[0\]\[0\]` of the annotation is 1"),
        ({"text": TEXT[:30]}, "do not fit"),
        ({"text": "Gentlemen: " + TEXT}, "inside a word"),
        ({"text": TEXT.replace("my son", "my youngest daughter")}, "inside a word"),
    ],
)
def test_a_broken_file_names_the_cause(tmp_path, changes, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, **changes)
