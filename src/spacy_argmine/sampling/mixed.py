"""Weighted parts of other samplers."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy
from numpy.random import Generator

from spacy_argmine.errors import ArgmineError
from spacy_argmine.sampling._pool import Pool, Sampler
from spacy_argmine.sampling._propositions import Indices, Propositions


class MixedPool:
    """A pool that draws from each part in proportion to its weight.

    A small part gives each of its pairs once in a draw, and the others make up the rest. Pairs
    repeat in a draw only if all the parts together are too small for it.
    """

    def __init__(self, parts: Mapping[str, Pool], weights: Mapping[str, float]) -> None:
        self.parts, self._weights = parts, weights
        self.settings: dict[str, Any] = {}  # What its sampler worked out, for reports.
        self.size = sum(part.size for name, part in parts.items() if weights[name])

    def shares(self, count: int) -> dict[str, int]:
        """Return how many of `count` pairs each part gives."""
        shares = dict.fromkeys(self.parts, 0)
        if not self.size:
            return shares
        laps, left = divmod(count, self.size)
        used = [name for name in self.parts if self._weights[name]]
        # The parts that run out soonest go first, so that the later ones can cover for them.
        used.sort(key=lambda name: self.parts[name].size / self._weights[name])
        for i, name in enumerate(used):
            due = left * self._weights[name] / sum(self._weights[other] for other in used[i:])
            given = min(round(due), self.parts[name].size)
            shares[name] = laps * self.parts[name].size + given
            left -= given
        return shares

    def draw(self, count: int) -> Indices:
        shares = self.shares(count)
        return numpy.concatenate([part.draw(shares[name]) for name, part in self.parts.items()])


# `parts` holds Samplers, but a config's types are checked before its nested sections are resolved.
def make_mixed_sampler(parts: dict[str, Any], weights: dict[str, float] | None = None) -> Sampler:
    """Return a sampler that draws from its named `parts`, by their `weights` or else equally."""
    for name, part in parts.items():
        if not callable(part):
            raise ArgmineError(
                f"the part {name!r} of the mixed sampler is {part!r}. "
                "Give it a section of its own, with an @samplers line."
            )
    weights = dict.fromkeys(parts, 1.0) if weights is None else weights
    if weights.keys() != parts.keys():
        raise ArgmineError(
            f"the mixed sampler has the parts {sorted(parts)} but weights for {sorted(weights)}. "
            "Give each part one weight."
        )
    if not any(weights.values()) or not all(0 <= w < math.inf for w in weights.values()):
        raise ArgmineError(
            f"the mixed sampler's weights are {weights}. "
            "Give at least one part a weight above 0, and none a weight below 0."
        )
    return partial(_mixed_pool, parts, weights)


def _mixed_pool(
    parts: dict[str, Sampler], weights: dict[str, float], propositions: Propositions, rng: Generator
) -> Pool:
    # By name, so that the order of a config's sections does not change the draws.
    streams = zip(sorted(parts), rng.spawn(len(parts)), strict=True)
    pools = {name: parts[name](propositions, own) for name, own in streams if weights[name]}
    return MixedPool(pools, weights)
