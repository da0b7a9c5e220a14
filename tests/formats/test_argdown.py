import re
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given

from exchange_files import CAFE, GOLD, write
from spacy_argmine.graph import Graph, Link, Proposition
from strategies import graphs, round_trip_settings


def written(folder, *documents):
    write(documents, folder / "map.argdown")
    return (folder / "map.argdown").read_text(encoding="utf-8")


def test_linked_premises_and_undercuts_meet_in_an_argument(tmp_path):
    assert written(tmp_path, CAFE) == (
        "# cafe\n\n"
        "[Claim 1]: Shut the café\n"
        "  + <Support 5>\n"
        "    + [Premise 2]: It leaks\n"
        "    + [Premise 3]: it is cold\n"
        "    _ [Premise 4]: A patch would do\n"
    )


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("[a]: *b* _c_ #d @e {f}", r"\[a\]: \*b\* \_c\_ \#d \@e \{f\}"),
        ("<b>x</b> <!-- y -->", r"\<b\>x\</b\> \<!\-- y \--\>"),
        ("a // b /* c", r"a \// b /\* c"),
        ("p .v. q :up: 3.5 at 9:30", r"p \.v. q \:up: 3.5 at 9:30"),
        ("one\r\n\r\n  - two \\", "one - two \\\\"),
    ],
)
def test_markup_stays_text(tmp_path, text, escaped):
    graph = Graph(text, (Proposition("a", ((0, len(text)),), "<my]label"),), layers=GOLD, id=text)
    assert written(tmp_path, graph) == f"# {escaped}\n\n[My label 1]: {escaped}\n"


@round_trip_settings
@given(graphs())
def test_every_statement_is_defined_once_under_its_own_title(tmp_path, graph):
    defined = re.findall(r"^(?: +[-+_] )?(\[[\w ]+\]): (.*)", written(tmp_path, graph, graph), re.M)
    assert len(dict(defined)) == len(defined)
    assert sorted(re.sub(r"\\(.)", r"\1", text) for _, text in defined) == sorted(
        " ".join(graph.text_of(p).split()) for p in graph.propositions * 2
    )
    assert not any(re.search(r"[][<>{}*_#@]", re.sub(r"\\.", "", text)) for _, text in defined)


def test_a_long_ring_keeps_every_link(tmp_path):
    ids = [str(n) for n in range(2000)]
    propositions = tuple(Proposition(id_, ((n, n + 1),)) for n, id_ in enumerate(ids))
    links = tuple(Link(f"r{a}", (a,), b, "attack") for a, b in pairwise([*ids, "0"]))
    text = written(tmp_path, Graph("x" * len(ids), propositions, links, layers=GOLD))
    assert text.count(" - [") == text.count("]: x") == len(ids)


def test_says_what_it_cannot_hold(tmp_path):
    graph = replace(CAFE, links=(Link("r", ("b",), "a", "Restates", 0.5),))
    assert write([graph], tmp_path / "map.ad") == [
        "offsets",
        "scores",
        "the relation 'Restates', written as a supporting argument of that name",
    ]


def test_control_characters_become_spaces(tmp_path):
    text = "Shut\0the\x1b\x7f\x9fpool"
    graph = Graph(text, (Proposition("a", ((0, len(text)),)),), layers=GOLD, id="a\x08b")
    assert "control characters, written as spaces" in write([graph], tmp_path / "map.ad")
    assert written(tmp_path, graph) == "# a b\n\n[Proposition 1]: Shut the pool\n"
