"""Reading a text that is too long for the model: cut it into passages, and combine their scores."""

import re
from collections.abc import Callable

import numpy
from scipy.special import logsumexp, softmax

# The best places to cut come first: a paragraph's end, a sentence's, a clause's and a word's.
_BREAKS = tuple(map(re.compile, (r"\n\s*\n", r"[.!?…][\"'”’)]*\s|[。！？]", r"[,;:]\s|\n", r"\s")))


def passages(text: str, room: int, count: Callable[[str], int]) -> list[str]:
    """Return the whole text in order, as parts whose `count` of wordpieces is at most `room`."""
    plain = " ".join(text.split())
    if len(plain) <= 1 or count(plain) <= room:
        return [plain] if plain else []
    cut = _middle_break(text := text.strip())
    return passages(text[:cut], room, count) + passages(text[cut:], room, count)


def _middle_break(text: str) -> int:
    middle, margin = len(text) // 2, len(text) // 5
    for pattern in _BREAKS:
        if ends := [match.end() for match in pattern.finditer(text, margin, len(text) - margin)]:
            return min(ends, key=lambda end: abs(end - middle))
    return middle


def combine(logits: numpy.ndarray) -> tuple[numpy.ndarray, int]:
    """Return a text's probabilities from those of its passages, and the passage that weighs most.

    `logits` has a row for each passage, with `none` first. The odds of any relation are the
    passages' mean odds, so one clear passage is enough, and length alone adds nothing. The
    passages then vote on the label, each as far as it is related.
    """
    log_odds = logsumexp(logits[:, 1:] - logits[:, :1]) - numpy.log(len(logits))
    none, related = softmax([0.0, log_odds])
    votes = softmax(logits.astype("float64"), axis=1)[:, 1:]
    shares = votes.sum(0) / votes.sum()
    return numpy.array([none, *related * shares]), int(votes[:, shares.argmax()].argmax())
