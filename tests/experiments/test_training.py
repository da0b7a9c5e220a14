import numpy
import pytest
import spacy
from numpy.testing import assert_allclose

from spacy_argmine.experiments._training import CLASSIFIER, class_scores, train_classifier
from spacy_argmine.experiments._units import Unit
from spacy_argmine.graph import make_doc
from spacy_argmine.sampling import pair_graph
from toy import examples_of

TEXTS = "We must act. Now!", "The road is old.", "You should go.", "It was late. It rained."
UNITS = [Unit("a", (0, 1), "" if i % 2 else "B", text).graph() for i, text in enumerate(TEXTS)]


@pytest.fixture
def train(tiny_encoder):
    def train(score_dev=None, **training):
        encoder = {"@misc": "argmine.Encoder.v1", "name": tiny_encoder}
        model = {"@architectures": "argmine.SentenceClaimModel.v2", "encoder": encoder}
        optimizer = {"@optimizers": "Adam.v1", "learn_rate": 0.02}
        defaults = {"batch_size": 3, "epochs": 50, "max_steps": None, "dropout": 0}
        settings = {**defaults, "optimizer": optimizer, **training}
        config = {"model": model | {"width": 8}, "training": settings, "seed": 0}
        return train_classifier(config, UNITS, score_dev, len(UNITS), gpu_id=-1)

    return train


def scores(nlp):
    return class_scores(nlp, TEXTS)


def test_it_learns_each_unit_whole_and_stops_at_its_last_step(train):
    nlp = train(max_steps=41, patience=None)
    assert nlp.config["training"]["max_steps"] == 41 and not nlp.meta["history"]
    assert scores(nlp).argmax(1).tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("settings", "steps"), [({}, [2, 4, 6, 8]), ({"eval_frequency": 3}, [3, 6, 9, 12])]
)
def test_it_goes_back_to_its_best_on_dev(train, settings, steps):
    seen, marks = [], iter([0.3, 0.6, 0.5, 0.4, 0.9])

    def score(nlp):
        seen.append(scores(nlp))
        return next(marks)

    nlp = train(score, patience=2, **settings)
    assert [entry["step"] for entry in nlp.meta["history"]] == steps
    assert_allclose(scores(nlp), seen[1], atol=1e-5)
    assert abs(scores(nlp) - seen[3]).max() > 1e-3


def test_one_pass_gives_each_pair_the_scores_of_a_document_of_its_own(tiny_encoder):
    encoder = {"@misc": "argmine.Encoder.v1", "name": tiny_encoder}
    nlp = spacy.blank("en")
    model = {"@architectures": "argmine.PairRelationModel.v2", "encoder": encoder}
    pipe = nlp.add_pipe("argmine_relation_classifier", CLASSIFIER, config={"model": model})
    nlp.initialize(lambda: examples_of(nlp))
    pairs = numpy.array([[3, 0], [0, 3], [1, 2]])
    docs = [make_doc(nlp, pair_graph(TEXTS[a], None, TEXTS[b])) for a, b in pairs]
    alone = [rows[0] for _, rows in pipe.predict(docs)]
    assert_allclose(class_scores(nlp, TEXTS, pairs), alone, atol=1e-5)
    assert class_scores(nlp, TEXTS, pairs[:0]).shape == (0, 3)
