"""Finding the points that many answers make."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy
from scipy.sparse import csr_array, vstack

from spacy_argmine.keypoints._headings import Wording, soundness, trimmed, wordings
from spacy_argmine.keypoints._matching import Matcher
from spacy_argmine.keypoints._models import ATTACKS, MAKES, Map, Maps
from spacy_argmine.keypoints._passages import (
    MINED,
    Passages,
    sample_of,
    shuffled,
    to_mine,
    words_at,
)
from spacy_argmine.keypoints._subjects import are_manners, is_on_subject, subjects

# Only a sample is searched, so time and memory stay linear.
_CANDIDATES, _PASSAGES = 3000, 12000
_TESTED_AT_ONCE = 16
# The centred cosine at which a candidate starts to cover a passage, and what `detail` adds to it.
_NEAR, _NEAR_STEP = 0.4, 0.04
# A point with this share of its answers in an earlier one is the same, unless so much smaller.
_SHARED, _NARROWER = 0.55, 0.3
# A point must be made by two answers, by three of over a hundred, and by one in this many.
_RAREST = 300
# A wording with this share outside its subject is a verdict on the whole.
_GENERAL = 0.5
# A passage that is this much nearer to a new point is its own, even if it makes an earlier one.
_NEARER = 0.1
# The chances at which one wording makes another, and attacks it.
_SAME, _OPPOSED = 0.75, 0.4
# The share of copies that marks a letter.
_COPIED = 0.7
# The cosine of two subjects that may be one.
_ALIKE = 0.25
# Twins share most answers, and are of about this ratio in size. Or each makes the other with some
# chance, which adds up to so much with their shared answers and their cosine.
_AS_LARGE, _MUTUAL, _TWINS = 0.6, 0.3, 1.25


class _Point(NamedTuple):
    """A wording with its fitness and vector, and the occurrences of passages that make it."""

    text: str
    fit: float
    vector: numpy.ndarray
    made: numpy.ndarray


def find_points(matcher: Matcher, maps: Maps) -> list[list[str]]:
    """Return points that together cover most answers, each as some of their own wordings."""
    texts = matcher.passages.answers
    first = {text: row for row, text in reversed(list(enumerate(texts)))}
    rows = sample_of(first.values(), texts, MINED)
    owners = matcher.passages.owners
    sample = numpy.flatnonzero(numpy.isin(owners, rows))
    sample = sample[:: 1 + len(sample) // _PASSAGES]
    candidates = _candidates(matcher, sample, maps(owners[sample].tolist()))
    most = round(min(10 + 1.7 * len(texts) ** 0.5, 60) * 1.3**matcher.detail)
    return _merged(_choose(matcher, candidates, sample, most, _NEAR_STEP * matcher.detail), matcher)


def find_narrower(matcher: Matcher, maps: Maps, broad: Sequence[str]) -> list[str]:
    """Return up to four points that make a broad one and say more, in its own answers' words."""
    margins, best = matcher.find(broad).makes
    rows = sorted(to_mine(numpy.flatnonzero(margins > 0).tolist(), matcher.passages.answers))
    others = [c for c in _candidates(matcher, best[rows], maps(rows)) if c.text not in broad]
    found = [point.text for point in _choose(matcher, others, best[rows], most=8, narrowing=0.1)]
    if not found:
        return []
    up = matcher.models.relations([(text, broad[0]) for text in found])[:, MAKES]
    down = matcher.models.relations([(broad[0], text) for text in found])[:, MAKES]
    return list(compress(found, (up > _MUTUAL) & (down < _SAME)))[:4]


def _candidates(matcher: Matcher, sample: numpy.ndarray, maps: Mapping[int, Map]) -> list[Wording]:
    """Return the wordings in some occurrences of passages that could be headings, by fitness."""
    texts, found = matcher.passages.answers, list[Wording]()
    votes: Counter[str] = Counter()
    for at in sample.tolist():
        row, (start, end) = matcher.passages.owners[at], matcher.passages.spans[at]
        links, propositions = maps[row]
        # A premise is better shown as a reason, and a claim without its premise.
        parts = dict.fromkeys([*propositions, *(link[3:] for link in links)], 1.0)
        parts |= {link[:2]: 0.0 for link in links}
        inside = {
            (max(first, start), min(last, end)): worth
            for (first, last), worth in parts.items()
            if first < end and start < last
        }
        # Beside a text's argument stand its greetings, thanks and introductions.
        for span, worth in (inside if parts else {(start, end): 1.0}).items():
            votes[words_at(texts[row], trimmed(texts[row], span)).casefold()] += 1 if worth else -1
            found += wordings(texts[row], span, (start, end)) if worth else ()
    best: dict[str, Wording] = {}
    # Words that one writer gave whole need no test of how they were cut from another's.
    for own in sorted(found, key=lambda own: (bool(own.rests), -own.fit, own)):
        if own.fit and votes.get(own.text.casefold(), 1) > 0:
            heading = own.text[0].upper() + own.text[1:]
            best.setdefault(heading, own._replace(text=heading))
    return sorted(best.values(), key=lambda own: (-own.fit, shuffled(own.text)))[:_CANDIDATES]


def _choose(
    matcher: Matcher,
    candidates: Sequence[Wording],
    sample: numpy.ndarray,
    most: int,
    narrowing: float,
) -> list[_Point]:
    """Choose greedily by the vectors. Each choice is counted, and covers those who make it."""
    if not candidates:
        return []
    texts, passages = [candidate.text for candidate in candidates], matcher.passages
    vectors = matcher.centred(matcher.models.vectors(texts))
    fits = numpy.array([candidate.fit for candidate in candidates]) * ~are_manners(texts, matcher)
    rows = passages.rows[sample]
    cover = _cover(vectors, matcher.vectors[rows], _NEAR + narrowing)
    # The root keeps one much-copied sentence from naming a point that many voices make.
    left = numpy.sqrt(numpy.bincount(passages.rows)[rows]) / numpy.bincount(rows)[rows]
    chosen: list[_Point] = []
    is_tested, tries = numpy.zeros(len(texts), bool), most + most // 4
    while tries and len(chosen) < most and (worth := fits * (cover @ left)).any():
        if not is_tested[best := int(worth.argmax())]:
            batch = numpy.argsort(-worth, kind="stable")[:_TESTED_AT_ONCE]
            batch = batch[~is_tested[batch]]
            fits[batch] *= soundness([candidates[row] for row in batch], matcher)
            is_tested[batch] = True
            continue
        near = cover[[best]]
        # A count is dear, so at first the nearest passages stand in for it.
        point = _Point(texts[best], fits[best], vectors[best], sample[near.indices])
        fits[vectors @ point.vector > 0.9] *= 0.5
        fits[best] = 0
        left[near.indices] *= 0.6
        mostly = (p for p in chosen if numpy.isin(point.made, p.made) @ near.data > near.sum() / 2)
        if any(_repeats(point, earlier, matcher) for earlier in mostly):
            continue
        tries -= 1
        margins, at = matcher.find([point.text]).makes
        point = point._replace(made=at[margins > 0])
        if _holds(point, matcher):
            if not _is_aside(point, chosen, passages) and not any(
                _is_in(point, earlier, matcher) for earlier in chosen
            ):
                chosen.append(point)
            left[numpy.isin(sample, point.made)] *= 0.15
    return chosen


def _holds(point: _Point, matcher: Matcher) -> bool:
    """Return whether enough answers make a point, and do speak of its subject."""
    answers = len(matcher.passages.starts)
    fewest = max(2 + (answers > 100), answers // _RAREST)
    if subjects(point.vector[None], matcher)[1][0] >= _GENERAL:
        return len(point.made) >= 3 * fewest
    # The pair model hears "The garden is lovely" in any praise.
    rows = matcher.passages.rows[point.made]
    return len(rows) >= fewest and is_on_subject(point.vector, rows, matcher)


def _merged(points: Sequence[_Point], matcher: Matcher) -> list[list[str]]:
    """Return the wordings of each point. Its smaller twins are among them, so no answer is lost."""
    kept: list[tuple[_Point, list[str]]] = []
    for point in sorted(points, key=lambda point: -len(point.made)):
        if twins := [own for larger, own in kept if _is_twin(point, larger, matcher)]:
            twins[0].append(point.text)
        else:
            kept.append((point, [point.text]))
    return [own for _, own in kept]


def _is_twin(point: _Point, larger: _Point, matcher: Matcher) -> bool:
    """Return whether a reader would take two points for one.

    No one sign is enough: the counts split twins' answers between them, and the pair model may
    miss a paraphrase, or hear a broad point in a narrow one.
    """
    if not _is_alike(point, larger, matcher):
        return False
    chances, both = _between(point, larger, matcher), numpy.isin(point.made, larger.made)
    # One or two shared answers may be miscounts.
    shared = both.mean() if both.sum() > 2 else 0
    if chances[:, ATTACKS].max() >= _OPPOSED:
        return False
    if shared > _SHARED and len(point.made) >= _AS_LARGE * len(larger.made):
        return True
    mutual = chances[:, MAKES].min()
    return mutual >= _MUTUAL and shared + mutual + point.vector @ larger.vector >= _TWINS


def _repeats(point: _Point, earlier: _Point, matcher: Matcher) -> bool:
    """Return whether two points have one subject, and each makes the other."""
    is_alike = _is_alike(point, earlier, matcher)
    return is_alike and _between(point, earlier, matcher)[:, MAKES].min() > _SAME


def _is_alike(one: _Point, other: _Point, matcher: Matcher) -> bool:
    first, second = subjects(numpy.array([one.vector, other.vector]), matcher)[0]
    return first @ second > _ALIKE


def _between(one: _Point, other: _Point, matcher: Matcher) -> numpy.ndarray:
    return matcher.models.relations([(one.text, other.text), (other.text, one.text)])


def _is_in(point: _Point, earlier: _Point, matcher: Matcher) -> bool:
    """Return whether a point adds neither answers nor detail to an earlier one."""
    shared = numpy.isin(point.made, earlier.made)
    lead = matcher.vectors[matcher.passages.rows[point.made]] @ (point.vector - earlier.vector)
    is_same = (shared & (lead < _NEARER)).mean() > _SHARED or shared.all()
    if is_same and len(point.made) > _NARROWER * len(earlier.made):
        # The counts may confuse praise and complaint, but to drop either would hide a side.
        return _between(point, earlier, matcher)[:, ATTACKS].max() < _OPPOSED
    return shared.mean() > _SHARED and _repeats(point, earlier, matcher)


def _is_aside(point: _Point, chosen: Sequence[_Point], passages: Passages) -> bool:
    """Return whether a point is a lesser sentence of a much-copied letter, which has its point."""
    is_copied = numpy.bincount(passages.rows[point.made]).max() > _COPIED * len(point.made)
    covered = passages.owners[[at for earlier in chosen for at in earlier.made]]
    is_covered = numpy.isin(passages.owners[point.made], covered).all()
    return bool(is_copied and point.fit < 0.5 and is_covered)


def _cover(candidates: numpy.ndarray, passages: numpy.ndarray, near: float) -> csr_array:
    """Return how well each candidate covers each passage. Its own words count for little."""
    blocks = numpy.array_split(candidates, 1 + len(candidates) // 256)
    return vstack([csr_array((block @ passages.T - near).clip(0, 0.3)) for block in blocks])
