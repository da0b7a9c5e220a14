"""Finding the copies of a letter, also where a name or a sentence was changed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from zlib import crc32

from spacy_argmine.graph import normalize_text, without_quotes
from spacy_argmine.keypoints._models import ATTACKS, Models, Pair
from spacy_argmine.keypoints._passages import sentences, words_at
from spacy_argmine.keypoints._summary import Campaign, Document

# People write a shorter text alike by chance.
_MIN_WORDS, _MIN_COPIES = 12, 3
_MIN_OVERLAP = 0.6
# A text is compared only with the letters that share one of its smallest hashes, and only with a
# few for each hash, so that time stays linear.
_SKETCH, _LETTERS_PER_HASH = 8, 8


def find_campaigns(documents: Sequence[Document], models: Models) -> list[Campaign]:
    """Return the campaigns, largest first. Those who turned a letter round are one apart."""
    counts = Counter(document.text for document in documents)
    letters: dict[str, str] = {}
    for versions in _alike(sorted(counts, key=lambda text: (-counts[text], len(text), text))):
        if sum(map(counts.__getitem__, versions)) >= _MIN_COPIES:
            changes = [(text, pair) for text in versions for pair in _changes(text, versions[0])]
            attacks = models.relations([pair for _, pair in changes])[:, ATTACKS] > 0.5
            turned = [text for (text, _), attack in zip(changes, attacks, strict=True) if attack]
            letters |= dict.fromkeys(versions, versions[0])
            letters |= dict.fromkeys(turned, turned[0]) if turned else {}
    copies = defaultdict(list)
    for document in documents:
        if document.text in letters:
            copies[letters[document.text]].append(document.id)
    campaigns = [Campaign(text, len(ids), ids) for text, ids in copies.items()]
    campaigns.sort(key=lambda campaign: (-campaign.count, campaign.text))
    return [campaign for campaign in campaigns if campaign.count >= _MIN_COPIES]


def _alike(texts: Sequence[str]) -> list[list[str]]:
    """Group the texts, each under the first that shares most of its phrases."""
    letters: dict[int, list[tuple[str, set[int]]]] = defaultdict(list)
    versions = defaultdict(list)
    for text in texts:
        if len(words := _words(without_quotes(text))) < _MIN_WORDS:
            continue
        phrases = {crc32(" ".join(words[i : i + 3]).encode()) for i in range(len(words) - 2)}
        sketch = sorted(phrases)[:_SKETCH]
        near = dict(letter for hash_ in sketch for letter in letters[hash_])
        copied = (letter for letter, own in near.items() if _overlap(own, phrases) >= _MIN_OVERLAP)
        versions[letter := next(copied, text)].append(text)
        if letter == text:
            for hash_ in sketch:
                if len(letters[hash_]) < _LETTERS_PER_HASH:
                    letters[hash_].append((text, phrases))
    return list(versions.values())


def _changes(text: str, letter: str) -> Iterator[Pair]:
    """Yield each sentence that the text has reworded, with the letter's own."""
    new, old = ({words_at(t, span) for span in sentences(t)} for t in (text, letter))
    for sentence in sorted(new - old):
        for original in sorted(old - new):
            after, before = _words(sentence), _words(original)
            if _overlap({*after}, {*before}) >= 0.5 and not _is_personal(sentence, original):
                yield sentence, original


def _is_personal(sentence: str, original: str) -> bool:
    """Return whether only names and numbers differ, which a model takes for a contradiction."""
    changed = set(re.findall(r"\w+", sentence)) ^ set(re.findall(r"\w+", original))
    return all(word.istitle() or not word.isalpha() for word in changed)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", normalize_text(text))


def _overlap(a: set[int] | set[str], b: set[int] | set[str]) -> float:
    return len(a & b) / len(a | b)
