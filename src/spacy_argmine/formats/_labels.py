"""The usual spellings of the usual labels. Any other label is the user's own, and stays."""

import re
from collections.abc import Iterable, Mapping

from spacy_argmine.graph import CLAIM_TYPES, UNTYPED, Layer, Origin

_TYPES = {
    "majorclaim": "major_claim",
    "mainclaim": "major_claim",
    "claim": "claim",
    "premise": "premise",
    "proposition": UNTYPED,
}
_RELATIONS = {"support": "support", "attack": "attack"}


def proposition_label(spelling: str) -> tuple[str, str | None]:
    """The `label` and `source_label` of a proposition whose type is spelt so."""
    return _look_up(spelling, _TYPES)


def relation_label(spelling: str) -> tuple[str, str | None]:
    """The `label` and `source_label` of a link whose label is spelt so."""
    return _look_up(spelling, _RELATIONS)


def gold_layers(types: Iterable[str], *, relations: bool) -> dict[Layer, Origin]:
    """The layers of a document that was annotated with these (mapped) proposition types.

    Where "claims" is among them, finish the graph with `Graph.with_claims`.
    """
    types = set(types)
    present: dict[Layer, bool] = {
        "claims": not types.isdisjoint(CLAIM_TYPES) or types == {"premise"},
        "propositions": True,
        "types": bool(types - {UNTYPED}),
        "relations": relations,
    }
    return {layer: "gold" for layer, is_present in present.items() if is_present}


def _look_up(spelling: str, usual: Mapping[str, str]) -> tuple[str, str | None]:
    key = re.sub(r"[\s_-]", "", spelling).lower().removesuffix("s")
    label = usual.get(key, spelling)
    return label, spelling if label != spelling else None
