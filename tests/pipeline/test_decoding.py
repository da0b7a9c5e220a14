from graphlib import TopologicalSorter
from itertools import product

import numpy
import pytest
import spacy

from spacy_argmine.pipeline._calibration import fit_bias
from spacy_argmine.pipeline._classifier import cross_entropy
from spacy_argmine.pipeline._links import candidate_pairs, choose_labels, usual_structure
from spacy_argmine.pipeline._spans import OUT, best_spans, tags_of
from toy import annotated


def all_spans(start, length):
    """Every set of spans that do not overlap."""
    if start == length:
        yield []
        return
    yield from all_spans(start + 1, length)
    for end in range(start + 1, length + 1):
        yield from ([(start, end), *rest] for rest in all_spans(end, length))


@pytest.mark.parametrize("seed", range(20))
def test_viterbi_finds_the_best_spans(seed):
    rng = numpy.random.default_rng(seed)
    scores = rng.normal(size=(seed % 7, 5))
    scores[:, 1:][rng.random((len(scores), 4)) < 0.2] = -numpy.inf

    def total(spans):
        tags = numpy.full(len(scores), OUT)
        for start, end in spans:
            tags[start:end] = tags_of(start, end)
        return scores[numpy.arange(len(scores)), tags].sum()

    assert best_spans(scores) == max(all_spans(0, len(scores)), key=total)


@pytest.mark.parametrize(("count", "limit"), list(product([2, 3, 7], [1, 2, 50, None])))
def test_candidates_are_the_ordered_pairs_within_reach(count, limit):
    pairs = product(range(count), repeat=2)
    expected = [[i, j] for i, j in pairs if 0 < abs(i - j) <= (limit or count)]
    assert candidate_pairs(count, limit).tolist() == expected


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("structure", ["forest", "acyclic"])
def test_chosen_links_fit_the_structure(seed, structure):
    pairs = candidate_pairs(6, None)
    scores = numpy.random.default_rng(seed).normal(size=(len(pairs), 3))
    classes = choose_labels(pairs, scores, structure)
    targets = {i: [t for s, t in pairs[classes > 0].tolist() if s == i] for i in range(6)}
    TopologicalSorter(targets).prepare()
    assert (max(map(len, targets.values())) == 1) == (structure == "forest")
    assert classes[(scores[:, 1:].max(1) - scores[:, 0]).argmax()] > 0


@pytest.mark.parametrize(
    ("links", "structure"),
    [([(1, 0), (2, 0)], "forest"), ([(2, 0), (2, 1)], "acyclic"), ([(1, 0), (0, 1)], "any")],
)
def test_the_structure_follows_from_the_data(links, structure):
    gold = annotated("[A.] {B.} {C.}", *((s, "support", t) for s, t in links))
    assert usual_structure([gold, annotated("Nothing.")]) == structure


def test_calibration_finds_a_shift_and_leaves_an_unseen_label_possible():
    rng = numpy.random.default_rng(0)
    truth = rng.integers(0, 2, 4000)
    scores = numpy.zeros((4000, 3))
    scores[:, 1] = 2 * truth - 1 + rng.normal(size=4000) + 3
    scores[:, 2] = -20
    assert fit_bias(lambda bias: (scores + bias).argmax(1), truth, 3) == [-3, -3]


def test_the_gradient_matches_the_loss():
    scores = numpy.random.default_rng(0).normal(size=(3, 3))
    allowed = numpy.array([[1, 0, 0], [1, 1, 0], [1, 1, 1]], dtype=bool)
    loss, gradient = cross_entropy(scores, allowed)
    for place in numpy.ndindex(3, 3):
        nudged = scores.copy()
        nudged[place] += 1e-6
        slope = (cross_entropy(nudged, allowed)[0] - loss) / 1e-6
        assert slope == pytest.approx(gradient[place], abs=1e-5)
    assert gradient[2] == pytest.approx([0, 0, 0])


def test_a_weighted_row_counts_as_that_many():
    rng = numpy.random.default_rng(0)
    truth = rng.integers(3, size=60)
    scores, weights = rng.normal(size=(60, 3)) + 2 * numpy.eye(3)[truth], 1 + 30 * (truth == 0)

    def fitted(scores, truth, weights=None):
        return fit_bias(lambda bias: (scores + bias).argmax(1), truth, 3, weights)

    repeated = fitted(scores.repeat(weights, 0), truth.repeat(weights))
    assert fitted(scores, truth, weights) == repeated != fitted(scores, truth)


@pytest.mark.parametrize(
    ("threshold", "expected"),
    [(None, ["claim", "claim"]), (0.5, ["claim", "claim"]), (0.2, ["claim", "major_claim"])],
)
def test_the_likeliest_thesis_is_taken_if_it_reaches_the_threshold(threshold, expected):
    nlp = spacy.blank("en")
    finder = nlp.add_pipe("argmine_proposition_finder", config={"thesis_threshold": threshold})
    finder.cfg["labels"] = ["claim", "major_claim"]
    doc, tags = nlp.make_doc("Walk Run"), [0.01, 0.01, 0.01, 0.01, 0.96]
    scores = numpy.log([[*tags, 0.75, 0.25], [*tags, 0.7, 0.3]])
    finder.set_annotations([doc], [(None, scores)])
    assert [span.label_ for span in doc.spans["propositions"]] == expected
