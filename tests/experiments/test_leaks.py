"""No test document, and no copy of one, is ever shown to a model that is learning."""

from dataclasses import replace

import pytest

from spacy_argmine import formats
from spacy_argmine.experiments import _learner, claim_study, sampling_study
from spacy_argmine.experiments._grid import read_experiment
from spacy_argmine.experiments._materials import Materials, unseen
from spacy_argmine.graph import Graph


@pytest.fixture
def overlapping(save, sources):
    """Three corpora with shouted copies of each other's documents, and of their own."""
    own = [list(formats.read(sources[name])) for name in ("mtc", "aaec", "cmv")]
    for i, graphs in enumerate(own):
        copied = [*graphs[:3], *own[i - 1][:5]]
        copies = [replace(g, text=g.text.upper(), id=f"copy {n}") for n, g in enumerate(copied)]
        formats.write([*graphs, *copies], f"corpus{i}.jsonl")
    return [f"corpus{i}.jsonl" for i in range(3)]


def texts(units):
    return {unit.item.query.doc.text.casefold() for unit in units}


def test_in_every_claim_scenario(save, grids, overlapping, tmp_path):
    matched = {"both": {"size": "smallest", "claim_share": "lowest"}}
    grid = save(grids["claims"], corpora=overlapping, matched=matched, folds=5)
    cells, materials = read_experiment(grid).select(["kind=training"]), Materials(tmp_path)
    assert len({cell.axes["scenario"] for cell in cells}) == 6
    for cell in cells:
        train, dev, tests = claim_study.examples(cell.config, materials)
        tested = set().union(*map(texts, tests.values()))
        assert train and dev and tested
        assert tested.isdisjoint(texts(train) | texts(dev)), cell.name


@pytest.mark.parametrize("split", ["random", "corpus"])
def test_in_the_sampling_study(save, grids, overlapping, tmp_path, monkeypatch, split):
    learned = set()

    def update(self, batch):
        learned.update(item.query.doc[slice(*u)].text for item in batch for u in item.query.units)
        return 0.0

    monkeypatch.setattr(_learner.Learner, "update", update)
    grid = save(grids["sampling"], corpora=overlapping, split=split, scored_per_class=2)
    materials, left_out = Materials(tmp_path), 0
    for cell in read_experiment(grid).select(["kind=training", "sampler=ub"]):
        learned.clear()
        left_out += sampling_study.run(cell, materials).details["left_out"]
        own, tests = sampling_study.documents(cell.config, materials)
        tested = {graph.text.casefold() for graphs in tests.values() for graph in graphs}
        assert tested.isdisjoint(graph.text.casefold() for graph in own["dev"])
        assert learned and not any(part.casefold() in text for part in learned for text in tested)
    assert left_out


def test_a_translation_is_a_copy_but_a_groups_namesake_is_not():
    held_out = Graph("Close the road.", id="a", group="1")
    translation = Graph("Sperrt die Straße.", id="a", group="1")
    namesake = Graph("Open the park.", id="b", group="1")
    assert unseen([translation, namesake], [held_out]) == [namesake]
