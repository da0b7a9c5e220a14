"""No test document, and no copy of one, is ever shown to a model that is learning."""

from dataclasses import replace

import pytest

from spacy_argmine import formats
from spacy_argmine.experiments import claim_study, sampling_study
from spacy_argmine.experiments._grid import read_experiment
from spacy_argmine.experiments._workspace import Workspace, held_apart
from spacy_argmine.graph import Graph
from spacy_argmine.pipeline.relation_classifier import RelationClassifier
from spacy_argmine.sampling import pairs_in


@pytest.fixture
def overlapping(save, sources):
    """Three corpora with shouted copies of each other's documents, and of their own."""
    own = [list(formats.read(sources[name])) for name in ("mtc", "aaec", "cmv")]
    for i, graphs in enumerate(own):
        copied = [*graphs[:3], *own[i - 1][:5]]
        copies = [replace(g, text=g.text.upper(), id=f"copy {i} {n}") for n, g in enumerate(copied)]
        formats.write([*graphs, *copies], f"corpus{i}.jsonl")
    return [f"corpus{i}.jsonl" for i in range(3)]


def test_in_every_claim_scenario(save, grids, overlapping, tmp_path):
    matched = {"both": {"size": "smallest", "claim_share": "lowest"}}
    grid = save(grids["claims"], corpora=overlapping, matched=matched, folds=5)
    cells, workspace = read_experiment(grid).select(["kind=training"]), Workspace(tmp_path)
    graphs = [graph for source in overlapping for graph in formats.read(source)]
    by_id = {graph.id: graph.text.casefold() for graph in graphs}
    assert len(by_id) == len(graphs)

    def texts(units):
        return {by_id[unit.document] for unit in units}

    assert len({cell.axes["scenario"] for cell in cells}) == 6
    for cell in cells:
        train, dev, tests = claim_study.examples(cell.config, workspace)
        tested = set().union(*map(texts, tests.values()))
        assert train and dev and tested
        assert tested.isdisjoint(texts(train) | texts(dev)), cell.name


@pytest.mark.parametrize("split", ["random", "corpus"])
def test_in_the_sampling_study(save, grids, overlapping, tmp_path, monkeypatch, split):
    learned = set()

    def update(self, examples, losses, **_):
        pairs = [pair for example in examples for pair in pairs_in(example)]
        learned.update(text for pair in pairs for text in (pair.source, pair.target))
        return losses

    monkeypatch.setattr(RelationClassifier, "update", update)
    grid = save(grids["sampling"], corpora=overlapping, split=split, scored_per_class=2)
    workspace, left_out = Workspace(tmp_path), 0
    for cell in read_experiment(grid).select(["kind=training", "sampler=ub"]):
        learned.clear()
        left_out += sampling_study.training(cell.config, workspace).details["left_out"]
        _, dev, tests, _ = sampling_study.documents(cell.config, workspace)
        tested = {graph.text.casefold() for graphs in tests.values() for graph in graphs}
        assert tested.isdisjoint(graph.text.casefold() for graph in dev[cell.config["train"]])
        assert learned and not any(part.casefold() in text for part in learned for text in tested)
    assert left_out


def test_a_translation_is_a_copy_but_a_groups_namesake_is_not():
    held_out = Graph("Close the road.", id="a", group="1")
    translation = Graph("Sperrt die Straße.", id="a", group="1")
    namesake = Graph("Open the park.", id="b", group="1")
    parts = held_apart({"de": [translation, namesake]}, {"de": [translation]}, {"en": [held_out]})
    assert parts == ({"de": [namesake]}, {"de": []}, {"en": [held_out]}, 2)
