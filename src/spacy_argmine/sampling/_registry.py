"""The `samplers` registry. Importing this adds it to spaCy's, for `@samplers` in configs."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

from catalogue import Registry
from spacy.util import registry
from thinc.api import ConfigValidationError

from spacy_argmine.errors import ArgmineError
from spacy_argmine.sampling._pool import Sampler

SHORT_NAMES = {
    "ub": "argmine.RandomSampler.v1",
    "lcs": "argmine.LongContextSampler.v1",
    "scs": "argmine.ShortContextSampler.v1",
    "sss": "argmine.SimilaritySampler.v2",
}

if not hasattr(registry, "samplers"):
    registry.create("samplers", entry_points=True)  # The entry-point group is `thinc_samplers`.
samplers: Registry = vars(registry)["samplers"]


def get_sampler(name: str, /, **settings: Any) -> Sampler:
    """Return the sampler with this short or registered name, and these settings of its own."""
    config = {"sampler": {"@samplers": _registered(name), **settings}}
    try:
        return registry.resolve(config)["sampler"]
    except ConfigValidationError as error:
        faults = "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors or ())
        raise ArgmineError(
            f"bad settings for the sampler {name!r} ({faults or error.desc}). "
            f"It takes: {', '.join(_settings_of(name)) or 'no settings'}."
        ) from error


def get_samplers(names: Sequence[str], settings: Mapping[str, Any]) -> dict[str, Sampler]:
    """Return each sampler by its name, with those of the settings that it takes."""
    taken = {name: _settings_of(name) for name in names or [""]}
    known = list(dict.fromkeys(key for keys in taken.values() for key in keys))
    for key in (key for key in settings if key not in known):
        remedy = f"Use {', '.join(known)}." if known else "Leave it out."
        raise ArgmineError(f"{key!r} is no setting of {' or '.join(names)}. {remedy}")
    return {
        name: get_sampler(name, **{key: settings[key] for key in keys if key in settings})
        for name, keys in taken.items()
    }


def sampler_config(name: str) -> dict[str, Any]:
    """Return the section of a config for this sampler, with its defaults filled in."""
    return dict(registry.fill({"sampler": {"@samplers": _registered(name)}})["sampler"])


def _settings_of(name: str) -> list[str]:
    return list(inspect.signature(samplers.get(_registered(name))).parameters)


def _registered(name: str) -> str:
    if (registered := SHORT_NAMES.get(name, name)) not in samplers:
        known = ", ".join([*SHORT_NAMES, *sorted(samplers.get_all())])
        raise ArgmineError(
            f"there is no sampler {name!r}. Choose from {known}, or register yours with --code."
        )
    return registered
