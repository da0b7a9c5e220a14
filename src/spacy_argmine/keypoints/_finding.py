"""Finding the points that many answers make."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from zlib import crc32

import numpy
from scipy.sparse import csr_array, vstack

from spacy_argmine.keypoints._headings import clauses, fitness, trimmed
from spacy_argmine.keypoints._matching import Matcher
from spacy_argmine.keypoints._models import ATTACKS
from spacy_argmine.keypoints._passages import words_at
from spacy_argmine.keypoints._summary import Link

# Only a sample is searched, so time and memory stay linear.
_ANSWERS, _CANDIDATES, _PASSAGES = 3000, 3000, 12000
_TESTED_AT_ONCE = 16
# The centred cosine at which a candidate starts to cover a passage, and what `detail` adds to it.
_NEAR, _NEAR_STEP = 0.4, 0.04
# Beside an earlier point, one must have this share of new answers, or be this much smaller.
_NEW, _NARROWER = 0.4, 0.3
# A point must be made by two answers, by three of over a hundred, and by one in this many.
_RAREST = 300


def find_points(
    matcher: Matcher,
    links: Callable[[Iterable[int]], Mapping[int, list[Link]]],
) -> list[str]:
    """Return statements, in the answers' own words, that together cover most of them."""
    texts = matcher.passages.answers
    first = {text: row for row, text in reversed(list(enumerate(texts)))}
    rows = [first[text] for text in sorted(first, key=_hash)[:_ANSWERS]]
    owners = matcher.passages.owners
    sample = numpy.flatnonzero(numpy.isin(owners, rows))
    sample = sample[:: 1 + len(sample) // _PASSAGES]
    candidates = candidates_in(matcher, sample, links(owners[sample].tolist()))
    most = round(min(10 + 1.7 * len(texts) ** 0.5, 70) * 1.3**matcher.detail)
    return choose(matcher, candidates, sample, most, _NEAR_STEP * matcher.detail)


def candidates_in(
    matcher: Matcher, sample: numpy.ndarray, links: Mapping[int, list[Link]]
) -> dict[str, float]:
    """Return the wordings in some occurrences of passages that could be headings, by fitness."""
    texts, found = matcher.passages.answers, dict[str, float]()
    votes: Counter[str] = Counter()
    for at in sample.tolist():
        row, (start, end) = matcher.passages.owners[at], matcher.passages.spans[at]
        ends = {link[:2]: 0.0 for link in links[row]}
        ends = {link[3:]: 1.0 for link in links[row]} | ends
        # A premise is better shown as a reason, and a claim without its premise.
        inside = {span: worth for span, worth in ends.items() if start <= span[0] < span[1] <= end}
        for span, worth in (inside or {(start, end): 1.0}).items():
            whole = words_at(texts[row], trimmed(texts[row], span))
            votes[whole.casefold()] += 1 if worth else -1
            for text, share in [*((part, 0.5) for part in clauses(whole)), (whole, 1.0)]:
                found[text] = max(found.get(text, 0), worth * share * fitness(text))
    claims = (text for text in found if found[text] and votes.get(text.casefold(), 1) > 0)
    best = sorted(claims, key=lambda text: (-found[text], _hash(text)))
    return {text: found[text] for text in best[:_CANDIDATES]}


def choose(
    matcher: Matcher,
    candidates: Mapping[str, float],
    sample: numpy.ndarray,
    most: int,
    narrowing: float,
) -> list[str]:
    """Choose greedily by the vectors. Each choice is counted, and covers those who make it."""
    if not candidates:
        return []
    texts, fits = list(candidates), numpy.array(list(candidates.values()))
    passages = matcher.passages
    vectors = matcher.centred(matcher.models.vectors(texts))
    cover = _cover(vectors, matcher.vectors[passages.rows[sample]], _NEAR + narrowing)
    # The root keeps one much-copied sentence from naming a point that many voices make.
    rows = passages.rows[sample]
    left = numpy.sqrt(numpy.bincount(passages.rows)[rows]) / numpy.bincount(rows)[rows]
    minimum = max(2 + (len(passages.starts) > 100), len(passages.starts) // _RAREST)
    chosen: dict[str, set[int]] = {}
    is_tested = numpy.zeros(len(texts), bool)
    covered: set[int] = set()
    for _ in range(most + most // 2):
        reach = cover @ left
        while (worth := fits * reach).any() and not is_tested[worth.argmax()]:
            rows = numpy.argsort(-worth, kind="stable")[:_TESTED_AT_ONCE]
            rows = rows[~is_tested[rows]]
            fits[rows] *= 0.05 + _deniable([texts[row] for row in rows], matcher)
            is_tested[rows] = True
        if len(chosen) == most or not worth.any():
            break
        text, near = texts[best := int(worth.argmax())], cover[[best]].indices
        fits[vectors @ vectors[best] > 0.9] *= 0.5
        fits[best] = 0
        margins, at = matcher.find([text]).makes
        made = set(at[margins > 0].tolist())
        is_new = all(
            len(made - earlier) >= _NEW * len(made) or len(made) <= _NARROWER * len(earlier)
            for earlier in chosen.values()
        )
        # Not every sentence of a much-copied letter is a point.
        owners = set(passages.owners[list(made)].tolist())
        is_aside = len(set(passages.rows[list(made)])) == 1 and candidates[text] < 0.5
        if len(made) >= minimum and is_new and not (is_aside and owners <= covered):
            chosen[text] = made
            covered |= owners
        left[near] *= 0.6
        left[numpy.isin(sample, list(made))] *= 0.15
    return [text[:1].upper() + text[1:] for text in chosen]


def _deniable(texts: Sequence[str], matcher: Matcher) -> numpy.ndarray:
    """Return how far each text asserts something. A bare subject would draw both sides."""
    denials = [(f"It is not true that {text[:1].lower()}{text[1:]}", text) for text in texts]
    return matcher.models.relations(denials)[:, ATTACKS]


def _cover(candidates: numpy.ndarray, passages: numpy.ndarray, near: float) -> csr_array:
    """Return how well each candidate covers each passage. Its own words count for little."""
    blocks = numpy.array_split(candidates, 1 + len(candidates) // 256)
    return vstack([csr_array((block @ passages.T - near).clip(0, 0.3)) for block in blocks])


def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))
