"""The one counting step: from points and a person's verdicts to a whole summary."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy
from scipy.special import expit

from spacy_argmine.analysis import Store
from spacy_argmine.keypoints._checks import Judged, judge, judge_theme
from spacy_argmine.keypoints._groups import Comparison
from spacy_argmine.keypoints._matching import Matcher, Matches
from spacy_argmine.keypoints._models import CACHE_NAME, Map, Models, load_models
from spacy_argmine.keypoints._passages import without_concessions
from spacy_argmine.keypoints._reasons import Reasons, find_reasons, ranked
from spacy_argmine.keypoints._summary import (
    OTHER_POINTS,
    KeyPoint,
    Quote,
    Side,
    Summary,
    Theme,
    theme_of,
)

_SIDES: tuple[Side, ...] = ("for", "against", "neither")
# A lower margin is left out of a point's `scores`.
_NEAR = -1.5
# A shorter text has no room for a reason.
_MINED_LENGTH = 30


class Evidence(NamedTuple):
    """For each answer: its margin for a point, and the vector and range of its best passage."""

    ids: list[str]
    texts: list[str]
    scores: numpy.ndarray
    vectors: numpy.ndarray
    spans: list[tuple[int, int]]


class Counter:
    """Counts points in the documents of a `summary`, which `recount` replaces.

    What the models work out is kept in `folder`, if there is one. They load only when needed.
    """

    def __init__(
        self,
        summary: Summary,
        folder: str | PathLike[str] | None = None,
        models: Models | None = None,
    ) -> None:
        self.summary = summary
        place = None if folder is None else Path(folder)
        self.models = models or load_models(
            summary.settings, Store(place and place / CACHE_NAME), place
        )
        filler = set(summary.filler)
        self._answers = [d for d in summary.documents if d.id not in filler]
        self._read = [d for d in self._answers if not d.note]
        self._ids, self.texts = [d.id for d in self._read], [d.text for d in self._read]
        self._rows = {id_: row for row, id_ in enumerate(self._ids)}
        self._copies = {i: c.documents[0] for c in summary.campaigns for i in c.documents}
        self._judgements: dict[object, Judged] = {}
        self._reasons: dict[tuple[str, ...], Reasons] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.models.store.close()

    @cached_property
    def matcher(self) -> Matcher:
        own = without_concessions(self.texts, self.maps, self.models)
        return Matcher(own, self.models, self.summary.settings.detail)

    def evidence(self, point: KeyPoint) -> Evidence:
        """Return what the model makes of each answer, whatever the verdicts."""
        margins, best = self.matcher.find(point.statements).makes
        passages = self.matcher.passages
        spans = [passages.spans[at] for at in best.tolist()]
        vectors = passages.vectors[passages.rows[best]]
        return Evidence(self._ids, self.texts, margins.astype(float), vectors, spans)

    def maps(self, rows: Iterable[int]) -> dict[int, Map]:
        """Return the maps of some answers. Only now are they mined."""
        asked = {row: self._read[row] for row in rows}
        raw = [r for r, d in asked.items() if d.links is None and len(d.text) >= _MINED_LENGTH]
        mined = dict(zip(raw, self.models.maps([self.texts[row] for row in raw]), strict=True))
        return {r: mined.get(r, Map(d.links or [], d.propositions or [])) for r, d in asked.items()}

    def recount(self, points: Sequence[KeyPoint], themes: Sequence[Theme] = ()) -> Summary:
        """Return the summary with these points. Only those that changed are counted again.

        Of a point, only what defines it is read, and of a theme its name and its members' ids.
        """
        known = {_definition(point): point for point in self.summary.key_points}
        changed = [point for point in points if _definition(point) not in known]
        # Reasons rest on the model's matches alone, so that no verdict waits for the miner.
        if new := [
            p.statements for p in changed if self._read and p.statements not in self._reasons
        ]:
            self._reasons |= find_reasons(new, self.texts, self.matcher, self.maps)
        known |= {_definition(point): self._count(point) for point in changed}
        named = ("id", "text", "wordings", "renamed", "description")
        counted = self._compared(
            replace(known[_definition(p)], **{name: getattr(p, name) for name in named})
            for p in points
        )
        left = {point.id: point for point in counted}
        headed = []
        for theme in (theme for theme in themes if theme.id not in {p.id for p in points}):
            ids = {point.id for point in theme.key_points}
            if members := [left.pop(id_) for id_ in list(left) if id_ in ids]:
                headed.append(self._theme(theme, members))
        self._judgements = {key: own for key, own in self._judgements.items() if key in known}
        matched = {id_ for point in counted for id_ in point.documents}
        self.summary = replace(
            self.summary,
            key_points=counted,
            themes=sorted([*self._compared(headed), *map(theme_of, left.values())], key=_rank),
            unmatched=[answer.id for answer in self._answers if answer.id not in matched],
            groups={column: own.groups for column, own in self._comparisons.items()},
        )
        return self.summary

    def _judged(self, point: KeyPoint) -> Judged:
        if (key := _definition(point)) not in self._judgements:
            _, texts, scores, vectors, _ = self.evidence(point)
            rows = {self._rows[v.document]: v for v in point.verdicts if v.document in self._rows}
            self._judgements[key] = judge(texts, scores, vectors, rows)
        return self._judgements[key]

    def _count(self, point: KeyPoint) -> KeyPoint:
        point = replace(point, side=self._side(point))
        if not self._read:
            return KeyPoint(point.text, id=point.id, verdicts=point.verdicts, side=point.side)
        (makes, opposes), judged = self.matcher.find(point.statements), self._judged(point)
        quotes = self._quotes(makes, judged.matched)
        opponents = self._quotes(opposes, (opposes.margins > 0) & ~judged.matched)
        rows = numpy.flatnonzero(judged.matched).tolist()
        documents = [self._ids[row] for row in rows]
        reasons, objections = self._reasons[point.statements]
        recurring, remarks = ranked(reasons, set(rows), self._ids)
        near = numpy.flatnonzero((makes.margins > _NEAR) | judged.matched)
        return replace(
            point,
            count=len(documents),
            documents=documents,
            quotes=quotes,
            check=judged.check,
            copies=sum(id_ in self._copies for id_ in documents),
            reasons=recurring,
            remarks=remarks,
            opposed=len(opponents),
            opponents=opponents,
            objections=ranked(
                objections, {*rows, *numpy.flatnonzero(opposes.margins > 0)}, self._ids
            )[0],
            scores={self._ids[row]: _score(makes.margins[row]) for row in near},
        )

    def _quotes(self, matches: Matches, chosen: numpy.ndarray) -> list[Quote]:
        (margins, best), spans = matches, self.matcher.passages.spans
        rows = sorted(numpy.flatnonzero(chosen), key=lambda row: -margins[row])
        found = ((row, spans[best[row]]) for row in rows)
        return [Quote(self._ids[r], start, end, _score(margins[r])) for r, (start, end) in found]

    def _side(self, point: KeyPoint) -> Side | None:
        if not self.summary.topic:
            return None
        ((makes, supports, *others),) = self.models.relations(
            [(point.counted[0], self.summary.topic)]
        )
        return _SIDES[numpy.argmax([makes + supports, *others])]

    def _theme(self, theme: Theme, points: list[KeyPoint]) -> Theme:
        ids = {id_ for point in points for id_ in point.documents}
        documents = [answer.id for answer in self._answers if answer.id in ids]
        is_checked = all(point.check for point in points)
        check = judge_theme([self._judged(point) for point in points]) if is_checked else None
        return replace(theme, key_points=points, count=len(ids), documents=documents, check=check)

    def _compared(self, counted: Iterable[Any]) -> list[Any]:
        """Return points or themes by rank, with their shares of all answers and of each group."""
        counted = sorted(counted, key=_rank)
        documents = [entry.documents for entry in counted]
        shares = {column: own.shares(documents) for column, own in self._comparisons.items()}
        return [
            replace(
                entry,
                share=round(entry.count / max(len(self._answers), 1), 4),
                by={column: own[number] for column, own in shares.items()},
            )
            for number, entry in enumerate(counted)
        ]

    @cached_property
    def _comparisons(self) -> dict[str, Comparison]:
        voices = {answer.id: self._copies.get(answer.id, answer.id) for answer in self._answers}
        return {
            column: Comparison({d.id: d.groups[column] for d in self._answers}, voices)
            for column in self.summary.documents[0].groups
        }


def _definition(point: KeyPoint) -> object:
    return point.statements, tuple(point.verdicts)


def _rank(entry: KeyPoint | Theme) -> tuple[bool, int, str]:
    return (
        entry.text == OTHER_POINTS,
        -(entry.check.estimate if entry.check else entry.count),
        entry.id,
    )


def _score(margin: float) -> float:
    return round(float(expit(margin)), 3)
