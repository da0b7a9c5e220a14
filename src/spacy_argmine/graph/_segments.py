"""Paragraphs and sentences, drawn the same way for gold and for raw text."""

import re
from itertools import pairwise
from typing import Any, cast

import numpy
from spacy.attrs import IS_SPACE, SENT_START
from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Token

_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028]")
_OPENERS = "\"'“‘„«([¿¡"
_SENTENCIZER = Sentencizer()


def word_indices(doc: Doc) -> numpy.ndarray:
    """Return the indices of the tokens that are not white space."""
    return numpy.flatnonzero(doc.to_array(IS_SPACE) == 0)


def paragraph_starts(doc: Doc) -> list[int]:
    """Return the index of the first word of each paragraph after the first."""
    spaces = numpy.flatnonzero(doc.to_array(IS_SPACE)).tolist()
    return [i + 1 for i in spaces if 0 < i < len(doc) - 1 and _ends_paragraph(doc[i])]


def sentence_ranges(doc: Doc) -> list[tuple[int, int]]:
    """Return the token range of each sentence that `set_sentences` would leave, setting none."""
    return list(pairwise([*numpy.flatnonzero(_marks(doc) == 1).tolist(), len(doc)]))


def set_sentences(doc: Doc) -> Doc:
    """Mark sentences by punctuation and paragraph breaks, keeping boundaries already set."""
    if len(doc) == 0 or doc.has_annotation("DEP"):
        return doc
    # In one array, because each write to `Token.is_sent_start` scans the whole Doc.
    return doc.from_array([SENT_START], cast(Any, _marks(doc).astype("uint64")))


def segment(nlp: Language, doc: Doc) -> Doc:
    """Run the pipeline's rule-based segmenters, so that `doc` has the units it would predict on."""
    for name, pipe in nlp.pipeline:
        if "token.is_sent_start" in nlp.get_pipe_meta(name).assigns and not hasattr(pipe, "model"):
            doc = pipe(doc)
    return set_sentences(doc)


def _marks(doc: Doc) -> numpy.ndarray:
    """Return each token's `SENT_START`, with those that are unset (0) made 1 or -1."""
    marks = doc.to_array(SENT_START).astype("int64")
    marks[:1] = 1
    if marks.all() or doc.has_annotation("DEP"):
        return marks
    guesses = _SENTENCIZER.predict([doc])[0]
    found = numpy.full(len(doc) + 1, -1)
    found[[first_word(doc, i) for i, guess in enumerate(guesses) if guess and i]] = 1
    found[paragraph_starts(doc)] = 1
    return numpy.where(marks == 0, found[:-1], marks)


def _ends_paragraph(space: Token) -> bool:
    breaks = len(_LINE_BREAK.findall(space.text)) + 2 * space.text.count("\u2029")
    if breaks != 1:
        return breaks > 1
    # One line break in the middle of a sentence is a wrapped line.
    before, after = space.nbor(-1), space.nbor(1)
    if before.text[-1] in ".!?":
        return True
    return not (after.text[0].islower() or before.text == "," or before.is_stop)


def first_word(doc: Doc, i: int) -> int:
    """Move a sentence's start past white space, and back over an opening quote or bracket."""
    while i < len(doc) and doc[i].is_space:
        i += 1
    while 1 < i < len(doc) and doc[i - 1].text in _OPENERS and not doc[i - 1].whitespace_:
        i -= 1
    return i
