"""Finding a training config, and fitting it to the data at hand."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import spacy
from confection import Config, ConfigValidationError

from spacy_argmine.corpora import Corpus
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.graph import Graph

_NEEDS = {
    "argmine_claim_classifier": ("claims", lambda g: bool(g.claims)),
    "argmine_proposition_finder": ("propositions", lambda g: bool(g.extents) and not g.assembled),
    "argmine_relation_classifier": ("relations", lambda g: bool(g.pairs)),
}


def shipped_configs(pattern: str = "*.cfg") -> dict[str, Path]:
    paths = Path(str(files("spacy_argmine.configs").joinpath("argmine.cfg"))).parent.glob(pattern)
    return {path.stem: path for path in sorted(paths)}


def default_config(lang: str, *, on_gpu: bool) -> str:
    return "multilingual" if lang != "en" else "argmine-gpu" if on_gpu else "argmine"


def common_language(corpora: Sequence[Corpus]) -> str | None:
    """None for English, which is also what a corpus says when nobody has told it."""
    languages = {corpus.lang for corpus in corpora}
    return None if languages == {"en"} else languages.pop() if len(languages) == 1 else "xx"


def pipeline_config(pipeline: str) -> Path:
    """The config file of a saved pipeline's folder, or of an installed one."""
    if Path(pipeline, "config.cfg").is_file():
        return Path(pipeline, "config.cfg")
    if spacy.util.is_package(pipeline):
        for path in spacy.util.get_package_path(pipeline).glob("*/config.cfg"):
            return path
    raise InputError(pipeline, "no such pipeline", "Give a trained pipeline's folder or package.")


def read_config(source: str | Path, overrides: Mapping[str, Any]) -> Config:
    """A config file, or a shipped config by name. Its variables stay unresolved."""
    shipped = shipped_configs()
    path = shipped.get(str(source), Path(source))
    if not path.is_file():
        raise InputError(source, "no such config", f"Give a file, or one of {', '.join(shipped)}.")
    try:
        config = spacy.util.load_config(path)
    except (ConfigValidationError, UnicodeDecodeError) as error:
        problem = " ".join(str(error).split())
        raise InputError(path, problem, "Check it with `spacy debug config`.") from error
    _upgrade(config)
    if overrides.get("vars.epochs") and config.get("initialize", {}).get("after_init"):
        config["training"].update(max_steps=0, eval_frequency=0)
    for key, value in overrides.items():
        *sections, name = key.split(".")
        block: Any = config
        for section in sections:
            block = block.get(section) if isinstance(block, dict) else None
        if not isinstance(block, dict) or name not in block:
            raise ArgmineError(f"{path.name} has no setting {key}. Check its spelling there.")
        block[name] = value
    try:
        spacy.blank(config["nlp"]["lang"])
    except KeyError as error:
        raise InputError(path, "it sets no nlp.lang", "Start from a shipped config.") from error
    except ImportError as error:
        raise ArgmineError(
            f"spaCy cannot load the language {config['nlp']['lang']!r}. Give a code such as de, "
            f"or xx for any language. {str(error).splitlines()[0]}"
        ) from error
    return config


def _upgrade(config: Config) -> None:
    """Give an older config, whose `vars.epochs` only `argmine train` read, today's callback."""
    variables, initialize = config.get("vars", {}), config.setdefault("initialize", {})
    if {"epochs", "min_steps"} <= variables.keys() and not initialize.get("after_init"):
        initialize["after_init"] = {
            "@callbacks": "argmine.SetSteps.v1",
            "epochs": "${vars.epochs}",
            "min_steps": "${vars.min_steps}",
            "evaluations": 5,
        }
        if variables["epochs"]:
            config["training"].update(max_steps=0, eval_frequency=0)


def drop_idle_components(config: Config, graphs: Sequence[Graph]) -> dict[str, str]:
    """Take out the components that `graphs` cannot teach. Returns what each of them lacked."""
    idle, teachable = {}, False
    for name in config["nlp"]["pipeline"]:
        if needs := _NEEDS.get(config["components"][name].get("factory")):
            if any(map(needs[1], graphs)):
                teachable = True
            else:
                idle[name] = needs[0]
    if not teachable:
        raise ArgmineError(
            f"the {len(graphs)} training documents hold no {' or '.join(idle.values())}. "
            "See what was read with `argmine inspect`."
        )
    config["nlp"]["pipeline"] = [name for name in config["nlp"]["pipeline"] if name not in idle]
    for name in idle:
        del config["components"][name]
    return idle
