"""Corrections to the ready pair models, which learned from arguments on one subject.

Alone, they find a side in a text on another subject, so the matcher says what each is about.
A reply seldom restates its parent's point, and a bare verdict such as "No way!" names none. Their
wording tells more, so they are also set against `PROBE`. A small regression, which the model keeps
in its meta.json, joins the two answers.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy
from numpy.typing import ArrayLike
from scipy.special import softmax

from spacy_argmine.ready.pairs import embedder, pair_model

PROBE = "I agree with you"
WEIGHTS = "reply_weights"

_VERDICTS, _ABSTENTION = ("I agree with this", "I disagree with this"), "I don't know, no comment"
_VERDICT_PIECES, _VERDICT_MARGIN = 16, 0.2
# Below this cosine, the log-odds of `none` rise at this slope.
_OFF_TOPIC, _SLOPE = 0.25, 20


class SubjectAware:
    """A ready pair model that leans to `none` where two texts have no subject in common."""

    def __init__(self, multilingual: bool) -> None:
        self.model = pair_model(multilingual=multilingual)
        matcher = embedder(multilingual=multilingual)
        self._vector = lru_cache(1024)(lambda text: matcher.vectors([text])[0])

    def logits(self, pairs: Sequence[tuple[str, str]]) -> numpy.ndarray:
        logits = self.model.logits(pairs)
        logits[:, -1] += [_SLOPE * max(_OFF_TOPIC - self._cosine(*pair), 0) for pair in pairs]
        return logits

    def is_verdict(self, text: str, statement: str) -> bool:
        """Return whether a text only agrees or disagrees, as a reply to any statement might."""
        if self.model.count(text) > _VERDICT_PIECES:
            return False
        rivals = self._cosine(text, statement) + _VERDICT_MARGIN, self._cosine(text, _ABSTENTION)
        return max(self._cosine(text, verdict) for verdict in _VERDICTS) > max(rivals)

    def _cosine(self, first: str, second: str) -> float:
        return float(self._vector(first) @ self._vector(second))


def reply_features(to_parent: ArrayLike, to_probe: ArrayLike) -> numpy.ndarray:
    """Return the log-odds of support and of attack against none in both answers, and a 1."""
    logs = numpy.log(numpy.clip([to_parent, to_probe], 1e-4, 1))
    return numpy.append(logs[:, :2] - logs[:, 2:], 1)


def agreement(
    weights: Sequence[Sequence[float]], to_parent: ArrayLike, to_probe: ArrayLike
) -> numpy.ndarray:
    """Return the probabilities of support, attack and none."""
    return softmax(numpy.array(weights) @ reply_features(to_parent, to_probe))
