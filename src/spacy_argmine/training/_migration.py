"""`argmine migrate`: rewriting what an earlier release stored. Only this module knows old forms."""

import shutil
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

import safetensors.torch
import spacy
import srsly
from confection import Config

from spacy_argmine import ready
from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import InputError
from spacy_argmine.training._config import load_config

SEEN = "seen_v2"

_FACTORIES = {
    "argmine_claim_classifier_v2": "argmine_claim_classifier",
    "argmine_relation_classifier_v2": "argmine_relation_classifier",
}
# The models that held their encoder's settings themselves, and their default `lr_scale`.
_OWN_ENCODERS = {
    "argmine.WindowedTransformer.v1": 0.02,
    "argmine.PairRelationModel.v1": 0.05,
    "argmine.SentenceClaimModel.v1": 0.02,
}
_ENCODER_SETTINGS = ("name", "depth", "top_layers", "lr_scale", "runtime", "cache")
_WEIGHTS = {
    "likeness.weight": "similarity.weight",
    "marks.weight": "features.weight",
    "reader.marks.weight": "reader.features.weight",
    "rivalry": "competition",
}


def migrate(source: str | PathLike[str], output: str | PathLike[str]) -> list[str]:
    """Write an earlier release's pipeline or config in today's form, with the same results.

    Args:
        source: A pipeline's folder or package, or a config file. It is not changed.
        output: A folder or file that does not exist yet.

    Returns:
        What was rewritten, a line for each change. With none, the output is a plain copy.
    """
    if (output := Path(output)).exists():
        raise InputError(output, "this exists already", "Give -o a new name.")
    if Path(source).is_file():
        with atomic_path(output) as draft:
            return _migrate_config(Path(source), draft)
    folder = ready.config_path(str(source)).parent
    if output.resolve().is_relative_to(folder):
        raise InputError(output, f"this lies inside {source}", "Give -o a place beside it.")
    with atomic_path(output) as draft:
        shutil.copytree(folder, draft)
        return [
            *_migrate_config(folder / "config.cfg", draft / "config.cfg"),
            *_migrate_data(draft),
        ]


def as_first_hashed(text: str) -> str:
    """Return a text as the first release hashed it. Hashes cannot be converted, only kept."""
    return " ".join(text.casefold().split())


def _migrate_config(source: Path, target: Path) -> list[str]:
    config = load_config(source)
    changes = [*_migrate_blocks(config, config.interpolate()), *_add_step_callback(config)]
    if changes:
        config.to_disk(target, interpolate=False)
    else:
        shutil.copyfile(source, target)
    return changes


def _migrate_blocks(block: dict[str, Any], values: dict[str, Any]) -> Iterator[str]:
    """Rewrite a section and those within it. `values` is the same, with its variables filled in."""
    for key, inner in block.items():
        if isinstance(inner, dict):
            yield from _migrate_blocks(inner, values[key])
    if (old := values.get("factory")) in _FACTORIES:
        block["factory"] = _FACTORIES[old]
        yield f"{old} is now {block['factory']}"
    if (old := values.get("@architectures")) in _OWN_ENCODERS:
        encoder = {"@misc": "argmine.Encoder.v1", "lr_scale": _OWN_ENCODERS[old], "save": "all"}
        encoder |= {key: block.pop(key) for key in _ENCODER_SETTINGS if key in block}
        encoder["cut"] = 1.0 if values.get("frozen") else 0.0
        block.pop("frozen", None)
        # It applied to a GPU only. Today it would change a CPU's results too.
        block.pop("mixed_precision", None)
        block.update({"@architectures": old.replace(".v1", ".v2"), "encoder": encoder})
        yield f"{old} is now {block['@architectures']}"
    if (old := values.get("@samplers")) == "argmine.SimilaritySampler.v1":
        block.setdefault("similar_share", 0.5)
        block.update({"@samplers": "argmine.SimilaritySampler.v2", "tail": None, "ordered": False})
        yield f"{old} is now {block['@samplers']}, with the thresholds from STSb"


def _add_step_callback(config: Config) -> Iterator[str]:
    """In the first release, only `argmine train` read `vars.epochs`."""
    variables, initialize = config.get("vars", {}), config.get("initialize", {})
    if {"epochs", "min_steps"} <= variables.keys() and not initialize.get("after_init"):
        initialize["after_init"] = {
            "@callbacks": "argmine.SetSteps.v1",
            "epochs": "${vars.epochs}",
            "min_steps": "${vars.min_steps}",
            "evaluations": 5,
        }
        if variables["epochs"]:
            config["training"].update(max_steps=0, eval_frequency=0)
        yield "argmine.SetSteps.v1 now turns vars.epochs into steps"


def _migrate_data(folder: Path) -> Iterator[str]:
    components = spacy.util.load_config(folder / "config.cfg")["components"]
    for name, settings in components.items():
        is_head = settings.get("factory") in _FACTORIES.values()
        if is_head and _rename_weights(folder / name / "model"):
            yield f"the weights of {name} have today's names"
    meta: Any = srsly.read_json(folder / "meta.json")
    if hashes := (origin := meta.get("argmine", {})).pop("seen", None):
        origin[SEEN] = " ".join(sorted({*hashes.split(), *origin.get(SEEN, "").split()}))
        srsly.write_json(folder / "meta.json", meta)
        yield "the hashes of its training texts are in one list"
    if not meta["vectors"]["keys"] and _drop_words(folder / "vocab" / "strings.json", meta):
        yield "the words of its training texts are gone from vocab/strings.json"


def _drop_words(path: Path, meta: dict[str, Any]) -> bool:
    labels = {label for each in meta["labels"].values() for label in each}
    if set(srsly.read_json(path)) <= labels:
        return False
    srsly.write_json(path, sorted(labels))
    return True


def _rename_weights(path: Path) -> bool:
    """Rewrite a head's file if it holds old names. The head is the first node of its model."""
    try:
        model: Any = srsly.msgpack_loads(path.read_bytes())
        shim: Any = srsly.msgpack_loads(model["shims"][0][0])
        weights = safetensors.torch.load(shim["state"]) if shim["state"] else {}
    except (OSError, ValueError, LookupError, TypeError, safetensors.SafetensorError) as error:
        place = Path(path.parent.name, path.name)
        problem = "this part of the pipeline is missing or damaged"
        raise InputError(place, problem, "Copy the whole pipeline folder again.") from error
    if not weights.keys() & _WEIGHTS.keys():
        return False
    shim["state"] = safetensors.torch.save({_WEIGHTS.get(k, k): v for k, v in weights.items()})
    model["shims"][0][0] = srsly.msgpack_dumps(shim)
    srsly.write_msgpack(path, model)
    return True
