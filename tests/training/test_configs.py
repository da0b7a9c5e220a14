from importlib.metadata import distribution

import pytest
import spacy
from spacy.cli.debug_config import debug_config

from spacy_argmine.training._config import read_config, shipped_configs

CONFIGS = shipped_configs()


def flat(section, prefix=""):
    for key, value in section.items():
        if isinstance(value, dict):
            yield from flat(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


@pytest.mark.parametrize("name", CONFIGS)
def test_a_shipped_config_is_filled_and_valid(name):
    debug_config(CONFIGS[name])
    config = spacy.util.load_config(CONFIGS[name])
    filled = spacy.util.load_model_from_config(config, auto_fill=True).config
    assert dict(flat(filled)).keys() == dict(flat(config)).keys()
    assert config["initialize"]["after_init"]["epochs"] == "${vars.epochs}"


@pytest.mark.parametrize(
    ("name", "pipe"), [("argmine", "transformer"), ("relation-sss", "relation_classifier")]
)
def test_another_backbone_runs_in_torch_unless_told(name, pipe):
    def runtime(settings):
        components = read_config(name, settings).interpolate()["components"]
        return components[pipe]["model"]["encoder"]["runtime"]

    assert runtime({}) == "onnx-int8"
    assert runtime({"vars.backbone": "another"}) == "torch"
    assert runtime({"vars.backbone": "another", "vars.runtime": "onnx-int8"}) == "onnx-int8"


@pytest.mark.parametrize(
    "point",
    [p for p in distribution("spacy-argmine").entry_points if p.group != "console_scripts"],
    ids=lambda point: point.name,
)
def test_every_entry_point_is_what_its_name_resolves_to(point):
    function = point.load()
    if point.group == "spacy_factories":
        assert spacy.blank("en").has_factory(point.name)
    else:
        assert spacy.registry.get(point.group.partition("_")[2], point.name) is function
