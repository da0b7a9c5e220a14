"""The studies' scores, against scikit-learn and the pipeline's own scorer."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from spacy_argmine.corpora import read_starter
from spacy_argmine.experiments._pair_sets import PairSplit
from spacy_argmine.experiments._records import CellResult, tallies_of, tally_by_document
from spacy_argmine.experiments.report._score import RunScore, Score
from spacy_argmine.sampling import get_sampler
from spacy_argmine.scoring import Tally
from spacy_argmine.scoring._metrics import tally_links

LABEL = st.sampled_from(["none", "support", "attack"])
ROW = st.tuples(st.sampled_from("abcd"), LABEL, LABEL, st.sampled_from([1, 1, 2.5, 40.0]))
GRAPHS = [graph for graph in read_starter() if graph.pairs][:20]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(ROW, min_size=1, max_size=40))
def test_stored_scores_agree_with_scikit_learn(rows):
    documents, gold, predicted, weights = zip(*rows, strict=True)
    result = CellResult()
    result.add_scores(tally_by_document(documents, gold, predicted, weights))
    metrics = RunScore.of(tallies_of(result.scores[0])).metrics
    for label in (None, *{*gold, *predicted}):
        *expected, _ = precision_recall_fscore_support(
            gold,
            predicted,
            labels=label and [label],
            sample_weight=weights,
            average="macro",
            zero_division=0,
        )
        ours = [metrics[f"{label or 'macro'}_{name}"] for name in ("precision", "recall", "f1")]
        assert ours == pytest.approx(expected)


def test_all_pairs_are_those_of_the_pipelines_scorer():
    split = PairSplit(GRAPHS, 0, None)
    scored = split.within_documents()
    predicted = ["support" if source == target + 1 else "none" for source, target in scored.pairs]
    tallies = split.tallies(scored, predicted)
    for graph in GRAPHS:
        ids = list(graph.extents)
        links = dict.fromkeys(zip(ids[1:], ids, strict=False), "support")
        assert tallies[graph.id] == tally_links(graph, links)


def test_a_capped_class_is_weighted_up_to_its_size():
    whole, capped = (PairSplit(GRAPHS, 0, cap) for cap in (None, 12))

    def sizes(split, scored):
        return dict(sum(split.tallies(scored, scored.gold).values(), Tally()).tp)

    assert len(capped.within_documents().gold) == 3 * 12
    for draw in (
        lambda split: split.within_documents(),
        lambda split: split.within_documents(0.65),
        lambda split: split.sampled(get_sampler("ub"), 0.65),
    ):
        assert sizes(capped, draw(capped)) == pytest.approx(sizes(whole, draw(whole)))
    assert sizes(whole, scored := draw(whole))["none"] / len(scored.gold) == pytest.approx(
        0.65, 0.01
    )


def score(*runs, names="abcdefgh"):
    """Each run gives the number of right answers, of twenty, in each document."""

    def run(right):
        gold = ["x", "y"] * 10
        documents = {n: gold[:k] + gold[k:][::-1] for n, k in zip(names, right, strict=True)}
        return RunScore.of(
            {n: tally_by_document([n] * 20, gold, p)[n] for n, p in documents.items()}
        )

    return Score({(seed, None): run(right) for seed, right in enumerate(runs)})


def test_mean_deviation_and_n():
    runs = score([10] * 8, [14] * 8)
    assert (runs.shown(), runs.csv_columns()["n"]) == ("60.0 ± 14.1", 2)
    assert Score.average([runs, score([20] * 8)]).shown() == "75.0"
    assert Score.average([runs, Score({})]).shown() == "not run"


def test_a_paired_interval_finds_a_steady_gap_that_single_ones_hide():
    right = [2, 4, 6, 8, 12, 14, 16, 18]
    worse, better = score(right), score([k + 2 for k in right])
    assert better.interval()[0] < worse.interval()[1]
    assert better.against(worse) == "+10.0 (10.0 to 10.0)"
    assert better.against(score(right, names="stuvwxyz")) == "-"
