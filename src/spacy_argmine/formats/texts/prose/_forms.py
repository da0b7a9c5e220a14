"""Telling a form's printed words, which are marked as a quote, from its writer's own."""

import re
from collections.abc import Sequence
from textwrap import indent
from typing import NamedTuple

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts._cells import count_words, is_prompt, is_sentence

_PARTICULARS = re.compile(
    r"\b(name|date[ds]?|sign(ed|ature)|address|post ?code|e-?mail|(tele)?phone|ref(erence)?"
    r"|sincerely|faithfully|regards)\b",
    re.I,
)
_CONSENT = re.compile(
    r"\b(i|we|you)( \w+){0,2} consent\b|\b(my|y?our) (\w+ )?(name|details|data|address|e-?mail)\b"
    r"|privacy (notice|policy)|data protection|confidential|anonym|contact(ed| me| you)|keep me\b"
    r"|\b(my|y?our|this) (response|comment|letter|submission).{0,40}publi|publish (my|y?our|this)",
    re.I,
)
_NAME_OR_DATE = re.compile(r"[A-Z][\w.]* [A-Z].{0,40}|.{0,30}\d{4}.{0,30}")
_VERDICT = re.compile(
    r"(\A|[☐☒☑] ?)(\w+ )?(yes|no|(dis)?agree|support|oppose|object)\b ?(\W|\Z)", re.I
)
_OWN_VOICE = re.compile(
    r"\A(Dear (?![Rr]esident|[Nn]eighbo|[Cc]ustomer|[Mm]ember|[Pp]arent)|To whom)|\bI\b|\b[Mm]y\b"
    r"|\b[Ww]e (\w+ )?(object|oppose|support|urge|write|are writing)\b"
)


class Part(NamedTuple):
    """`print`, or an entry: a `field`, `typed` text, a `box`, or a labelled `particular`."""

    text: str
    kind: str = "print"


def is_particular(label: str) -> bool:
    """Whether a field with this label holds a name, a date or the like."""
    return count_words(label) < 5 and bool(_PARTICULARS.search(label))


def quote_the_print(parts: Sequence[Part], source: Source, editable: bool = False) -> list[str]:
    """Each part's text, after `>` if the form says it. If `editable`, print may be an answer."""
    printed = _printed(parts, editable)
    printed |= {n for n, p in enumerate(parts) if p.kind == "box" and not re.search("[☒☑]", p.text)}
    if printed:
        source.repaired("form, whose printed words are marked as a quote")
    return [indent(part.text, "> ") if n in printed else part.text for n, part in enumerate(parts)]


def _printed(parts: Sequence[Part], editable: bool) -> set[int]:
    """In a form, all print. In a letter with a few boxes or fields, only their questions."""
    prints = {n: part.text for n, part in enumerate(parts) if part.kind == "print"}
    questions, answers, above = set(), [], -1
    for n, part in enumerate(parts):
        above = n if n in prints else above
        if part.kind in ("print", "particular"):
            continue
        label = prints.get(above, "")
        is_asked = _is_asked(part, label)
        questions |= {above} if is_asked and label else set()
        if _is_a_view(part, label, is_asked):
            answers.append((above if is_asked else n, part, is_asked))
    if not answers:
        return questions
    own = {n for n in prints.keys() - questions if _OWN_VOICE.search(prints[n])}
    if any(_is_prose(part) and (asked or part.kind == "field") for _, part, asked in answers):
        return prints.keys() - own if editable else set(prints)
    preamble = {n for n in prints if n < answers[0][0]}
    boxes = sum(len(re.findall("[☐☒☑]", part.text)) for _, part, _ in answers)
    if own & preamble or not (boxes > 1 or any(asked for _, _, asked in answers)):
        return questions
    # With no prose in any field, the writer may have typed below the questions.
    asking = {n for n in prints.keys() - own if is_prompt(prints[n])}
    return questions | preamble | asking if editable else set(prints)


def _is_asked(entry: Part, above: str) -> bool:
    """Whether an entry answers the paragraph `above` it, as a signature does not."""
    if entry.kind == "box" and _CONSENT.search(entry.text):
        return False
    if _VERDICT.search(entry.text):
        return True
    is_question = "?" in above[-200:] or (is_prompt(above) and not above.startswith("Dear "))
    if not is_question or is_particular(above):
        return False
    # A letter may end with a question of its own.
    is_posed = re.search(r"(?i)\b(your?|should)\b", above[-200:]) or not re.search(r"[.!] ", above)
    is_signed = entry.kind != "box" and _NAME_OR_DATE.fullmatch(entry.text)
    return _is_prose(entry) or bool(is_posed and not is_signed)


def _is_a_view(entry: Part, above: str, is_asked: bool) -> bool:
    """Whether an entry is more than the particulars or the consent that a letter may have too."""
    if _is_prose(entry):
        return not is_particular(above)
    return not _CONSENT.search(above if is_asked else entry.text)


def _is_prose(entry: Part) -> bool:
    is_wordy = is_sentence(entry.text) or count_words(entry.text) > 8
    return is_wordy and entry.kind != "box" and not entry.text.istitle()
