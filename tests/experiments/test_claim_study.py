from collections import Counter
from dataclasses import replace

import pytest

from spacy_argmine import formats
from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments import claim_study
from spacy_argmine.experiments._grid import read_experiment
from spacy_argmine.experiments._units import claim_share, units_of
from spacy_argmine.experiments._workspace import Workspace
from toy import annotated

SENTENCES = {"factory": "argmine_sentencizer"}


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


def test_the_scenarios_are_the_papers(save, grids, workspace):
    experiment = read_experiment(save(grids["claims"], folds=10))

    def ids(scenario, corpus, side):
        cells = experiment.select([f"scenario={scenario}", f"corpus={corpus}", "kind=training"])
        sides = (getattr(claim_study.documents(c.config, workspace), side) for c in cells)
        return [{(name, g.id) for name, graphs in s.items() for g in graphs} for s in sides]

    everything = Counter(id_ for fold in ids("S2", "all", "test") for id_ in fold)
    mtc = {id_ for id_ in everything if id_[0] == "mtc"}
    assert set(everything.values()) == {1}
    assert ids("S1", "mtc", "test") == [fold & mtc for fold in ids("S2", "all", "test")]
    assert ids("S3", "mtc", "test") == ids("S2", "all", "test")
    assert ids("S3", "mtc", "train") == [fold - mtc for fold in ids("S2", "all", "train")]
    assert ids("S4", "mtc", "test") == [mtc] * 10
    assert ids("S5", "mtc", "test") == [everything.keys() - mtc] * 10
    # A fifth is held out, so in ten folds each document is in dev twice and in train eight times.
    for side, times in (("dev", 2), ("train", 8)):
        assert Counter(i for f in ids("S5", "mtc", side) for i in f) == dict.fromkeys(mtc, times)


def test_matched_training_sets(save, grids, workspace):
    matched = {
        "size": {"size": "smallest"},
        "share": {"claim_share": 0.1},
        "both": {"size": "smallest", "claim_share": "lowest"},
        "large": {"size": 5000},
    }
    experiment = read_experiment(save(grids["claims"], matched=matched, folds=10))

    def sets(scenario):
        cells = experiment.select([f"scenario={scenario}", "fold=0"])
        trains = [claim_study.examples(cell.config, workspace)[0] for cell in cells]
        return list(map(len, trains)), list(map(claim_share, trains))

    sizes, shares = sets("S5")
    assert len(set(sizes)) > 1 and max(shares) - min(shares) > 0.02
    assert sets("S5 size") == ([min(sizes)] * 3, pytest.approx(shares, abs=0.01))
    assert sets("S5 share")[1] == pytest.approx([0.1] * 3, abs=0.02)
    both_sizes, both_shares = sets("S5 both")
    assert len(set(both_sizes)) == len(set(both_shares)) == 1
    assert both_shares[0] == pytest.approx(min(shares), abs=0.01)
    with pytest.raises(ArgmineError, match=r"5,000 units .* cannot be drawn"):
        sets("S5 large")


def test_units_their_labels_and_positions(save, workspace):
    marked = (
        "Should we act?\n\n[We must act now] because the old road is unsafe. "
        "It rained on day {0}. After all of this talk [close it]"
    )
    graphs = [replace(annotated(marked.format(i)), id=str(i)) for i in range(4)]
    formats.write(graphs, "mine.jsonl")

    def config(segmenter, titled):
        corpora = {"mine": "mine.jsonl"}
        return {"corpora": corpora, "segmenter": segmenter, "titled": ["mine"] * titled}

    def thirds(segmenter, titled):
        first = workspace.documents("mine.jsonl", "claims")[:1]
        units = units_of(config(segmenter, titled), workspace, {"mine": first})
        assert all(bool(unit.graph().claims) == bool(unit.thirds) for unit in units)
        return [unit.thirds for unit in units]

    assert thirds(SENTENCES, titled=False) == ["", "B", "", "E"]
    assert thirds(SENTENCES, titled=True) == ["B", "", "E"]
    assert thirds({"factory": "argmine_discourse_segmenter"}, titled=True) == ["BME", "", "", "E"]
    assert thirds({"factory": "sentencizer", "punct_chars": ["?"]}, titled=False) == ["", "BE"]
    assert claim_study.statistics(config(SENTENCES, titled=True), workspace).details == {
        "documents": 4,
        "units": 12,
        "claims": 8,
        "positions": {"B": 4, "E": 4},
    }
