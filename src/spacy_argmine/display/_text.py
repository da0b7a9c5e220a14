"""Users' text, made safe to show and broken into lines."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache

from rich.cells import cell_len

# Controls drive terminals, XML forbids them, and lone surrogates cannot be encoded.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
# An unclosed change of direction would reorder our own words after it.
_INVISIBLE = re.compile(r"[\u202a-\u202e\u2066-\u2069\ufeff]")
_LINE_BREAK = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")

# Letters by their width in Arial and its metric twins, in ems, rounded up.
_EMS = {
    letter: width
    for letters, width in [
        ("ijl'‘’|", 0.23),
        (" ftI.,:;!/\\[]·", 0.28),
        ('r()-"“”', 0.36),
        ("cksvxyzJ", 0.5),
        ("w", 0.73),
        ("mM", 0.84),
        ("W@%—…æœÆŒ", 1.02),
    ]
    for letter in letters
}


def printable(text: str) -> str:
    """Return the text with plain line ends, and nothing that a terminal or XML would act on."""
    return _UNPRINTABLE.sub("\ufffd", _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text)))


def printable_in_place(text: str) -> str:
    """Return a `printable` text of the same length, in which offsets still hold."""
    return printable(_INVISIBLE.sub("\u2060", text.replace("\r\n", " \n")))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def is_right_to_left(text: str) -> bool:
    directions = (unicodedata.bidirectional(letter) for letter in text)
    return next((d != "L" for d in directions if d in ("L", "R", "AL")), False)


def ems(text: str) -> float:
    """Estimate the width of `text` in a picture, whose font is the reader's."""
    return sum(map(_ems, text))


def wrap(text: str, width: float, measure: Callable[[str], float]) -> Iterator[str]:
    """Break a text into lines: between words, and inside a word only if no line could hold it."""
    line, used, space = "", 0.0, measure(" ")
    for word in text.split():
        size = measure(word)
        if line and used + space + size <= width:
            line, used = f"{line} {word}", used + space + size
            continue
        if line:
            yield line
        line, used = word, size
        if size > width:
            line, used = "", 0.0
            for letter in word:
                if line and used + measure(letter) > width:
                    yield line
                    line, used = "", 0.0
                line, used = line + letter, used + measure(letter)
    yield line


def opening(text: str, columns: int) -> str:
    """Return as many words as fit the columns, and an ellipsis if there are more."""
    first = next(wrap(line := one_line(text), columns, cell_len))
    return first if first == line else f"{first}…"


def shorten(text: str, width: float) -> str:
    """Cut `text` with an ellipsis if it is wider than `width` ems."""
    if ems(text) <= width:
        return text
    while text and ems(f"{text}…") > width:
        text = text[: min(len(text) - 1, 200)]
    return f"{text.rstrip()}…"


@lru_cache(maxsize=4096)
def _ems(letter: str) -> float:
    if letter in _EMS:
        return _EMS[letter]
    if cell_len(letter) != 1:
        return 1.25 if unicodedata.category(letter) == "So" else cell_len(letter) / 2
    if letter < "\u0250":
        return 0.75 if letter.isupper() else 0.57
    return 0.82 if letter.isupper() else 0.66
