"""Count the language identifier's mistakes, by the length of a text.

    python -m scripts.bench.languages [CORPUS]

The English texts are a corpus's (by default polis), as typed and with typos added. The others are
in languages.txt: a line for each language, with its code and its model-written texts.
"""

import random
import sys
from pathlib import Path

from scripts.ready import catalogue
from spacy_argmine.ready import MULTILINGUAL, is_english, unknown_language

LENGTHS = {"1-3 words": range(4), "4-7 words": range(4, 8), "longer": range(8, 10**6)}


def with_typos(text, rng):
    """Drop a letter from a quarter of the longer words."""
    words = text.split()
    for place, word in enumerate(words):
        if len(word) > 3 and rng.random() < 0.25:
            cut = rng.randrange(len(word))
            words[place] = word[:cut] + word[cut + 1 :]
    return " ".join(words)


def report(title, texts, is_wrong):
    groups = {name: [t for t in texts if len(t.split()) in span] for name, span in LENGTHS.items()}
    counts = (
        f"{name}: {sum(map(is_wrong, some))} of {len(some):,}" for name, some in groups.items()
    )
    print(f"{title}. {'; '.join(counts)}")


def main():
    splits = catalogue.load(sys.argv[1] if sys.argv[1:] else "polis").splits
    english = sorted({graph.text for split in splits.values() for graph in split})
    rng = random.Random(0)
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    others = {text: code for code, *texts in (line.split("|") for line in lines) for text in texts}
    report("English taken for another language", english, lambda text: not is_english(text))
    typed = [with_typos(text, rng).upper() for text in english]
    report("The same in capitals with typos", typed, lambda text: not is_english(text))
    report("Another language taken for English", others, is_english)
    report(
        "Wrongly given to the multilingual model, or wrongly kept from it",
        others,
        lambda text: bool(unknown_language(text, MULTILINGUAL)) == (others[text] in MULTILINGUAL),
    )


if __name__ == "__main__":
    main()
