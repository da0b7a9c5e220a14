"""Names that earlier releases stored. spaCy must find them, so that their error has the remedy."""

from inspect import Parameter, Signature
from typing import Any

from spacy.language import Language
from spacy.util import registry

from spacy_argmine.errors import ArgmineError

# spaCy checks a config against a function's signature before it calls the function.
_SETTINGS = (
    "nlp name model scorer recall_bias max_distance structure min_links window width depth "
    "top_layers frozen cache max_length pooled lr_scale mixed_precision runtime"
)


def _refuse(**settings: Any) -> None:
    raise ArgmineError(
        "an earlier release made this pipeline or config, and some of its parts have other names "
        "now. Rewrite it with `argmine migrate PIPELINE -o NEW`. In code or a grid, drop `_v2` "
        "from a factory, and give a `.v2` architecture in the place of `.v1`."
    )


_refuse.__signature__ = Signature(  # type: ignore[attr-defined]
    [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None) for name in _SETTINGS.split()]
)
for _name in ("argmine_claim_classifier_v2", "argmine_relation_classifier_v2"):
    Language.factory(_name, func=_refuse)
for _name in ("WindowedTransformer", "PairRelationModel", "SentenceClaimModel"):
    registry.architectures(f"argmine.{_name}.v1", func=_refuse)
