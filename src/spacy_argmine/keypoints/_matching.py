"""Which answers make a statement, and which oppose it.

The matcher proposes passages, the pair model judges them, and a logistic regression weighs what
both say. It was fitted to people's codes, and its margin of 0 is the chance, about 0.3, at which
counts balance. Nothing here sees two statements at once, so no count depends on another.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy
from scipy.special import logit, ndtr

from spacy_argmine.errors import ArgmineError
from spacy_argmine.keypoints._models import ATTACKS, MAKES, SUPPORTS, Models
from spacy_argmine.keypoints._passages import Passages, shuffled

MAX_DETAIL = 3
# What one step of `detail` takes off a margin.
DETAIL_STEP = 0.4

# The pair model reads this many passages at a time, and at most so many for one statement.
_ROUND, _BUDGET = 32, 320
# It is not asked about a passage whose margin is expected to be lower than this.
_HOPELESS = -1.0
# Centred cosines: a passage is far below the one, and can oppose from the other.
_FAR, _OPPOSING, _FAR_SAMPLE = 0.2, 0.33, 28
_CROWD_SAMPLE, _USUAL_CROWDING, _MOST_CROWDING = 1000, -7.0, -4.5
# These stand for texts in general, where the answers are too few to show what is usual.
_ANYTHING = (
    *("We went there last week.", "The price has gone up.", "She is a good teacher."),
    *("It rained all day.", "The law should be changed.", "My phone does not work."),
    *("There is too much noise.", "I like to cook.", "They lost the match.", "This is unfair."),
)


class Matches(NamedTuple):
    """Each answer's margin, which is a match above 0, and the occurrence of its best passage."""

    margins: numpy.ndarray
    passages: numpy.ndarray


class Found(NamedTuple):
    makes: Matches
    opposes: Matches


def check_detail(detail: float) -> None:
    if not -MAX_DETAIL <= detail <= MAX_DETAIL:
        raise ArgmineError(f"--detail is {detail:g}. Give from -{MAX_DETAIL} to {MAX_DETAIL}.")


class Matcher:
    """Matches statements with the `passages` of some answers."""

    def __init__(self, answers: Sequence[str], models: Models, detail: float = 0) -> None:
        self.passages, self.models, self.detail = Passages(answers, models), models, detail
        self._found: dict[str, Found] = {}

    def find(self, statements: Sequence[str]) -> Found:
        """Return who makes any of the wordings of one point, and who opposes it."""
        for statement in statements:
            if statement not in self._found:
                self._found[statement] = _Search(self, statement).run()
        found = [self._found[statement] for statement in statements]
        return Found(_any([f.makes for f in found]), _any([f.opposes for f in found]))

    def centred(self, vectors: numpy.ndarray) -> numpy.ndarray:
        """Return unit vectors, less most of what all the answers have in common."""
        return _unit(vectors - self._common)

    @cached_property
    def vectors(self) -> numpy.ndarray:
        """The centred vector of each distinct passage."""
        return self.centred(self.passages.vectors)

    @cached_property
    def surroundings(self) -> numpy.ndarray:
        """The centred vector of each answer."""
        return _unit(numpy.add.reduceat(self.vectors[self.passages.rows], self.passages.starts))

    @cached_property
    def lengths(self) -> numpy.ndarray:
        return numpy.log([max(len(text), 20) / 80 for text in self.passages.texts])

    @cached_property
    def shuffled(self) -> numpy.ndarray:
        """The passages, in an order whose start hardly changes when some come or go."""
        return numpy.argsort([shuffled(text) for text in self.passages.texts])

    @cached_property
    def crowding(self) -> numpy.ndarray:
        """The log density around each passage. Where all say much the same, likeness is cheap."""
        sample = self.shuffled[:_CROWD_SAMPLE]
        blocks = numpy.array_split(self.vectors, 1 + len(self.vectors) // _CROWD_SAMPLE)
        near = (numpy.exp(8 * (block @ self.vectors[sample].T - 1)).sum(1) for block in blocks)
        others = numpy.concatenate(list(near))
        others[sample] -= 1
        density = (others.clip(0) + 20 * numpy.exp(_USUAL_CROWDING)) / (len(sample) + 20)
        return numpy.log(density).clip(max=_MOST_CROWDING)

    @cached_property
    def _common(self) -> numpy.ndarray:
        own, anything = self.passages.vectors, self.models.vectors(_ANYTHING).mean(0)
        return 0.7 * (own.sum(0) + 100 * anything) / (len(own) + 100)


class _Search:
    """The matching of one statement. Arrays have an entry for each distinct passage."""

    def __init__(self, matcher: Matcher, statement: str) -> None:
        self.matcher, self.statement, self.vectors = matcher, statement, matcher.vectors
        # A label such as "Food & drink" lists subjects, any of which will do.
        parts = [statement, *re.split(r"\s*[&,/:]\s*", statement)]
        parts = list(dict.fromkeys(filter(None, parts)))
        targets = matcher.centred(matcher.models.vectors(parts))
        self.target, self.cosines = targets[0], (self.vectors @ targets.T).max(1)
        self.nearest = numpy.argsort(-self.cosines, kind="stable")
        # The log-odds that each passage makes the statement, and that it attacks it.
        self.odds = numpy.full((len(self.vectors), 2), numpy.nan)
        self.leniency, self.weights = 0.0, matcher.models.rule.weights

    def run(self) -> Found:
        """Judge the nearest passages, and then those that the judged ones leave in most doubt."""
        self.measure_leniency()
        waiting = self.nearest[: _ROUND // 2]
        waiting = waiting[(self.cosines[waiting] > 0) | (len(self.nearest) <= _ROUND)]
        while True:
            self.judge(waiting)
            margins, spread = self.margins()
            waiting = self.in_doubt(margins)
            spent = self.judged.sum()
            if not len(waiting) or spent >= _BUDGET:
                break
            waiting = waiting[: min(max(_ROUND, spent // 2), _BUDGET - spent)]
        return Found(*(self.per_answer(margins[:, n], spread[n]) for n in range(2)))

    @property
    def judged(self) -> numpy.ndarray:
        return ~numpy.isnan(self.odds[:, 0])

    def judge(self, rows: numpy.ndarray) -> None:
        texts = self.matcher.passages.texts
        chances = self.matcher.models.relations([(texts[row], self.statement) for row in rows])
        makes = chances[:, MAKES] + self.matcher.models.rule.support * chances[:, SUPPORTS]
        both = [makes, chances[:, ATTACKS]]
        self.odds[rows] = logit(numpy.column_stack(both).clip(1e-3, 1 - 1e-3))

    def measure_leniency(self) -> None:
        """The pair model finds a broad label in anything. Far passages show by how much."""
        sample = self.matcher.shuffled[self.cosines[self.matcher.shuffled] < _FAR][:_FAR_SAMPLE]
        self.judge(sample)
        self.leniency = (self.odds[sample, 0] + 4).sum() / (len(sample) + 2)

    def context(self) -> numpy.ndarray:
        """Return what the vectors add to the margin of each occurrence of a passage.

        The surest passages describe the statement in the answers' own words.
        """
        passages, few = self.matcher.passages, 2 + len(self.vectors) // 120
        sureness = numpy.where(self.odds[:, 0] > 0, self.odds[:, 0] + 10 * self.cosines, -numpy.inf)
        surest = numpy.argsort(-sureness, kind="stable")[:few]
        surest = surest[numpy.isfinite(sureness[surest])]
        description = self.vectors[surest].sum(0) + 2 * self.target
        likeness = self.vectors @ description
        others = numpy.full(len(self.vectors), len(surest) + 2)
        # A passage is no evidence for itself.
        likeness[surest] -= 1
        others[surest] -= 1
        features = {
            "likeness": (likeness / others)[passages.rows],
            "surroundings": (self.matcher.surroundings @ _unit(description))[passages.owners],
            # It is low for a statement that the answers do not touch.
            "nearest": min(self.cosines[self.nearest[:few]].mean(), 0.7),
            # Where the pair model is sure of much, its word is worth less.
            "sureness": (self.odds[surest, 0].sum() + 4) / (len(surest) + 1),
            "passage_length": self.matcher.lengths[passages.rows],
            "crowding": self.matcher.crowding[passages.rows],
            # The pair model finds a short label more readily than people do.
            "statement_length": numpy.log(numpy.clip(len(self.statement) / 7, 1, 8)),
            "intercept": 1,
        }
        weights = [self.weights.get(name, 0) for name in features]
        return numpy.column_stack(numpy.broadcast_arrays(*features.values())) @ weights

    def expected_odds(self) -> tuple[numpy.ndarray, numpy.ndarray]:
        """Return the odds, with a kernel regression for the unjudged, and its usual error."""
        known = numpy.flatnonzero(self.judged)
        prior = numpy.array([self.leniency - 4, -4]) + numpy.outer(self.cosines - 0.1, [12, 4])
        # Among very many passages, the far ones are left to the prior.
        near = self.nearest[: max((self.cosines > _FAR).sum(), min((self.cosines > 0).sum(), 4000))]
        inverse = numpy.linalg.inv(self.kernel(known, known) + 0.5 * numpy.eye(len(known)))
        weights = inverse @ (self.odds - prior)[known]
        prior[near] += self.kernel(near, known) @ weights
        errors = weights / inverse.diagonal()[:, None]
        spread = numpy.sqrt(((errors**2).sum(0) + 4) / (len(known) + 1))
        return numpy.where(self.judged[:, None], self.odds, prior), spread

    def kernel(self, rows: numpy.ndarray, known: numpy.ndarray) -> numpy.ndarray:
        alike = numpy.exp(2 * (self.vectors[rows] @ self.vectors[known].T - 1))
        return alike + 2 * numpy.outer(self.cosines[rows], self.cosines[known])

    def margins(self) -> tuple[numpy.ndarray, numpy.ndarray]:
        """Return each occurrence's margins for making and for opposing, and their usual error."""
        odds, spread = self.expected_odds()
        odds, slope = odds[self.matcher.passages.rows], self.weights["odds"]
        rest = self.context() - DETAIL_STEP * self.matcher.detail
        makes = slope * odds[:, 0] + self.weights["leniency"] * self.leniency + rest
        # However near a passage is, the pair model has a veto.
        makes = numpy.minimum(makes, odds[:, 0] + 1.5)
        # It hears a whole side as opposing each of the other's points, so only the near ones count.
        nearness = 10 * (self.cosines[self.matcher.passages.rows] - _OPPOSING)
        opposes = numpy.min([slope * odds[:, 1] + rest, odds[:, 1] - 1, nearness], axis=0)
        return numpy.column_stack([makes, opposes]), slope * spread

    def in_doubt(self, margins: numpy.ndarray) -> numpy.ndarray:
        """Return the unjudged passages that could decide an answer, the most doubtful first."""
        passages = self.matcher.passages
        unjudged = ~self.judged[passages.rows]
        is_settled = numpy.zeros(len(passages.starts), bool)
        is_settled[passages.owners[~unjudged & (margins[:, 0] > 1)]] = True
        hopes = numpy.where(unjudged, margins.max(1), -numpy.inf)
        best = passages.best(hopes)
        best = best[(hopes[best] > _HOPELESS) & ~is_settled]
        # A passage that many have copied decides many answers.
        doubt = numpy.bincount(passages.rows[best], ndtr(-abs(hopes[best]) / 2), len(self.vectors))
        return numpy.argsort(-doubt, kind="stable")[: numpy.count_nonzero(doubt)]

    def per_answer(self, margins: numpy.ndarray, spread: float) -> Matches:
        passages = self.matcher.passages
        best = passages.best(margins)
        found = margins[best]
        # A regression is too timid near its threshold, so it matches as many as it expects to.
        guessed = ~self.judged[passages.rows[best]] & (found > _HOPELESS)
        if expected := int(ndtr(found[guessed] / spread).sum()):
            found[guessed] += 1e-3 - numpy.sort(found[guessed])[-expected]
        return Matches(found.astype("float32"), best.astype("int32"))


def _any(wordings: Sequence[Matches]) -> Matches:
    margins, passages = map(numpy.array, zip(*wordings, strict=True))
    best = margins.argmax(0), range(margins.shape[1])
    return Matches(margins[best], passages[best])


def _unit(vectors: numpy.ndarray) -> numpy.ndarray:
    return vectors / numpy.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-6)
