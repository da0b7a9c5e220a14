"""What English wording shows by itself: filler, other languages, and what cannot stand alone."""

import re
from collections.abc import Callable

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_argmine.graph import Range, normalize_text


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_FILLER_WORDS = _word_set(
    """a above add additional again all already am an answer answered answers any anything
    applicable apply as asdf at before below blank can can't cannot cheers comment comments
    consultation didn't ditto do does doesn't don't dont dunno earlier either else empty far
    feedback for from further give given has have hello here hi i i'm idea idk is it know last me
    moment more my n na nan nil no none nope not nothing now null of ok okay on opinion opportunity
    or other particular per please prefer previous q question questions rather really refer regards
    response same say see skip stated suggestions sure survey tbc tbd test testing thank thanks that
    that's the think this time to today unknown unsure very view views way yes you your"""
)
# Words that are frequent in English, and in no neighbouring language.
_ENGLISH = _word_set(
    """about and are be because but by can from have it more must my need needs not of our please
    should that the there they this to too what with would you"""
)
_PRONOUNS = _word_set("he her him his it it's its she their them they they're")
_DEMONSTRATIVES = _word_set("that that's these this those which")
_AUXILIARIES = _word_set("are can could has have is makes means must needs should was will would")
_OPENING = re.compile(
    r"(?:[\s\-–—•*,;:.]+"
    r"|(?:and|but|also|because(?! of)|since|so that|so(?! (?:many|much|few|little|far))|"
    r"(?:even |al)?though|however|otherwise|therefore|plus|besides|finally|firstly|secondly|"
    r"as(?! (?:an?|for|to|if|well|long|far|soon|much|part|of|someone)\b)|which means(?: that)?|"
    r"in my (?:opinion|view)|(?:personally,? )?i (?:\w+ly )?(?:think|believe|feel(?= that))"
    r"(?: that)?(?! (?:in|like|so|about|of|for|\w+ly)\b)(?= \S+ \S+ \S))[\s,]+)*",
    re.IGNORECASE,
)
_CLOSING = " \t\n,;:-–—&/("
_FULL_STOP = re.compile(r"[a-z]{2}\.")
_SHOUT = re.compile(r"(?<![!?])[!?]{2,}+$")
_WHO_WRITES = re.compile(r"(?:speaking )?as (?:an?|someone) [^,.!?]*", re.IGNORECASE)


def words_of(text: str) -> list[str]:
    return _WORD.findall(normalize_text(text).replace("’", "'"))


def is_filler(text: str, *, has_claim: bool) -> bool:
    """Return whether a text says nothing. Without a claim, it may hold a few other words too."""
    words = words_of(text)
    hollow = sum(
        word in _FILLER_WORDS or re.fullmatch(r"([a-z])\1*", word) is not None for word in words
    )
    if has_claim:
        return hollow == len(words) <= 4
    return hollow >= 0.7 * len(words)


def is_english(text: str, knows: Callable[[str], bool]) -> bool | None:
    """Return None where a text is too short to tell. `knows` says whether a word is English."""
    words = words_of(text)
    letters = "".join(words)
    if 2 * sum(letter > "\u036f" for letter in letters) > len(letters):
        return False
    if 8 * sum(word in _ENGLISH for word in words) > len(words):
        return True
    telling = [word for word in words[:60] if len(word) > 3]
    if len(words) < 5 or len(telling) < 3:
        return None
    return 2 * sum(map(knows, telling)) >= len(telling)


def leans_on_context(text: str) -> bool:
    """Return whether a pronoun comes before anything that it could stand for."""
    words, named = words_of(text), 0
    for word, following in zip(words, [*words[1:], None], strict=True) if words else ():
        is_bare = word.endswith("'s") or following is None or following in _AUXILIARIES
        if word in _PRONOUNS or (word in _DEMONSTRATIVES and is_bare):
            return True
        named += word not in STOP_WORDS and "'" not in word
        if named == 2:
            break
    return False


def only_introduces(clause: str, following: str) -> bool:
    """Return whether a clause, such as "As a nurse", only says who is writing."""
    return following == "," and bool(_WHO_WRITES.fullmatch(clause))


def trim(text: str, start: int, end: int) -> Range:
    """Return the range without a leading connective or hedge, or punctuation that dangles."""
    opening = _OPENING.match(text, start, end)
    first = opening.end() if opening else start
    last = first + len(text[first:end].rstrip(_CLOSING))
    if shout := _SHOUT.search(text, first, last):
        last = shout.start() + 1
    last -= bool(_FULL_STOP.fullmatch(text, max(first, last - 3), last))
    return (first, last) if _WORD.search(text, first, last) else (start, end)
