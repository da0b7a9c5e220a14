import re
from collections import Counter
from itertools import combinations, pairwise

import pytest
import spacy

from spacy_argmine.corpora import _starter
from spacy_argmine.errors import InputError
from spacy_argmine.graph import get_graph, make_doc
from spacy_argmine.pipeline._links import _fitting

GENRES = {"essay", "comment", "abstract", "review", "debate"}


@pytest.fixture(scope="module")
def graphs():
    return _starter.read_starter()


@pytest.fixture(scope="module")
def both(graphs):
    return [*graphs, *_starter.read_starter("starter2")]


@pytest.fixture
def read_markup(tmp_path, monkeypatch):
    """Read a corpus whose only file has this content."""

    def read(content):
        (tmp_path / "starter").mkdir()
        (tmp_path / "starter" / "essay.yml").write_text(content, encoding="utf-8")
        monkeypatch.setattr(_starter, "DATA", tmp_path)
        monkeypatch.setitem(_starter.STARTERS, "starter", ("essay",))
        return _starter.read_starter()

    return read


def words(text):
    return re.findall(r"[\w']+", text.lower())


def test_size_and_genres(graphs):
    genres = Counter(graph.meta["genre"] for graph in graphs)
    assert set(genres) == GENRES
    assert min(genres.values()) >= 24
    assert len({graph.id for graph in graphs}) == len(graphs)


@pytest.mark.parametrize(("corpus", "genres"), _starter.STARTERS.items())
def test_every_file_is_read_and_says_who_wrote_it(corpus, genres):
    found = list((_starter.DATA / corpus).iterdir())
    assert {file.name for file in found} == {f"{genre}.yml" for genre in genres}
    for file in found:
        assert "Model-written and model-labelled" in file.read_text(encoding="utf-8")[:200]


def test_lengths_vary(graphs):
    lengths = [len(graph.text.split()) for graph in graphs]
    assert max(lengths) <= 130
    assert sum(length >= 50 for length in lengths) >= 120
    assert sum(length < 35 for length in lengths) >= 8
    assert sum("\n\n" in graph.text for graph in graphs) >= 10


def test_no_text_repeats_another_or_follows_a_template(graphs):
    phrases, openings = {}, Counter()
    for graph in graphs:
        tokens = words(graph.text)
        phrases[graph.id] = {tuple(tokens[i : i + 6]) for i in range(len(tokens) - 5)}
        openings[tuple(tokens[:3])] += 1
    assert [(a, b) for a, b in combinations(phrases, 2) if phrases[a] & phrases[b]] == []
    assert max(openings.values()) <= 2


def test_all_layers_are_gold_even_without_an_argument(graphs):
    layers = dict.fromkeys(("claims", "propositions", "types", "relations"), "gold")
    assert all(graph.layers == layers for graph in graphs)
    assert 10 <= sum(not graph.propositions for graph in graphs) <= 15


def test_links_form_a_forest_whose_roots_are_the_claims(graphs):
    for graph in graphs:
        parents = {pair.source: pair.target for pair in graph.pairs}
        assert len(parents) == len(graph.links), graph.id
        roots = [p for p in graph.propositions if p.id not in parents]
        assert roots == [p for p in graph.propositions if p.label == "claim"], graph.id
        assert [((c.start, c.end),) for c in graph.claims] == [p.fragments for p in roots]
        assert len(roots) <= 2, graph.id
        for node in parents:
            for _ in parents:
                node = parents.get(node, node)
            assert node not in parents, f"{graph.id} has a cycle"


def test_claims_come_first_in_the_middle_and_last(graphs):
    positions = Counter()
    for graph in graphs:
        labels = [p.label for p in graph.propositions]
        if labels.count("claim") == 1 and len(labels) > 1:
            positions[{0: "first", len(labels) - 1: "last"}.get(labels.index("claim"))] += 1
    assert len(positions) == 3
    assert min(positions.values()) / positions.total() > 0.28


def test_attack_share(graphs):
    labels = Counter(link.label for graph in graphs for link in graph.links)
    assert set(labels) == {"support", "attack"}
    assert 0.20 <= labels["attack"] / labels.total() <= 0.25


def test_there_are_chains_rebuttals_and_bare_claims(graphs):
    chains = Counter(
        (first.label, second.label)
        for graph in graphs
        for first in graph.pairs
        for second in graph.pairs
        if first.target == second.source
    )
    assert chains["support", "support"] >= 30
    assert chains["attack", "attack"] >= 30
    assert sum(bool(graph.claims) and not graph.links for graph in graphs) >= 3


def test_about_half_the_arguments_come_with_other_sentences(graphs):
    arguments = [graph for graph in graphs if graph.propositions]
    mixed = sum(
        words(graph.text) != words(" ".join(map(graph.text_of, graph.propositions)))
        for graph in arguments
    )
    assert 0.4 <= mixed / len(arguments) <= 0.6


def test_spans_have_clean_edges(graphs):
    for graph in graphs:
        assert not re.search(r"  | \n|\n |\n{3}", graph.text), graph.id
        for start, end in graph.extents.values():
            span = graph.text[start:end]
            assert span == span.strip() and "\n" not in span, graph.id
            # White space on both sides means that no word is cut and no punctuation left out.
            assert not (graph.text[start - 1 : start] + graph.text[end : end + 1]).strip(), span
        for (_, end), (start, _) in pairwise([(0, 0), *graph.extents.values()]):
            gap = graph.text[end:start].strip()
            assert not gap or gap[-1] in ".?!:", f"{graph.id} leaves out {gap!r}"


def test_graphs_survive_tokenization(both):
    nlp = spacy.blank("en")
    for graph in both:
        assert get_graph(make_doc(nlp, graph)) == graph


def test_both_parts_are_forests_without_stray_white_space(both):
    assert all(_fitting(graph, "forest") == len(graph.links) for graph in both if graph.links)
    assert [g.id for g in both if re.search(r"  | \n|\n |\n{3}", g.text)] == []


def test_speakers_and_linked_claims(read_markup):
    (graph,) = read_markup(
        "talk: >-\n  HOST: Hello. [1 Let's walk.]\n\n  GUEST A: [2*-1 No.] [3+2 It's wet.]\n\n"
        "  [4 NOTE: it stopped.]\n"
    )
    assert [(p.label, p.speaker) for p in graph.propositions] == [
        ("claim", "HOST"),
        ("claim", "GUEST A"),
        ("premise", "GUEST A"),
        ("claim", None),
    ]
    assert [pair[:3] for pair in graph.pairs] == [("p2", "attack", "p1"), ("p3", "support", "p2")]


def test_markup(read_markup):
    (graph,) = read_markup(
        "walk: >-\n  Hi. [1 Let's walk,] [2+1 as it's\n  near.]\n\n  [3-1 But it's wet.] Bye.\n"
    )
    assert graph.id == "essay-walk"
    assert graph.text == "Hi. Let's walk, as it's near.\n\nBut it's wet. Bye."
    assert [(p.label, graph.text_of(p)) for p in graph.propositions] == [
        ("claim", "Let's walk,"),
        ("premise", "as it's near."),
        ("premise", "But it's wet."),
    ]
    assert [pair[:3] for pair in graph.pairs] == [("p2", "support", "p1"), ("p3", "attack", "p1")]


@pytest.mark.parametrize(
    ("markup", "problem"),
    [
        ("[1 Go. [2+1 It's late.]", "bracket"),
        ("[1 Go.] [2>1 It's late.]", "bracket"),
        ("[1 Go.] [2+3 It's late.]", "does not exist"),
        ("[1 Go.] [1 Stay.]", "used 2 times"),
    ],
)
def test_broken_markup_names_the_file_and_text(read_markup, markup, problem):
    with pytest.raises(InputError, match=rf"essay\.yml: in 'walk', .*{problem}"):
        read_markup(f"walk: >-\n  {markup}\n")
