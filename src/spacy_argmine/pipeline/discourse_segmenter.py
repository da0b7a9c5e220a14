"""Elementary discourse units as `doc.sents`: sentences, cut again between their clauses."""

from collections.abc import Callable, Iterator
from typing import Any, cast

import numpy
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import first_word, sentence_ranges
from spacy_argmine.pipeline._clauses import clause_starts

_QUOTES = frozenset("\"'“”‘’„«»")


def build_segmenter(nlp: Language) -> Callable[[Doc], Doc]:
    if nlp.lang != "en":
        raise ArgmineError(
            f"argmine_discourse_segmenter has rules for English only, and the pipeline's language "
            f"is {nlp.lang!r}. Use argmine_sentencizer, or another component that sets doc.sents."
        )
    return _set_units


def _set_units(doc: Doc) -> Doc:
    """Add the clause boundaries to those that `argmine_sentencizer` would leave."""
    if len(doc) == 0:
        return doc
    if doc.has_annotation("DEP"):
        raise ArgmineError(
            "argmine_discourse_segmenter cannot cut a parsed Doc, whose sentences follow its tree. "
            "Put it before the parser."
        )
    marks, sentences = numpy.full(len(doc), -1), sentence_ranges(doc)
    marks[[start for start, _ in sentences]] = 1
    if doc.has_annotation("SENT_START"):
        # The rules read whole sentences, so that a second run does not cut the units again.
        sentences = sentence_ranges(_with_marks(doc, numpy.zeros(len(doc))))
    marks[[i for start, end in sentences for i in _unit_starts(doc[start:end])]] = 1
    return _with_marks(doc, marks)


def _with_marks(doc: Doc, marks: numpy.ndarray) -> Doc:
    return doc.from_array([SENT_START], cast(Any, marks.astype("uint64")))


def _unit_starts(sentence: Span) -> Iterator[int]:
    """Return the tokens that open a unit. The rules see no quotes, and "so-called" as one word."""
    words: list[str] = []
    places: list[int] = []
    end = None
    for token in sentence:
        if token.is_space or token.text in _QUOTES:
            continue
        word = token.lower_.replace("’", "'")
        hyphen = word == "-" and not token.whitespace_
        if token.idx == end and (hyphen or (words[-1][0].isalnum() and words[-1][-1] == "-")):
            words[-1] = words[-1][-20:] + word  # The rules need only a compound's ending.
        else:
            words.append(word)
            places.append(token.i)
        end = token.idx + len(token)
    return (first_word(sentence.doc, places[i]) for i in clause_starts(words))
