from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from spacy_argmine.corpora import folds, split
from spacy_argmine.corpora._splits import complete, connected
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph


def documents(count, prefix="text"):
    return [Graph(f"{prefix} {n}", id=f"{prefix}{n}") for n in range(count)]


def sizes(splits):
    return {name: len(graphs) for name, graphs in splits.items()}


def sides(splits):
    return {graph.id: name for name, graphs in splits.items() for graph in graphs}


@st.composite
def entangled(draw):
    """Documents that share groups, and texts that differ only in case and spacing."""
    rows = st.tuples(
        st.integers(0, 60),
        st.sampled_from(["text {}", "TEXT  {}\r\n", "\ufeffText\u00a0{}"]),
        st.none() | st.sampled_from("abcdef"),
    )
    drawn = draw(st.lists(rows, min_size=8, max_size=30))
    graphs = [
        Graph(form.format(n), id=str(i), group=group, meta={"n": n})
        for i, (n, form, group) in enumerate(drawn)
    ]
    assume(len(connected([g.meta["n"], g.group or g.meta["n"]] for g in graphs)) >= 5)
    return graphs


def assert_partition(splits, graphs):
    assert Counter(g.id for part in splits.values() for g in part) == Counter(g.id for g in graphs)
    assert all(splits.values())
    side_of = {}
    for name, part in splits.items():
        for graph in part:
            for key in (graph.meta["n"], graph.group):
                assert key is None or side_of.setdefault(key, name) == name


@pytest.mark.parametrize(
    ("count", "expected"), [(100, (70, 10, 20)), (40, (28, 4, 8)), (3, (1,) * 3)]
)
def test_shares(count, expected):
    assert tuple(sizes(split(documents(count))).values()) == expected


@settings(derandomize=True, max_examples=40, deadline=None)
@given(entangled(), st.integers(0, 9))
def test_split_keeps_groups_and_copies_together_in_any_order(graphs, seed):
    splits = split(graphs, seed=seed)
    assert_partition(splits, graphs)
    assert sides(split(reversed(graphs), seed=seed)) == sides(splits)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(entangled(), st.integers(3, 5))
def test_folds_test_every_document_once(graphs, k):
    every = list(folds(graphs, k))
    assert len(every) == k
    for fold in every:
        assert_partition(fold, graphs)
    assert sorted(g.id for fold in every for g in fold["test"]) == sorted(g.id for g in graphs)


def test_fold_sizes():
    assert [sizes(f) for f in folds(documents(40), 5)] == [{"train": 28, "dev": 4, "test": 8}] * 5


def test_the_seed_matters():
    assert sides(split(documents(50), seed=1)) != sides(split(documents(50), seed=2))


def test_a_translation_is_split_like_its_original():
    def translated(word):
        return [Graph(f"{word} {n}", id=str(n), group=str(n)) for n in range(50)]

    assert sides(split(translated("house"))) == sides(split(translated("Haus")))


def test_a_big_group_goes_to_train_and_leaves_the_shares():
    graphs = documents(60) + [Graph(f"post {n}", group="thread") for n in range(40)]
    for seed in range(5):
        splits = split(graphs, seed=seed)
        assert sizes(splits) == {"train": 70, "dev": 10, "test": 20}
        assert sum(graph.group == "thread" for graph in splits["train"]) == 40


def test_too_few_documents():
    with pytest.raises(ArgmineError, match=r"at least 3 .* there are 2"):
        split(documents(2) * 5)
    with pytest.raises(ArgmineError, match="10 folds"):
        folds(documents(9), 10)
    with pytest.raises(ArgmineError, match="at least 2 folds"):
        folds(documents(9), 1)


def test_an_official_test_stays_whole_and_dev_comes_from_train():
    test, copy = documents(5, "held"), Graph("HELD 0", id="copy")
    splits, leaking = complete({"train": [*documents(80), copy], "test": test}, seed=0)
    assert sizes(splits) == {"train": 70, "dev": 10, "test": 5}
    assert (splits["test"], leaking) == (test, [copy])


def test_further_tests_add_up_to_test_with_each_text_once():
    held = documents(4, "held")
    given = {"train": documents(8), "test-a": held[:3], "test-b": held[2:]}
    splits, leaking = complete(given, seed=0)
    assert (splits["test"], splits["test-b"], leaking) == (held, held[2:], [])
