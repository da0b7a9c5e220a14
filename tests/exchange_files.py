"""What the tests of AIF, Prodigy, XMI and Argdown share."""

import pytest

from spacy_argmine import formats
from spacy_argmine.graph import Graph, Link, Proposition

TEXT = "Shut the café. It leaks, and it is cold. A patch would do."
PROPOSITIONS = (
    Proposition("a", ((0, 13),), "claim"),
    Proposition("b", ((15, 23),), "premise"),
    Proposition("c", ((29, 39),), "premise"),
    Proposition("d", ((41, 57),), "premise"),
)
LINKS = (Link("r1", ("b", "c"), "a", "support"), Link("r2", ("d",), "r1", "attack"))
GOLD = {"propositions": "gold", "types": "gold", "relations": "gold"}
CAFE = Graph(TEXT, PROPOSITIONS, LINKS, layers=GOLD, id="cafe").with_claims()

_SAVES = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
    "blank-lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
}
as_people_save = pytest.mark.parametrize("encode", _SAVES.values(), ids=_SAVES)


def read(path, **options):
    """The graphs, and the kinds of note that reading them gave."""
    report = formats.Report()
    graphs = list(formats.read(path, report=report, **options))
    return graphs, [note.kind for note in report]


def write(graphs, path, **options):
    """The kinds of loss that writing gave."""
    report = formats.Report()
    formats.write(graphs, path, report=report, **options)
    return [note.kind for note in report]


def sentences(graph):
    """Each link in words: its sources, its label and its target."""
    words = {p.id: graph.text_of(p) for p in graph.propositions}
    words |= {link.id: f"<{link.label}>" for link in graph.links}
    return sorted(
        (" & ".join(sorted(words[id_] for id_ in link.sources)), link.label, words[link.target])
        for link in graph.links
    )
