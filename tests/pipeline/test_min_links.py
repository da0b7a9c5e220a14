"""The floor on the number of links."""

from dataclasses import replace
from itertools import pairwise

import numpy
import pytest
import spacy

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph, make_doc
from spacy_argmine.pipeline._calibration import fit_floor
from spacy_argmine.pipeline._links import candidate_pairs, choose_labels
from toy import GRAPHS, annotated, examples_of

NAME = "relation_classifier"
ELEVEN = annotated(" ".join(["[The road is old.]", *["{They cost money.}"] * 10]))


@pytest.fixture(scope="module")
def saved(trained, tmp_path_factory):
    """A pipeline as earlier versions saved it, without the setting."""
    folder = tmp_path_factory.mktemp("earlier")
    trained.to_disk(folder)
    config = folder / "config.cfg"
    assert "min_links = 0.0\n" in config.read_text()
    config.write_text(config.read_text().replace("min_links = 0.0\n", ""))
    return folder


def load(folder, min_links):
    return spacy.load(folder, config={f"components.{NAME}.min_links": min_links})


def doubting(nlp):
    """Its own thresholds give no link."""
    pipe = nlp.get_pipe(NAME)
    pipe.cfg["bias"] = dict.fromkeys(pipe.labels, -200.0)
    return nlp


def links(nlp):
    return set(get_graph(nlp(make_doc(nlp, ELEVEN.without("relations")))).pairs)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("structure", ["forest", "acyclic", "any"])
def test_a_floor_adds_only_the_links_that_are_lacking(seed, structure):
    pairs = candidate_pairs(8, None)
    scores = numpy.random.default_rng(seed).normal(size=(len(pairs), 3))
    scores[:, 0] += 3
    chosen = [choose_labels(pairs, scores, structure, least) for least in range(8)]
    unforced = numpy.count_nonzero(chosen[0])
    assert [numpy.count_nonzero(x) for x in chosen] == [max(unforced, n) for n in range(8)]
    for fewer, more in pairwise(chosen):
        assert (fewer == more)[fewer > 0].all()


def test_the_likeliest_pair_is_added_with_its_likeliest_label():
    scores = numpy.array([[0.0, -5, -6], [0.0, -3, -2]])
    assert choose_labels(candidate_pairs(2, None), scores, "forest", 1).tolist() == [0, 2]
    assert choose_labels(candidate_pairs(2, None), scores, "forest", 9).tolist() == [0, 2]


@pytest.mark.parametrize(("share", "count"), [(0, 0), (0.39, 3), (0.5, 5), (1, 10), ("auto", 0)])
def test_the_floor_is_a_share_of_one_tree(saved, share, count):
    assert len(links(doubting(load(saved, share)))) == count


def test_an_earlier_pipeline_has_no_floor(saved):
    assert not links(doubting(spacy.load(saved)))


def test_a_negative_recall_bias_lowers_the_floor(saved):
    nlp, found = doubting(load(saved, 0.5)), []
    for bias in (-9, -0.5, 0, 1):
        nlp.get_pipe(NAME).recall_bias = bias
        found.append(links(nlp))
    assert list(map(len, found)) == [0, 3, 5, 5]
    assert all(fewer <= more for fewer, more in pairwise(found))


def test_auto_is_fitted_on_dev_and_saved(saved, tmp_path):
    nlp = load(saved, "auto")
    pipe = nlp.get_pipe(NAME)
    pipe.calibrate(examples_of(nlp, GRAPHS))
    doubting(nlp).to_disk(tmp_path)
    assert len(links(spacy.load(tmp_path))) == 6

    pipe.calibrate(examples_of(nlp, [replace(ELEVEN, links=())]))
    assert pipe.cfg["min_links"] == 0


@pytest.mark.parametrize(
    ("harmless", "most", "expected"), [(1, 1, 0.6), (0.45, 1, 0.4), (0.1, 1, 0), (1, 0.35, 0.3)]
)
def test_the_highest_harmless_floor_is_chosen(harmless, most, expected):
    truth = numpy.array([0, 0, 1, 1])
    assert fit_floor(lambda floor: truth | (floor > harmless), truth, most) == expected


@pytest.mark.parametrize("share", [-0.1, 2])
def test_a_share_out_of_range_is_refused(saved, share):
    with pytest.raises(ArgmineError, match=r"min_links is .* from 0 to 1"):
        load(saved, share)
