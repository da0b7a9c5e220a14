"""What a component asks its model."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy
from spacy.tokens import Doc


@dataclass(frozen=True)
class Query:
    """A Doc and the units in it to score.

    `units` are token ranges in text order: its sentences, or its propositions.
    For relations, each row of `pairs` holds the indices of a source unit and a target unit.
    `speakers` is empty, or has a name or None for each unit.
    """

    doc: Doc
    units: list[tuple[int, int]]
    pairs: numpy.ndarray = field(default_factory=lambda: numpy.zeros((0, 2), dtype="int64"))
    speakers: Sequence[str | None] = ()

    def texts(self) -> list[str]:
        """Return the text of each unit, with uniform white space."""
        return [" ".join(self.doc[start:end].text.split()) for start, end in self.units]
