"""What a text is about, apart from its verdict and its manners. Any language will do."""

from collections.abc import Sequence

import numpy

from spacy_argmine.keypoints._matching import Matcher

# A statement is about the same as a passage from this cosine of their subjects.
_ON_SUBJECT = 0.3

_VERDICTS = ("It was very good", "It was very bad", "It could be better", "Everything")
_MANNERS = (
    *("Nothing", "Yes, I agree", "No, please don't", "Thank you", "Yours sincerely"),
    *("I am writing to comment on this proposal", "Please take my comments into account"),
    *("Thank you for your time", "I look forward to your reply", "I am a local resident"),
)
_MANNERS_COSINE = 0.72


def subjects(vectors: numpy.ndarray, matcher: Matcher) -> tuple[numpy.ndarray, numpy.ndarray]:
    """Return the unit vector of each centred vector's subject, and the share that is outside it."""
    subjectless = matcher.centred(matcher.models.vectors([*_VERDICTS, *_MANNERS[:4]]))
    basis = numpy.linalg.qr(subjectless.T).Q
    general = vectors @ basis
    rest = vectors - general @ basis.T
    return rest / numpy.linalg.norm(rest, axis=1, keepdims=True).clip(1e-6), (general**2).sum(1)


def is_on_subject(vector: numpy.ndarray, rows: numpy.ndarray, matcher: Matcher) -> bool:
    """Return whether most of these passages speak of a statement's subject."""
    about, _ = subjects(numpy.vstack([vector, matcher.vectors[rows]]), matcher)
    return bool(numpy.median(about[1:] @ about[0]) >= _ON_SUBJECT)


def are_manners(texts: Sequence[str], matcher: Matcher) -> numpy.ndarray:
    """Return which texts only thank, greet, or say a bare yes or no."""
    vectors = matcher.models.vectors
    return (vectors(texts) @ vectors(_MANNERS).T).max(1) >= _MANNERS_COSINE
