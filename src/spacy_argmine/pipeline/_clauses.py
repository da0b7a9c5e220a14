"""Where the clauses of an English sentence start, from function words and word endings alone.

Each rule looks at a bounded number of words, so the time is linear.
"""

from itertools import accumulate

from spacy_argmine.pipeline import _english as en

_SHORTEST = 3  # Words in a unit.
_REACH = 10  # Words from the start of a clause to its verb.
_DASHES = frozenset({"-", "--", "---", "–", "—"})
_MARKS = _DASHES | {",", ";", ":", "(", ")"}
_LINKS = en.COORDINATORS | en.SUBORDINATORS | en.MAYBE_SUBORDINATORS
_BEFORE_COMPLEMENTS = en.EMBEDDERS | en.AUXILIARIES | {"'s", "be"}
_NO_SUBJECTS = en.DETERMINERS | en.PREPOSITIONS | en.AUXILIARIES | _LINKS | _MARKS | {"be", "been"}


def clause_starts(words: list[str]) -> list[int]:
    """Return the indices at which a new unit starts. `words` are one sentence's, in lower case."""
    sentence, starts, i = _Sentence(words), [0], 1
    while i < len(words):
        if words[i] == "(" and (end := sentence.bracket_end(i)):
            # An aside is one unit, or part of one.
            if sentence.has_verb(i, end) and sentence.fits(starts[-1], i, end):
                starts.append(i)
                if sentence.fits(i, end, len(words)):
                    starts.append(end)
            i = end
            continue
        if sentence.fits(starts[-1], i, len(words)) and sentence.breaks(starts[-1], i):
            starts.append(i)
        i += 1
    return starts[1:]


class _Sentence:
    def __init__(self, words: list[str]) -> None:
        self._words = words
        self._finite = [self._is_finite(i) for i in range(len(words))]
        self._verbs_before = [0, *accumulate(self._finite)]
        self._words_before = [0, *accumulate(any(map(str.isalnum, word)) for word in words)]

    def __getitem__(self, i: int) -> str:
        return self._words[i] if 0 <= i < len(self._words) else ""

    def has_verb(self, start: int, end: int) -> bool:
        return self._verbs_before[min(end, len(self._words))] > self._verbs_before[start]

    def fits(self, start: int, cut: int, end: int) -> bool:
        """Would both sides of the cut be long enough?"""
        before = self._words_before
        return min(before[cut] - before[start], before[end] - before[cut]) >= _SHORTEST

    def bracket_end(self, i: int) -> int | None:
        """Return the index after the closing bracket, and after any mark that follows it."""
        end = next((j + 1 for j in range(i, i + 5 * _REACH) if self[j] == ")"), None)
        return end and end + (self[end] in _MARKS - {"("})

    def breaks(self, start: int, i: int) -> bool:
        """Does the unit that began at `start` end before `i`?"""
        before = self[i - 1]
        if self[i] in _MARKS:
            return False
        # "To save water, we ..." and "By saving water, we ..." open with a clause too.
        nonfinite = self._opens_nonfinite(start) or (start == 0 and self._opens_infinitive(0))
        if not (nonfinite or self.has_verb(start, i)):
            return False
        if before in (";", ":") or before in _DASHES:
            return self.has_verb(i, i + _REACH)
        if before in _LINKS or before in en.FOCUSERS or before in en.PREPOSITIONS:
            return False
        if self._opens_subordinate(i) or self._opens_coordinate(i):
            return True
        if before == "," and self._follows_comma(i):
            return True
        opener = self[self._skip_adverbs(start + (self[start] in en.COORDINATORS))]
        return opener in en.SUBORDINATORS and self._opens_main_clause(i)

    def _opens_main_clause(self, i: int) -> bool:
        """Does a main clause start at `i`? After a subordinate one, less evidence will do."""
        if self[i - 1] == ",":
            end = next((j for j in range(i, i + _REACH) if self[j] in _MARKS), i + _REACH)
            opens = self.has_verb(i + 1, end) or self[i] in en.VERBS
            return opens and self[i] not in en.COORDINATORS
        # "If it rains we stay" has no comma to go by.
        resumes = self[i] == "then" or (self[i] in en.SUBJECTS and not self._awaits_clause(i))
        return resumes and self._opens_clause(i)

    def _opens_subordinate(self, i: int) -> bool:
        before = self[i - 1]
        if before in _BEFORE_COMPLEMENTS or (self[i] == "if" and _stems(before) & en.REPORTING):
            return False  # "This is because ...", "I doubt if ...": the clause is a complement.
        i = next((j for j in range(i, i + 3) if self[j] not in en.FOCUSERS), i)
        if self._opens_nonfinite(i):
            return True
        for phrase in en.PHRASES:
            if self._words[i : i + len(phrase)] == phrase:
                return self._opens_clause(i + len(phrase))
        if self[i] in en.SUBORDINATORS:
            sure = self[i] in ("although", "because", "whereas")
            return self[i + 1] != "of" and (sure or self.has_verb(i, i + _REACH))
        compares = self[i] == "as" and "as" in self._words[max(0, i - 4) : i]
        if self[i] not in en.MAYBE_SUBORDINATORS or compares or self[i - 1] == "such":
            return False
        # In "used as a tool in schools that ...", a later verb is not this noun's.
        return self._opens_clause(i + 1, reach=4)

    def _opens_nonfinite(self, i: int) -> bool:
        if self._words[i : i + 3] in en.PURPOSES:
            return True
        return self[i] in en.MANNERS and _is_participle(self[i + 1])

    def _opens_infinitive(self, i: int) -> bool:
        return self[i] == "to" and self[i + 1] in en.VERBS

    def _opens_coordinate(self, i: int) -> bool:
        word = self[i]
        if word not in en.COORDINATORS:
            return False
        first = self._skip_adverbs(i + 1)
        if self._opens_subordinate(first) and not self._opens_nonfinite(first):
            return True
        if self[i - 1] == "," and (word not in ("and", "or") or self[first] in en.PREPOSITIONS):
            return self.has_verb(i, i + _REACH)
        if word == "but":
            return self.has_verb(i, i + _REACH)
        if not self._opens_clause(first):
            return False
        if self[first] in en.SUBJECTS or self[first] in ("it", "there", "this", "you"):
            return True
        # In "we know that cats and dogs are pets", the verb has both nouns for its subject.
        marked = self[i - 1] == "," or self[first] in en.DETERMINERS or self[first] in en.PRONOUNS
        auxiliary = self[first + 1] in en.AUXILIARIES or self[first + 2] in en.AUXILIARIES
        return (marked or auxiliary or word == "so") and not self._awaits_clause(i)

    def _follows_comma(self, i: int) -> bool:
        if self[i + (self[i] in en.PREPOSITIONS)] in en.RELATIVES:
            return True
        first = self._skip_adverbs(i)
        if self._opens_infinitive(first):
            return True
        if _is_participle(self[first]):
            # An object tells ", leaving us poor" from ", hiking and camping".
            return self[first + 1] in en.DETERMINERS or self[first + 1] in en.OBJECTS
        return self._opens_clause(first) and (
            self[first] in en.PRONOUNS or not self._awaits_clause(i - 1)
        )

    def _opens_clause(self, i: int, reach: int = _REACH) -> bool:
        """Do a subject and its verb follow?"""
        i = self._skip_adverbs(i)
        if self[i] in en.PREPOSITIONS or self[i] in en.AUXILIARIES:
            return False
        for j in range(i, min(i + reach, len(self._words))):
            if j > i and self._finite[j]:
                return True
            embeds = self[j] in en.EMBEDDERS and (j > i or self[j] != "that")
            if embeds or self[j] in _LINKS or self[j] in _MARKS:
                return False
            if j > i and self[j] in en.SUBJECTS:
                return False
        return False

    def _awaits_clause(self, i: int) -> bool:
        """Has a clause been announced before `i` whose verb is still to come?"""
        for j in range(i - 1, max(-1, i - 1 - _REACH), -1):
            if self[j] in en.EMBEDDERS or _stems(self[j]) & en.REPORTING:
                return True
            if self._finite[j]:
                break
        return False

    def _skip_adverbs(self, i: int) -> int:
        for j in range(i, i + 4):
            if not (_is_adverb(self[j]) or (j > i and self[j] == ",")):
                return j
        return i

    def _is_finite(self, i: int) -> bool:
        """Does the word look like a verb that has a subject?"""
        word, after = self[i], self[i + 1]
        before = next((self[j] for j in range(i - 1, i - 4, -1) if not _is_adverb(self[j])), "")
        if word in en.AUXILIARIES:
            return before != "to" and before not in en.DETERMINERS
        if word == "'s":
            return before in en.PRONOUNS or before in en.EMBEDDERS
        if not word.isalpha() or _is_adverb(word) or (word in _NO_SUBJECTS and word != "like"):
            return False
        if before in en.SUBJECTS:
            return True
        if not before or before in _NO_SUBJECTS or before == "'s":
            return False
        if word in en.VERBS and word != "like":
            return before in en.PLURALS or (before.endswith("s") and after != "of")
        if word in en.PASTS or word.endswith("ed"):
            # Before a preposition it is more often a participle: "bags used in shops".
            return before in en.PRONOUNS or after not in en.PREPOSITIONS
        if not word.endswith("s") or word.endswith(("ss", "us", "is")) or after == "of":
            return False
        if after in en.AUXILIARIES:
            return False
        return bool(_stems(word) & en.VERBS) or before == "it" or after in en.DETERMINERS


def _stems(word: str) -> set[str]:
    """Return the word, and what it may be an -s or -ed form of."""
    if word.endswith(("ies", "ied")):
        return {word[:-1], word[:-3] + "y"}
    if word.endswith(("es", "ed")):
        return {word, word[:-1], word[:-2]}
    return {word, word.removesuffix("s")}


def _is_adverb(word: str) -> bool:
    return word in en.ADVERBS or (word.endswith("ly") and word not in en.NOT_ADVERBS)


def _is_participle(word: str) -> bool:
    return word.endswith("ing") and word not in en.NOT_PARTICIPLES
