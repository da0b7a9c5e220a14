"""Spans as token tags, and the best well-formed spans for a table of tag scores."""

import numpy

OUT, FIRST, INSIDE, LAST, SINGLE = TAGS = range(5)
_OUT_PENALTY = 4.0


def tags_of(start: int, end: int) -> list[int]:
    return [SINGLE] if end - start == 1 else [FIRST, *[INSIDE] * (end - start - 2), LAST]


def best_spans(scores: numpy.ndarray) -> list[tuple[int, int]]:
    """Return the best spans, by Viterbi over two states: between and within. -inf forbids a tag."""
    between, within, opened = 0.0, -numpy.inf, 0
    closings: list[int | None] = []  # The start of the span that best ends at each token.
    for i, (out, first, inside, last, single) in enumerate(scores.tolist()):
        best, start = between + out, None
        if between + single > best:
            best, start = between + single, i
        if within + last > best:
            best, start = within + last, opened
        closings.append(start)
        within += inside
        if between + first > within:
            within, opened = between + first, i
        between = best

    spans, end = [], len(closings)
    while end:
        if (start := closings[end - 1]) is None:
            end -= 1
        else:
            spans.append((start, end))
            end = start
    return spans[::-1]


def runners_up(scores: numpy.ndarray, taken: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return the best spans between those `taken`, when leaving a token out costs more."""
    scores = scores.copy()
    scores[:, OUT] -= _OUT_PENALTY
    for start, end in taken:
        scores[start:end, OUT + 1 :] = -numpy.inf
    return best_spans(scores)


def stand_ins(gold: list[tuple[int, int]], found: list[tuple[int, int]]) -> list[int | None]:
    """Return, for each gold span, the number of the found span that overlaps it most, if any."""
    if gold == found:
        return list(range(len(gold)))
    starts, ends = numpy.array(found).T
    shared = (numpy.minimum(ends, end) - numpy.maximum(starts, start) for start, end in gold)
    return [int(overlaps.argmax()) if overlaps.max() > 0 else None for overlaps in shared]
