import pytest
import spacy
from numpy.testing import assert_array_equal

from spacy_argmine.experiments._learner import Item, Learner
from spacy_argmine.models import Query

DOC = spacy.blank("en")("we must act the road is old you should go it was late")
UNITS = (0, 3), (3, 7), (7, 10), (10, 13)
ITEMS = [Item(Query(DOC, [unit]), 1 - i % 2) for i, unit in enumerate(UNITS)]
QUERIES = [item.query for item in ITEMS]


@pytest.fixture
def learner(tiny_encoder):
    def learner(**training):
        model = {"@architectures": "argmine.SentenceClaimModel.v1", "name": tiny_encoder}
        optimizer = {"@optimizers": "Adam.v1", "learn_rate": 0.02}
        config = {"model": model | {"width": 8}, "training": {"optimizer": optimizer, **training}}
        return Learner({**config, "seed": 0}, 2, ITEMS)

    return learner


def test_it_learns_and_stops_at_its_last_step(learner):
    model = learner(batch_size=3, epochs=50, max_steps=41, patience=None)
    history = model.fit(lambda: ITEMS, score_dev=None)
    assert (history["steps"], history["epochs"][-1]["examples"], history["kept"]) == (41, 3, 21)
    assert model.scores(QUERIES).argmax(1).tolist() == [1, 0, 1, 0]


def test_it_goes_back_to_the_best_epoch(learner):
    model, seen, marks = learner(patience=2), [], iter([0.3, 0.6, 0.5, 0.4, 0.9])

    def score_dev():
        seen.append(model.scores(QUERIES))
        return next(marks)

    assert model.fit(lambda: ITEMS, score_dev)["kept"] == 2
    assert len(seen) == 4 and (seen[1] != seen[3]).all()
    assert_array_equal(model.scores(QUERIES), seen[1])
