"""Models that count shared words, and comments whose graphs are marked by hand in the text."""

import re
from zlib import crc32

import numpy

from spacy_argmine import ready
from spacy_argmine.graph import Graph, Link, Proposition
from spacy_argmine.keypoints import _counting, _summarize
from spacy_argmine.keypoints._models import Models, Rule

_IGNORED = {"a", "be", "do", "is", "must", "not", "please", "should", "the", "we"}


def encode(texts):
    vectors = numpy.zeros((len(texts), 509), "float32")
    for row, text in zip(vectors, texts, strict=True):
        for word in set(re.findall(r"\w+", text.lower())) - _IGNORED or {text}:
            row[crc32(word.encode()) % len(row)] = 1
    return vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True)


def judge(pairs):
    """A text makes a statement if it has all its words, and a "not" in only one is an attack.

    The air is a reason to close the bridge, and the detour and the shops are reasons not to.
    """
    scores = numpy.full((len(pairs), 4), 0.001)
    for row, (text, statement) in zip(scores, pairs, strict=True):
        first, second = encode([text, statement]) > 0
        is_negative = " not " in f" {statement} ".lower()
        if text.startswith("It is not true that "):
            row[2] = 0.997
        elif "bridge" in statement and "bridge" not in text and re.search("air|detour|shops", text):
            row[1 + (is_negative == ("air" in text))] = 0.997
        elif (first >= second).all():
            row[2 * (is_negative != (" not " in f" {text} ".lower()))] = 0.997
        else:
            row[3] = 0.997
    return scores


def mine(texts):
    """What follows "because" supports what comes before it."""
    marked = (re.sub(r"(.+) because (.+)", r"[\1] because [+\2]", text) for text in texts)
    return [comment(1, text) for text in marked]


def use_word_models(monkeypatch, **others):
    """Put these stand-ins in the place of the ready models, in `summarize` and in a recount."""

    def load(settings, store, *_):
        names = {kind: kind for kind in ("matcher", "pair", "miner")}
        functions = {"encode": encode, "judge": judge, "mine": mine, **others}
        return Models(store, names, rule=Rule.of(ready.folder_of("pair")), **functions)

    for module in (_counting, _summarize):
        monkeypatch.setattr(module, "load_models", load)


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
