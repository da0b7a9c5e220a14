"""How well some words would serve as a heading. This chooses wordings, and never what counts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy

from spacy_argmine.graph import Range
from spacy_argmine.keypoints._matching import Matcher
from spacy_argmine.keypoints._models import ATTACKS
from spacy_argmine.keypoints._passages import words_at

_GOOD_WORDS, _MAX_WORDS = 9, 40
_OPENING = re.compile(
    r"(?:[\s\-–—•*,;:.]+|\d{1,2}[.)]\s"
    r"|(?:and|but|also|because(?! of)|since|so that|so(?! (?:many|much|few|little|far))|"
    r"(?:even |al)?though|however|otherwise|therefore|plus|besides|finally|firstly|secondly|"
    r"as(?! (?:an?|for|to|if|well|long|far|soon|much|part|of|someone)\b)|which means(?: that)?|"
    r"in my (?:opinion|view)|(?:personally,? )?i (?:\w+ly )?(?:think|believe|feel(?= that))"
    r"(?: that)?(?! (?:in|like|so|about|of|for|\w+ly)\b)(?= \S+ \S+ \S))[\s,]+)*",
    re.IGNORECASE,
)
_JOINT = re.compile(
    r"\s*[,;:&]\s+|\s+[-–—]\s+|\s+(?:and|but|because|und|aber|weil|et|mais|y|pero)\s+",
    re.IGNORECASE,
)
# A pronoun near the start, or at the very end, stands for something that was said before.
_LEANING = re.compile(
    r"^(?:\S+ ){0,2}(?:he|her|him|his|it|its|she|their|them|they)\b"
    r"|\b(?:it|this|that|them|her|him|you)\W*$"
    r"|^(?:that|this|these|those)"
    r"(?:['’]s| is| was| are| were| will| would| has| can| should| also)\b",
    re.IGNORECASE,
)
# Words that open a piece of a sentence, which lacks its subject or its main clause.
_FRAGMENT = re.compile(
    r"(?:am|are|been|could|for|had|has|if|is|needs|seems|should|to|very|was|what|when|which|who|with"
    r"|would|\d+)\b",
    re.IGNORECASE,
)
_CUT_OFF = re.compile(r"\b(?:an?|and|are|be|has|have|is|of|or|the|to|was|were)$|\([^)]*$")
_PERSONAL = re.compile(r"\b(?:I|[Mm]e|[Mm]y|[Yy]our?)\b")
# Where the miner ends a proposition at one of these, it ends a phrase.
_BREAK = re.compile(
    r"^\s*|\s*(?:$|\n|[^\w\s'’&/-]|\B-|\b(?:but|because|since|so|as|due to|in case|(?:al)?though"
    r"|however|therefore|which means|think|believe|weil|aber|mais|parce que|pero|porque|perché"
    r"|omdat)\b(?: that\b)?)\s*",
    re.IGNORECASE,
)
# The first half of "on and off the ward", or of a bracket.
_HALF = re.compile(
    r"\b(?:at|before|by|for|from|in|inside|on|to|up|with|within)$|\b(?:between|both)\b|\([^)]*$"
    r"|^[^(]*\)"
)
# A plural closes its phrase, so what follows it need be no clause.
_PLURAL = re.compile(r"\b(?!(?:art|sport|thi|doe)s)[a-z]{3,}(?<!s)(?<!ou)s$")
# A sentence of up to so many words serves whole, in place of a doubtful part.
_SHORT_SENTENCE = 25
# How deniable the words on both sides of a cut must be.
_CLAUSE = 0.7


class Wording(NamedTuple):
    """A possible heading. It is whole only if it, and each of its `rests`, is a clause."""

    text: str
    fit: float
    rests: list[str]


def trimmed(text: str, span: Range) -> Range:
    """Return the range without a leading connective or hedge, or punctuation that dangles."""
    opening = _OPENING.match(text, *span)
    start = opening.end() if opening else span[0]
    end = start + len(text[start : span[1]].rstrip(" \t\n,;:-–—&/(.!"))
    return (start, end) if any(map(str.isalpha, text[start:end])) else span


def wordings(text: str, span: Range, sentence: Range) -> list[Wording]:
    """Return a claim in a sentence, and each of the things that it may be listing."""
    start, end = span
    is_short = len(words_at(text, sentence).split()) <= _SHORT_SENTENCE
    if is_short and all(_is_break(text, edge) for edge in sentence):
        start = start if _is_break(text, start) else sentence[0]
        end = end if _is_break(text, end) else sentence[1]
    whole = words_at(text, trimmed(text, (start, end)))
    # Where a text runs on, the miner's cuts are all that there is. A passage's are arbitrary.
    cuts = {at for at in (start, end) if not _is_break(text, at)}
    if cuts & {*sentence} or (end in cuts and _HALF.search(whole)):
        return []
    found = [Wording(whole, fitness(whole), [])]
    parts = [part[slice(*trimmed(part, (0, len(part))))] for part in _JOINT.split(whole) if part]
    for number, part in enumerate(parts):
        if len(parts) > 1 and not _HALF.search(part):
            after = [part] if _PLURAL.search(part) else parts[number + 1 : number + 2]
            found.append(Wording(part, fitness(part) / 2, parts[:number][-1:] + after))
    return found


def soundness(found: Sequence[Wording], matcher: Matcher) -> list[float]:
    """Return how far each wording asserts something, or 0 if it was cut in mid-phrase.

    "And" may join two clauses, or two words of one: "the mental and physical health of staff".
    Only between clauses does each side assert something by itself.
    """
    texts = sorted({text for own in found for text in (own.text, *own.rests)})
    asserts = dict(zip(texts, deniable(texts, matcher).tolist(), strict=True))
    clauses = {text for text in texts if asserts[text] >= _CLAUSE}
    return [
        0.05 + asserts[text] ** 3 if not rests or clauses >= {text, *rests} else 0
        for text, _, rests in found
    ]


def fitness(text: str, *, is_reason: bool = False) -> float:
    """Return 1 for a short statement that stands alone and says one thing, and less for others."""
    # A script without spaces has about two characters to a word.
    words = max(len(text.split()), sum(letter >= "\u2e80" for letter in text) // 2)
    is_leaning = bool(_LEANING.search(text))
    is_broken = bool(text.endswith("?") or _FRAGMENT.match(text) or _CUT_OFF.search(text))
    if not 1 + is_reason < words <= _MAX_WORDS or (is_reason and is_broken):
        return 0.0
    faults: float = 3 * ((words < 3) + is_broken + is_leaning) + 2 * text.isupper()
    faults += 2 * len(_JOINT.findall(text))
    if not is_reason:
        faults += 2 * is_leaning + 2 * bool(_PERSONAL.search(text)) + text[:1].islower() / 2
    return 0.7**faults * 0.97 ** max(words - 3, 0) * min(1.0, _GOOD_WORDS / words) ** 1.5


def deniable(texts: Sequence[str], matcher: Matcher) -> numpy.ndarray:
    """Return how far each text asserts something. A bare subject would draw both sides."""
    denials = [(f"It is not true that {text[:1].lower()}{text[1:]}", text) for text in texts]
    return matcher.models.relations(denials)[:, ATTACKS]


def _is_break(text: str, at: int) -> bool:
    near = _BREAK.finditer(text, max(at - 20, 0), at + 20)
    return any(found.start() <= at <= found.end() for found in near)
