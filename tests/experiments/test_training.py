import pytest
from numpy.testing import assert_allclose

from spacy_argmine.experiments._training import class_scores, train_classifier
from spacy_argmine.experiments._units import Unit
from spacy_argmine.pipeline.claim_classifier import ClaimClassifier

TEXTS = "We must act. Now!", "The road is old.", "You should go.", "It was late. It rained."
UNITS = [Unit("a", (0, 1), "" if i % 2 else "B", text).graph() for i, text in enumerate(TEXTS)]


@pytest.fixture
def train(tiny_encoder):
    def train(**training):
        model = {"@architectures": "argmine.SentenceClaimModel.v1", "name": tiny_encoder}
        optimizer = {"@optimizers": "Adam.v1", "learn_rate": 0.02}
        defaults = {"batch_size": 3, "epochs": 50, "max_steps": None, "dropout": 0}
        settings = {**defaults, "optimizer": optimizer, **training}
        config = {"model": model | {"width": 8}, "training": settings, "seed": 0}
        return train_classifier(config, UNITS, UNITS, len(UNITS), gpu_id=-1)

    return train


def scores(nlp):
    return class_scores(nlp, map(nlp.make_doc, TEXTS))


def test_it_learns_each_unit_whole_and_stops_at_its_last_step(train):
    nlp = train(max_steps=41, patience=None)
    assert nlp.config["training"]["max_steps"] == 41 and not nlp.meta["history"]
    assert scores(nlp).argmax(1).tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("settings", "steps"), [({}, [2, 4, 6, 8]), ({"eval_frequency": 3}, [3, 6, 9, 12])]
)
def test_it_goes_back_to_its_best_on_dev(train, monkeypatch, settings, steps):
    seen, marks = [], iter([0.3, 0.6, 0.5, 0.4, 0.9])

    def score(self, examples, **_):
        seen.append([rows[0] for _, rows in self.predict(eg.predicted for eg in examples)])
        return {"claims_macro_f": next(marks)}

    monkeypatch.setattr(ClaimClassifier, "score", score)
    nlp = train(patience=2, **settings)
    assert [entry["step"] for entry in nlp.meta["history"]] == steps
    assert_allclose(scores(nlp), seen[1], atol=1e-5)
    assert abs(scores(nlp) - seen[3]).max() > 1e-3
