"""brat standoff: `NAME.ann` beside `NAME.txt`."""

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats.annotations.brat._reader import read
from spacy_argmine.formats.annotations.brat._writer import LOSES, configure, render

FORMAT = Format(
    "brat", (".ann",), read, render=render, configure=configure, loses=LOSES, text_suffix=".txt"
)
