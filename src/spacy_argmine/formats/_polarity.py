"""Fitting open relation labels to formats that know only a few kinds of relation."""

import re
from typing import Literal

Kind = Literal["support", "attack", "rephrase", "preference"]

# In this order, as "disagreement" holds "agree" and "counterexample" holds "example".
_STEMS: dict[Kind, str] = {
    "attack": "attack|conflict|contradict|rebut|refut|undercut|undermin|disagree|counter|oppos"
    "|against|objection|challeng|critici",
    "rephrase": "rephras|restat|paraphras|same",
    "preference": "prefer",
    "support": "support|reason|evidence|example|agree|inference|justif",
}
_NEGATED = re.compile(r"(^|[\W_])(no|non|not)([\W_]|$)|^unsupport", re.I)


def kind_of(label: str) -> Kind | None:
    """The kind that a label such as `Partial-Attack` names, or None where it is not plain."""
    if _NEGATED.search(label):
        return None
    return next((kind for kind, stems in _STEMS.items() if re.search(stems, label, re.I)), None)
