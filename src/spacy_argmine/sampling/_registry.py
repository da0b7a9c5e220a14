"""The `samplers` registry. Importing this adds it to spaCy's, for `@samplers` in configs."""

import inspect
from collections.abc import Callable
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
    "sss": "argmine.SimilaritySampler.v1",
}

if not hasattr(registry, "samplers"):
    registry.create("samplers", entry_points=True)  # The entry-point group is `thinc_samplers`.
samplers: Registry = vars(registry)["samplers"]


def get_sampler(name: str, /, **settings: Any) -> Sampler:
    """The sampler with this short or registered name. Settings are checked as in a config."""
    _factory(name)  # Refuses an unknown name in our own words.
    config = {"sampler": {"@samplers": SHORT_NAMES.get(name, name), **settings}}
    try:
        return registry.resolve(config)["sampler"]
    except ConfigValidationError as error:
        faults = "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors or ())
        raise ArgmineError(
            f"bad settings for the sampler {name!r} ({faults or error.desc}). "
            f"It takes: {', '.join(settings_of(name)) or 'no settings'}."
        ) from error


def settings_of(name: str) -> list[str]:
    return list(inspect.signature(_factory(name)).parameters)


def _factory(name: str) -> Callable[..., Sampler]:
    registered = SHORT_NAMES.get(name, name)
    if registered not in samplers:
        known = ", ".join([*SHORT_NAMES, *sorted(samplers.get_all())])
        raise ArgmineError(
            f"there is no sampler {name!r}. Choose from {known}, or register yours with --code."
        )
    return samplers.get(registered)
