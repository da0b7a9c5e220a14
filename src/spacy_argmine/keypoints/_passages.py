"""Cutting answers into the passages that are matched: their writers' own sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from zlib import crc32

import numpy

from spacy_argmine.graph import Range, without_quotes
from spacy_argmine.keypoints._models import NONE, Maps, Models

# Points and reasons are looked for in the graphs of about so many answers.
MINED = 2500
_FEWEST_MINED = 40

_LONGEST = 260
# A line break inside a sentence, as where a mail was wrapped, ends nothing.
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:Dr|Mr|Ms|St))(?<!\bMrs)(?<!\.[a-z])[.!?…।؟]+[\"'”’)]*+(?=\s)"
    r"|[。！？]+|(?<=[a-z]{2})[.!?](?=[A-Z][a-z ])|\n(?![ \t]*[a-z])|\n\s*\n"
)
_BREAKS = tuple(map(re.compile, (r"[;\n；]", r"[,:，、–—]|\s-", r"\s")))
_CONTENT = re.compile(r"[^\s•*–—-](?:.*\S)?", re.DOTALL)
_LETTER = re.compile(r"[^\W\d_]")
# This only spares mining every text. The graph and the pair model decide.
_GRANTING = re.compile(
    r"\b(?:(?:even |al)?though|even if|whil(?:e|st)|admittedly|granted|despite"
    r"|obwohl|auch wenn|bien que?|même si|aunque|sebbene|anche se|embora|hoewel)\b[\s,]*",
    re.IGNORECASE,
)
_UNRELATED = 0.9


class Passages:
    """The passages of some answers. Each distinct wording has one row in `texts` and `vectors`.

    `spans`, `rows` and `owners` have an entry for each occurrence, in the order of the answers.
    """

    def __init__(self, answers: Sequence[str], models: Models) -> None:
        self.answers, self._models = answers, models
        cut = {text: sentences(text) for text in set(answers)}
        self.spans = [span for text in answers for span in cut[text]]
        self.owners = numpy.repeat(range(len(answers)), [len(cut[text]) for text in answers])
        self.starts = numpy.searchsorted(self.owners, range(len(answers)))
        said = [words_at(text, span) for text in answers for span in cut[text]]
        self.texts = sorted(set(said))
        numbers = {text: row for row, text in enumerate(self.texts)}
        self.rows = numpy.array([numbers[text] for text in said], int)

    @cached_property
    def vectors(self) -> numpy.ndarray:
        return self._models.vectors(self.texts)

    def best(self, scores: numpy.ndarray) -> numpy.ndarray:
        """Return each answer's occurrence with the highest score, given one for each of them."""
        tops = numpy.flatnonzero(scores == numpy.maximum.reduceat(scores, self.starts)[self.owners])
        return tops[numpy.searchsorted(tops, self.starts)]


def sentences(text: str) -> list[Range]:
    """Return one or more ranges, none of them long, that leave out what the text quotes."""
    own = without_quotes(text)
    ends = [end.end() for end in _SENTENCE_END.finditer(own)]
    ranges = zip([0, *ends], [*ends, len(own)], strict=True)
    return [part for start, end in ranges for part in _parts(own, start, end)] or [(0, 0)]


def without_concessions(texts: Sequence[str], maps: Maps, models: Models) -> list[str]:
    """Return the texts with blanks for their concessions, so that offsets still hold.

    What a writer only grants, as in "although shops will suffer", is no point of theirs.
    """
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


def sample_of(rows: Iterable[int], texts: Sequence[str], size: int) -> list[int]:
    """Return the rows of so many distinct texts. Their order in the input plays no part."""
    rows = sorted(rows, key=lambda row: shuffled(texts[row]))
    chosen = set(list(dict.fromkeys(texts[row] for row in rows))[:size])
    return [row for row in rows if texts[row] in chosen]


def to_mine(rows: Sequence[int], texts: Sequence[str]) -> list[int]:
    """Return a point's share of the answers that are mined."""
    return sample_of(rows, texts, max(_FEWEST_MINED, len(rows) * MINED // len(texts)))


def shuffled(text: str) -> int:
    """Return a sort key that is as good as random, and the same on every run."""
    return crc32(text.encode(errors="replace"))


def words_at(text: str, span: Range) -> str:
    return " ".join(text[slice(*span)].split())


def _parts(text: str, start: int, end: int) -> Iterator[Range]:
    content = _CONTENT.search(text, start, end)
    if not content or not _LETTER.search(text, start, end):
        return
    start, end = content.span()
    if end - start <= _LONGEST:
        yield start, end
        return
    middle, margin = (start + end) // 2, min((end - start) // 4, _LONGEST)
    found = (
        [m.end() for m in at.finditer(text, middle - margin, middle + margin)] for at in _BREAKS
    )
    cut = min(next(filter(None, found), [middle]), key=lambda place: abs(place - middle))
    yield from _parts(text, start, cut)
    yield from _parts(text, cut, end)
