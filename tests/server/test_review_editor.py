from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from display_graphs import GOLD, LINKED, PREDICTED, argument
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Claim, Graph, Proposition
from spacy_argmine.server.review._editor import EDITS, Editor
from strategies import graphs, round_trip_settings


def edited(graph, *edits):
    for action, *arguments in edits:
        editor = Editor(graph)
        getattr(editor, action)(*arguments)
        graph = editor.result("predicted")
    return graph


def at(words, graph=GOLD):
    return graph.text.index(words), graph.text.index(words) + len(words)


def texts(graph):
    return [graph.text_of(p) for p in graph.propositions]


def links(graph):
    return sorted((" ".join(link.sources), link.label, link.target) for link in graph.links)


def test_a_reason_is_split_off_a_claim_which_keeps_its_links():
    graph = edited(GOLD, ("add", *at(" ferry."), "premise"))
    assert texts(graph)[:2] == ["Keep the", "ferry."]
    assert links(graph) == links(GOLD)
    assert GOLD.text[graph.claims[0].start : graph.claims[0].end] == "Keep the"


@pytest.mark.parametrize(
    ("label", "words", "left"),
    [
        ("major_claim", "schools should start later", []),
        ("major_claim", "schools should start later, I say. We", []),
        ("claim", "schools should start later", ["In my view, I say."]),
    ],
)
def test_the_right_words_inside_a_long_thesis_take_its_links(label, words, left):
    statements = [
        ("In my view, schools should start later, I say.", label),
        ("We yawn.", "premise"),
    ]
    graph = argument(statements, [(2, "support", 1)])
    graph = edited(graph, ("add", *at(words, graph), "major_claim"))
    named = {p.id: (graph.text_of(p), p.label) for p in graph.propositions}
    assert named[graph.links[0].target] == (words, "major_claim")
    assert [text.replace(", ,", ",") for text in texts(graph)[:-2]] == left


def test_covered_propositions_are_merged_and_keep_their_outer_links():
    graph = edited(GOLD, ("add", *at("It loses money. So do roads"), "premise"))
    assert texts(graph)[2:] == ["It loses money. So do roads", "Paint the pier."]
    assert links(graph) == [("2", "support", "1"), ("3", "attack", "1")]


def test_moving_an_end_keeps_gaps_and_takes_from_the_neighbour():
    gapped = edited(GOLD, ("add", *at("bridge"), "example"), ("delete", "p1"))
    graph = edited(gapped, ("resize", "2", *at("The bridge is far. It")))
    assert texts(graph)[1:3] == ["The is far. It", "loses money."]


def test_a_proposition_without_letters_is_left_alone_by_edits_elsewhere():
    graph = argument([("👍", "claim"), ("Keep it.", "premise")])
    assert texts(edited(graph, ("add", *at("it.", graph), "claim"))) == ["👍", "Keep", "it."]


def test_linked_premises_are_joined_and_split_and_keep_their_undercut():
    assert links(edited(GOLD, ("join", "3", "r1"))) == [
        ("2 3", "support", "1"),
        ("4", "attack", "3"),
    ]
    apart = [("2", "support", "1"), ("3", "support", "1"), ("4", "attack", "r1")]
    assert links(edited(LINKED, ("split", "r1"))) == apart
    assert links(edited(LINKED, ("split", "r1"), ("join", "2", "r3")))[1] == ("4", "attack", "r3")


def test_deleting_takes_along_only_what_cannot_stand():
    assert links(edited(LINKED, ("delete", "2"))) == [("3", "support", "1"), ("4", "attack", "r1")]
    assert links(edited(LINKED, ("delete", "r1"))) == links(edited(LINKED, ("delete", "1"))) == []


def test_links_are_drawn_flipped_relabelled_and_redirected():
    edits = [("link", "2", "1", "attack"), ("flip", "r2"), ("aim", "r3", "r1")]
    graph = edited(PREDICTED, *edits, ("link", "5", "1", "restates"))
    assert links(graph) == [
        *[("1", "support", "3"), ("2", "attack", "1"), ("4", "attack", "r1")],
        ("5", "restates", "1"),
    ]
    assert {link.score for link in graph.links} == {None}


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("flip", "r1"), "Split them first"),
        (("flip", "r2"), "link to another link"),
        (("link", "1", "1", "support"), "cannot lead to itself"),
        (("link", "1", "9", "support"), "no proposition '9'"),
        (("join", "2", "r1"), "already"),
        (("add", 15, 16, "claim"), "at least one word"),
        (("resize", "1", 0, 999), "only 80 characters"),
    ],
)
def test_an_impossible_edit_says_why(edit, message):
    with pytest.raises(ArgmineError, match=message):
        edited(LINKED, edit)


def test_what_the_page_shows_becomes_gold():
    claims = (Claim(0, 9, True, 0.8), Claim(10, 16, False, 0.1))
    graph = Editor(Graph("Ban cars. Hello.", claims=claims, layers={"claims": "predicted"}))
    gold = graph.result("gold")
    assert gold.propositions == (Proposition("c1", ((0, 9),), "claim"),)
    assert gold.claims == (Claim(0, 9),)
    assert gold.layers == dict.fromkeys(("claims", "propositions", "types"), "gold")


def test_an_open_type_is_marked_as_a_claim_apart_from_its_type():
    graph = edited(GOLD, ("relabel", "2", "policy"), ("mark", "2"), ("mark", "5"))
    assert [claim[:2] for claim in graph.claims] == [
        at("Keep the ferry."),
        at("The bridge is far."),
    ]
    assert [p.label for p in graph.propositions] == ["claim", "policy", *["premise"] * 3]


def test_a_new_label_counts_as_annotated():
    graph = replace(GOLD, links=GOLD.links[:1], relation_labels=("support",))
    assert edited(graph, ("link", "3", "1", "attack")).relation_labels == ("support", "attack")


@round_trip_settings
@given(graphs(), st.data())
def test_any_series_of_edits_leaves_a_sound_graph_or_is_refused(graph, data):
    for _ in range(12):
        ids = st.sampled_from([part.id for part in (*graph.propositions, *graph.links)] or ["x"])
        offsets = st.integers(0, len(graph.text))
        values = {"id": ids, "target": ids, "start": offsets, "end": offsets, "label": st.just("b")}
        action = data.draw(st.sampled_from(EDITS))
        names = [name for name in getattr(Editor, action).__annotations__ if name != "return"]
        try:
            graph = edited(graph, (action, *(data.draw(values[name]) for name in names)))
        except ArgmineError:
            continue
        assert all(link.target not in link.sources for link in graph.links)
        assert all(text == text.strip() != "" for text in texts(graph))
