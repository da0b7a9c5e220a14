"""Finding a training config, and fitting it to the data at hand."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

import spacy
from confection import Config, ConfigValidationError

from spacy_argmine.corpora import PREPARED, Corpus, read_manifest, split_commas
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.graph import Graph
from spacy_argmine.sampling import sampler_config

AUTO = "auto"

_SET_STEPS = "argmine.SetSteps.v1"
_NEEDS = {
    "argmine_claim_classifier": ("claims", lambda g: bool(g.claims)),
    "argmine_proposition_finder": ("propositions", lambda g: bool(g.extents) and not g.assembled),
    "argmine_relation_classifier": ("relations", lambda g: bool(g.pairs)),
}


def shipped_configs(pattern: str = "*.cfg") -> dict[str, Path]:
    """Return the package's config files, by name."""
    paths = Path(str(files("spacy_argmine.configs").joinpath("argmine.cfg"))).parent.glob(pattern)
    return {path.stem: path for path in sorted(paths)}


def common_language(corpora: Sequence[Corpus]) -> str | None:
    """Return the corpora's language, or None for English, which is also a corpus's default."""
    languages = {corpus.lang for corpus in corpora}
    common = languages.pop() if len(languages) == 1 else "xx"
    return None if common == "en" else common


def read_config(
    source: str | PathLike[str],
    overrides: Mapping[str, Any],
    *,
    refit: bool = False,
    sampler: str | None = None,
) -> Config:
    """Read a config file, or a shipped config by name. Its variables stay unresolved.

    A saved pipeline's config holds the steps that it took. `refit` has them worked out again.
    """
    shipped = shipped_configs()
    path = shipped.get(str(source), Path(source))
    if not path.is_file():
        raise InputError(source, "no such config", f"Give a file, or one of {', '.join(shipped)}.")
    config = load_config(path)
    if refit and config.get("vars", {}).get("epochs"):
        _clear_steps(config)
    if sampler:
        _replace_sampler(config, sampler, path.name)
    override(config, overrides, path.name)
    if "lang" not in config.get("nlp", {}):
        raise InputError(path, "it sets no nlp.lang", "Start from a shipped config.")
    _check_language(config["nlp"]["lang"])
    return config


def load_config(path: Path) -> Config:
    try:
        return spacy.util.load_config(path)
    except (ConfigValidationError, UnicodeDecodeError) as error:
        problem = " ".join(str(error).split())
        raise InputError(path, problem, "Check it with `spacy debug config`.") from error


@cache
def _check_language(lang: str) -> None:
    """Build its tokenizer, which may need a further package. That is slow, so it is done once."""
    try:
        spacy.blank(lang)
    except ImportError as error:
        raise ArgmineError(
            f"spaCy cannot load the language {lang!r}. Give a code such as de, "
            f"or xx for any language. {str(error).splitlines()[0]}"
        ) from error


def override(config: Config, overrides: Mapping[str, Any], title: str) -> Config:
    """Change settings by their dotted names. Each must exist, so that a misspelling is caught."""
    if overrides.get("vars.epochs"):
        _clear_steps(config)
    own = config.get("vars", {})
    # Only its own backbone is known to run in int8.
    if "runtime" in own and overrides.get("vars.backbone") not in (None, own.get("backbone")):
        own["runtime"] = "torch"
    for key, value in overrides.items():
        *sections, name = key.split(".")
        block: Any = config
        for section in sections:
            block = block.get(section) if isinstance(block, dict) else None
        if not isinstance(block, dict) or name not in block:
            raise ArgmineError(f"{title} has no setting {key}. Check its spelling there.")
        block[name] = value
    return config


def _replace_sampler(config: Config, name: str, title: str) -> None:
    """Put the sampler in place with its defaults, unless the config has it already."""
    batcher, block = config["training"]["batcher"], sampler_config(name)
    if "sampler" not in batcher:
        raise ArgmineError(f"{title} has no sampler. Give --config relation-sss with --sampler.")
    if batcher["sampler"]["@samplers"] != block["@samplers"]:
        batcher["sampler"] = block


def _clear_steps(config: Config) -> None:
    if (config.get("initialize", {}).get("after_init") or {}).get("@callbacks") == _SET_STEPS:
        config["training"].update(max_steps=0, eval_frequency=0)


def expand(arguments: Sequence[str], config: Config, say: Callable[[str], None]) -> list[str]:
    """Split lists at commas, and put the config's own corpora in the place of `auto`."""
    names = split_commas(arguments)
    expanded = (_prepared_of(config, say) if name == AUTO else [name] for name in names)
    # STSb is prepared along with the corpora, but only calibrates a sampler.
    sources = [source for group in expanded for source in group]
    return list(dict.fromkeys(s for s in sources if s != "stsb" or len(sources) == 1))


def record_paths(config: Config, corpora: Sequence[Corpus], *, as_prepared: bool) -> None:
    """Point the config at the prepared files, for `spacy train`; at nothing if there are none."""
    folders = [PREPARED / corpus.name for corpus in corpora]
    known = as_prepared and all(map(read_manifest, folders))
    for split in ("train", "dev"):
        paths = ((folder / f"{split}.spacy").as_posix() for folder in folders)
        config["paths"][split] = ",".join(paths) if known else None


def _prepared_of(config: Config, say: Callable[[str], None]) -> list[str]:
    listed = config.get("paths", {}).get("train") or ""
    folders = [Path(path).parent for path in listed.split(",") if path]
    folders += [Path(more)] if (more := config.get("paths", {}).get("more")) else []
    found = [folder for folder in folders if read_manifest(folder)]
    if not found:
        raise ArgmineError(
            f"none of the config's corpora ({', '.join(map(str, folders))}) is prepared. "
            "Run `argmine prepare auto`, or name your corpora."
        )
    if missing := [folder.name for folder in folders if folder not in found]:
        say(f"Not prepared, so left out: {', '.join(missing)}.")
    return list(map(str, found))


def drop_idle_components(config: Config, graphs: Sequence[Graph]) -> dict[str, str]:
    """Take out the components that `graphs` cannot teach. Returns what each of them lacked."""
    idle, taught = {}, []
    for name in config["nlp"]["pipeline"]:
        factory = config["components"][name].get("factory", "")
        if factory in _NEEDS:
            layer, teaches = _NEEDS[factory]
            if any(map(teaches, graphs)):
                taught.append(name)
            else:
                idle[name] = layer
    if not taught:
        raise ArgmineError(
            f"the {len(graphs)} training documents hold no {' or '.join(idle.values())}. "
            "See what was read with `argmine inspect`."
        )
    config["nlp"]["pipeline"] = [name for name in config["nlp"]["pipeline"] if name not in idle]
    for name in idle:
        del config["components"][name]
    return idle
