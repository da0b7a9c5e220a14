"""The checker's examples: each statement with a point that it makes, and with a near miss."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy

from matcher.examples import Statement
from relate.pairs import LabelledPair

# Only a short statement is chosen as a key point.
_MAX_WORDS = 14
_PLAIN_SHARE, _NEGATED_SHARE = 0.6, 0.06
# How often the nearest, the second and the third wrong point are taken.
_NEAREST = (6, 2, 1)


def checked_pairs(
    group: Sequence[Statement], encode: Callable[[Sequence[str]], numpy.ndarray], random: Random
) -> Iterator[LabelledPair]:
    """Yield the pairs of one group, as the matcher's vectors from `encode` would propose them."""
    vectors = encode([statement.text for statement in group])
    for source, cosines in zip(group, vectors @ vectors.T, strict=True):
        if _is_plain(source) and random.random() < _PLAIN_SHARE:
            continue
        others = [group[row] for row in numpy.argsort(-cosines) if group[row] != source]
        short = [each for each in others if len(each.text.split()) <= _MAX_WORDS]
        plain = list(filter(_is_plain, others)) if random.random() < _PLAIN_SHARE else []
        if right := _making(source, plain) or _making(source, short):
            pair = LabelledPair(source.text, random.choice(right).text, "support", source.text)
            yield pair
            if random.random() < _NEGATED_SHARE and (opposite := pair.negated()):
                yield opposite
        possible = source.points | source.undecided
        wrong = [each for each in plain or short if not possible & (each.points | each.undecided)]
        if wrong := wrong[: len(_NEAREST)]:
            [target] = random.choices(wrong, _NEAREST[: len(wrong)])
            yield LabelledPair(source.text, target.text, "none", source.text)


def _is_plain(statement: Statement) -> bool:
    return statement.text in statement.points


def _making(source: Statement, targets: Sequence[Statement]) -> list[Statement]:
    return [target for target in targets if source.points & target.points]
