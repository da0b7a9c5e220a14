"""A matcher that counts shared words, and comments whose graphs are marked by hand in the text."""

import re
from zlib import crc32

import numpy

from spacy_argmine.graph import Graph, Link, Proposition
from spacy_argmine.keypoints import Matcher

_IGNORED = {"a", "be", "do", "is", "must", "not", "please", "should", "the", "we"}


def encode(texts):
    vectors = numpy.zeros((len(texts), 509), "float32")
    for row, text in zip(vectors, texts, strict=True):
        for word in set(re.findall(r"\w+", text.lower())) - _IGNORED or {text}:
            row[crc32(word.encode()) % len(row)] = 1
    return vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True)


def relate(pairs):
    """Texts that share no word are unrelated, and a "not" in only one of them is an attack."""
    scores = []
    for a, b in pairs:
        first, second = encode([a, b])
        opposed = (" not " in f" {a} ".lower()) != (" not " in f" {b} ".lower())
        scores.append([0, 0, 1] if not first @ second else [0, 1, 0] if opposed else [1, 0, 0])
    return scores


def word_matcher(name=None, cache=None):
    def knows(word):
        return word.isascii() and not word.endswith(("en", "eit", "sch"))

    return Matcher("words", encode, relate, relate, knows, 0.6, *([cache] if cache else []))


def comment(id_, marked, **meta):
    """`[a claim]`, then `[+a reason]` and `[-an objection]`, which point at the last claim."""
    text, propositions, links = "", [], []
    for number, part in enumerate(re.split(r"\[(.*?)\]", marked)):
        if number % 2:
            name, label = f"p{number}", {"+": "support", "-": "attack"}.get(part[0])
            if label:
                claim = [p.id for p in propositions if p.label == "claim"][-1]
                links.append(Link(f"r{number}", (name,), claim, label))
                part = part[1:]
            extent = (len(text), len(text) + len(part))
            propositions.append(Proposition(name, (extent,), "premise" if label else "claim"))
        text += part
    layers = dict.fromkeys(["propositions", "types", "relations"], "gold")
    return Graph(text, tuple(propositions), tuple(links), layers=layers, id=str(id_), meta=meta)


LETTER = (
    "As a member of the friends of the pool I write to you with one request today. [Heat the pool.]"
)
HOSTILE = '</script><img src=x onerror="document.title=1"> 🚲 [Close the bridge.] =1+1'

_TOWN = [
    *[("North", "[Close the bridge] [+because the air is dirty.]")] * 9,
    *[("North", "[Please close the bridge,] [-although shops will suffer.]")] * 3,
    ("South", "[We should close the bridge.] [+The air is very dirty.] [Plant more trees.]"),
    ("South", HOSTILE),
    *[("South", "[Do not close the bridge.] [+The detour is long.]")] * 10,
    ("North", "[Plant more trees.]"),
    *[("South", LETTER)] * 3,
    ("North", f"{LETTER} With best wishes."),
    ("North", "[Repaint the bandstand.]"),
    ("South", "=HYPERLINK(A1) swans honk loudly"),
    ("South", "n/a"),
    ("North", ""),
]


def town():
    return [comment(i, text, district=district) for i, (district, text) in enumerate(_TOWN, 1)]
