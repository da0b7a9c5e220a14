"""Reading a text that is too long for the model: cut it into passages, and combine their scores."""

import re
from collections.abc import Callable, Sequence

import numpy
from scipy.special import logsumexp, softmax

from spacy_argmine.ready.pairs import LABELS, NONE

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


def as_sides(labels: Sequence[str], logits: numpy.ndarray) -> tuple[list[str], numpy.ndarray]:
    """Put support first. To make a statement is to support it, so those two become one."""
    if tuple(labels) == LABELS:
        support = logsumexp(logits[:, :2], axis=1)
        return ["support", "attack", NONE], numpy.column_stack([support, logits[:, 2:]])
    order = sorted(range(len(labels)), key=lambda column: labels[column] != "support")
    return [labels[column] for column in order], logits[:, order]


def combine(logits: numpy.ndarray) -> tuple[numpy.ndarray, numpy.ndarray]:
    """Return a text's probabilities, and for each label the passage that does most for it.

    `logits` has a row for each passage, with `none` last. The odds of any relation are the
    passages' mean odds, so one clear passage is enough, and length alone adds nothing. The
    passages then vote on the label, each as far as it is related.
    """
    log_odds = logsumexp(logits[:, :-1] - logits[:, -1:]) - numpy.log(len(logits))
    related, none = softmax([log_odds, 0.0])
    votes = softmax(logits.astype("float64"), axis=1)[:, :-1]
    return numpy.array([*related * votes.sum(0) / votes.sum(), none]), votes.argmax(0)
