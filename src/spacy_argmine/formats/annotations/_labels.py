"""The usual spellings of the usual labels. Any other label is the user's own, and stays."""

import re
from collections.abc import Iterable, Mapping

from spacy_argmine.graph import CLAIM_TYPES, UNTYPED, Layer, Origin, normalize_text

_TYPES = {
    "majorclaim": "major_claim",
    "mainclaim": "major_claim",
    "claim": "claim",
    "premise": "premise",
    "proposition": UNTYPED,
}
_RELATIONS = {"support": "support", "attack": "attack"}
# In this order, as "disagreement" holds "agree" and "counterexample" holds "example".
_STEMS = {
    "attack": "attack|conflict|contradict|rebut|refut|undercut|undermin|disagree|counter|oppos"
    "|against|objection|challeng|critici",
    "rephrase": "rephras|restat|paraphras|same",
    "preference": "prefer",
    "support": "support|reason|evidence|example|agree|inference|justif",
}
_NEGATED = re.compile(r"(^|[\W_])(no|non|not)([\W_]|$)|^unsupport", re.I)


def proposition_label(spelling: str) -> str:
    """The label of a proposition whose type is spelt so."""
    return _look_up(spelling, _TYPES)


def relation_label(spelling: str) -> str:
    """The label of a link whose label is spelt so."""
    return _look_up(spelling, _RELATIONS)


def source_label(spelling: str, label: str) -> str | None:
    """The spelling to keep beside a label, where the two differ."""
    return None if spelling == label else spelling


def kind_of(label: str) -> str | None:
    """The kind of relation that a label such as `Partial-Attack` names, where that is plain."""
    if _NEGATED.search(label):
        return None
    return next((kind for kind, stems in _STEMS.items() if re.search(stems, label, re.I)), None)


def gold_layers(types: Iterable[str], *, relations: bool) -> dict[Layer, Origin]:
    """The layers of a document that was annotated with these proposition types, however spelt."""
    types = set(map(proposition_label, set(types)))
    present: dict[Layer, bool] = {
        "claims": not types.isdisjoint(CLAIM_TYPES) or types == {"premise"},
        "propositions": True,
        "types": bool(types - {UNTYPED}),
        "relations": relations,
    }
    return {layer: "gold" for layer, is_present in present.items() if is_present}


def _look_up(spelling: str, usual: Mapping[str, str]) -> str:
    return usual.get(re.sub(r"[ _-]", "", normalize_text(spelling)).removesuffix("s"), spelling)
