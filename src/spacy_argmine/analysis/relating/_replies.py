"""Whether a reply agrees with its parent.

A reply seldom restates the parent's point, and most that stay on its subject would pass for
support. Its wording tells more, so it is also set against `PROBE`. A small regression, which a
ready pair model keeps in its meta.json, joins the two answers.
"""

from collections.abc import Sequence

import numpy
from numpy.typing import ArrayLike
from scipy.special import softmax

PROBE = "I agree with you"
WEIGHTS = "reply_weights"


def reply_features(to_parent: ArrayLike, to_probe: ArrayLike) -> numpy.ndarray:
    """Return the log-odds of support and of attack against none in both answers, and a 1."""
    logs = numpy.log(numpy.clip([to_parent, to_probe], 1e-4, 1))
    return numpy.append(logs[:, :2] - logs[:, 2:], 1)


def agreement(
    weights: Sequence[Sequence[float]], to_parent: ArrayLike, to_probe: ArrayLike
) -> numpy.ndarray:
    """Return the probabilities of support, attack and none."""
    return softmax(numpy.array(weights) @ reply_features(to_parent, to_probe))
