import pytest

from spacy_argmine.training import read_config


@pytest.mark.parametrize("name", ["ub", "lcs", "scs"])
def test_the_pair_configs_differ_in_their_sampler_alone(name):
    configs = [read_config(f"relation-{each}", {}) for each in (name, "sss")]
    samplers = [config["training"]["batcher"].pop("sampler") for config in configs]
    assert configs[0] == configs[1]
    assert samplers[0] != samplers[1]


def test_the_settings_of_the_first_pair_model_reach_its_encoder():
    given = {"name": "mine", "lr_scale": 0.1, "mixed_precision": False}
    settings = {f"components.relation_classifier.model.{k}": v for k, v in given.items()}
    model = read_config("relation-sss", settings)["components"]["relation_classifier"]["model"]
    assert given.items() <= model["encoder"].items()
