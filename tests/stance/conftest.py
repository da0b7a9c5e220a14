import pytest

from relate import train
from relate.pairs import LabelledPair

SOURCES = {"yes": "support", "never": "attack", "rain": "none"}


@pytest.fixture(scope="session")
def pair_pipeline(tiny_encoder, tmp_path_factory):
    """The ready model's recipe, on pairs in which one word decides the label."""
    pairs = [
        LabelledPair(" ".join([word] * length), f"we should close the road {when}", label, when)
        for word, label in SOURCES.items()
        for length in (1, 8, 40)
        for when in ("now", "today")
    ]
    folder = tmp_path_factory.mktemp("pairs") / "relate"
    settings = {
        "vars.backbone": tiny_encoder,
        "vars.pairs": {},
        "vars.epochs": 120,
        "training.batcher.size": 32,
        "training.batcher.negative_share": 0.33,
        "training.batcher.sampler.weights": {"other_topic": 0, "same_topic": 1},
        "training.optimizer.learn_rate.initial_rate": 0.04,
        "training.optimizer.learn_rate.warmup_steps": 5,
        "components.relation_classifier.model.encoder.mixed_precision": False,
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(train, "training_pairs", lambda *_: pairs)
        patch.setattr(train, "calibrate", lambda *_: None)
        return train.train_relate(folder, settings)
