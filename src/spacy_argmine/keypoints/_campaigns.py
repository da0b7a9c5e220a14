"""Finding the copies of a letter, also where a name or a sentence was changed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from zlib import crc32

from spacy_argmine.keypoints._english import words_of
from spacy_argmine.keypoints._summary import Campaign, Document

# People write a shorter text alike by chance.
_MIN_WORDS, _MIN_COPIES = 12, 3
_MIN_OVERLAP = 0.6
# A text is compared only with the letters that share one of its smallest hashes, and only with a
# few for each hash, so that time stays linear.
_SKETCH, _LETTERS_PER_HASH = 8, 8


def find_campaigns(documents: Sequence[Document]) -> list[Campaign]:
    """Return the campaigns, largest first."""
    counts = Counter(document.text for document in documents)
    letters: dict[int, list[tuple[str, frozenset[int]]]] = defaultdict(list)
    originals: dict[str, str] = {}
    for text in sorted(counts, key=lambda text: (-counts[text], len(text), text)):
        if len(words := words_of(text)) < _MIN_WORDS:
            continue
        phrases = frozenset(
            crc32(" ".join(words[i : i + 3]).encode()) for i in range(len(words) - 2)
        )
        sketch = sorted(phrases)[:_SKETCH]
        near = dict(letter for hash_ in sketch for letter in letters[hash_])
        copied = (letter for letter, own in near.items() if _overlap(own, phrases) >= _MIN_OVERLAP)
        originals[text] = next(copied, text)
        if originals[text] == text:
            for hash_ in sketch:
                if len(letters[hash_]) < _LETTERS_PER_HASH:
                    letters[hash_].append((text, phrases))
    copies = defaultdict(list)
    for document in documents:
        if document.text in originals:
            copies[originals[document.text]].append(document.id)
    campaigns = [Campaign(text, len(ids), ids) for text, ids in copies.items()]
    campaigns.sort(key=lambda campaign: (-campaign.count, campaign.text))
    return [campaign for campaign in campaigns if campaign.count >= _MIN_COPIES]


def _overlap(a: frozenset[int], b: frozenset[int]) -> float:
    return len(a & b) / len(a | b)
