"""What a writer only grants, as in "although shops will suffer", is no point of theirs."""

import re
from collections.abc import Sequence
from itertools import compress

from spacy_argmine.keypoints._models import NONE, Maps, Models
from spacy_argmine.keypoints._passages import words_at

# This only spares mining every text. The graph and the pair model decide.
_GRANTING = re.compile(
    r"\b(?:(?:even |al)?though|even if|whil(?:e|st)|admittedly|granted|despite"
    r"|obwohl|auch wenn|bien que?|même si|aunque|sebbene|anche se|embora|hoewel)\b[\s,]*",
    re.IGNORECASE,
)
_UNRELATED = 0.9


def without_concessions(texts: Sequence[str], maps: Maps, models: Models) -> list[str]:
    """Return the texts with blanks for their concessions, so that offsets still hold."""
    found = [
        (row, start, end, words_at(texts[row], (opening.end(), end)), words_at(texts[row], target))
        for row, own in maps(r for r, text in enumerate(texts) if _GRANTING.search(text)).items()
        for start, end, label, target in ((*link[:3], link[3:]) for link in own.links)
        if label == "attack" and (opening := _GRANTING.match(texts[row], start, end))
    ]
    # "Kind staff, although the food was cold" grants nothing: it says two things.
    chances = models.relations([(granted, claim) for *_, granted, claim in found])[:, NONE]
    own = list(texts)
    for row, start, end, *_ in compress(found, chances < _UNRELATED):
        # The mark that ends the sentence stays. A comma goes, or a quote would open with it.
        stop = end + own[row].startswith(",", end)
        blank = " " * len(own[row][start:stop].rstrip(".!?"))
        own[row] = own[row][:start] + blank + own[row][start + len(blank) :]
    return own
