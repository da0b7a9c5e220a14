"""The parts of a text that quote someone else, as forums and mail programs mark them."""

import re
from collections.abc import Iterator

from spacy_argmine.graph._ranges import Range, merge, trim

# ">50% agree" and ">= 3" compare.
_MARKED_LINE = re.compile(r"^[ \t]*+(?:>|&gt;)(?![=\d£$€]).*", re.M)
_WROTE = r"(?:wrote|writes|said|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|skrev)"
_CREDIT = re.compile(rf"^.{{0,200}}\b{_WROTE}\b.{{0,100}}:\s*\Z", re.M)
# Unlike "On Monday my neighbour wrote:", a mail program gives the time or an address.
_MAIL_CREDIT = re.compile(
    r"^(?:On|Am|Le|El|Il|Em|Op|Den) (?=.{0,200}(?:\d:\d\d|\n?.{0,100}\w@\w))"
    rf".{{0,200}}?(?:\n.{{0,100}}?)??\b{_WROTE}\b.{{0,100}}:[ \t]*$\s*",
    re.M,
)
_EARLIER_MAIL = re.compile(
    r"^[ \t]*+(?:[-_]{2,}+ ?(?:original message|forwarded message|ursprüngliche nachricht"
    r"|message d'origine|mensaje original) ?[-_]{2,}|begin forwarded message:"
    r"|(?:_{8,}+\s++)?(?:from|von|de) ?: .++\s++(?:sent|date|gesendet|envoyé|enviado(?: el)?) ?: )",
    re.I | re.M,
)
_TAG = re.compile(r"<(/?)blockquote\b[^<>]*+>|\[(/?)quote(?:[= ][^\[\]]*+)?\]", re.I)
_BOXES = re.compile(r"^.*[☐☒☑].*", re.M)
_EMPTY_BEFORE, _EMPTY_AFTER = re.compile("☐[^☐☒☑]*+"), re.compile("(?<![^☐☒☑\n])[^☐☒☑]*+☐")


def quoted_ranges(text: str) -> list[Range]:
    """Return the ranges that are not the writer's own words, in order.

    They are lines after `>`, an earlier e-mail below a reply, and what HTML or BBCode marks as a
    quote, each with the line that says who wrote it; and the options that a form's writer did not
    tick. Words in quotation marks are the writer's.
    """
    marked = [line.span() for line in _MARKED_LINE.finditer(text)]
    found = [*marked, *_tagged(text), *_mails(text)]
    joined = merge(found, lambda gap: not text[slice(*gap)].strip())
    credits = (_CREDIT.search(text, max(0, start - 400), start) for start, _ in joined)
    found += [credit.span() for credit in credits if credit]
    found += _unticked(text) if "☒" in text or "☑" in text else ()
    return [trim(text, *r) for r in merge(found, lambda gap: not text[slice(*gap)].strip())]


def without_quotes(text: str) -> str:
    """Return the text with line breaks in the place of what it quotes, so that offsets hold."""
    parts, position = [], 0
    for start, end in quoted_ranges(text):
        parts += [text[position:start], "\n" * (end - start)]
        position = end
    return "".join(parts) + text[position:]


def _tagged(text: str) -> Iterator[Range]:
    opened: list[int] = []
    for tag in _TAG.finditer(text):
        if not (tag[1] or tag[2]):
            opened.append(tag.start())
        elif opened:
            yield opened.pop(), tag.end()


def _unticked(text: str) -> Iterator[Range]:
    for line in _BOXES.finditer(text):
        empty = _EMPTY_AFTER if line[0].rstrip()[-1] in "☐☒☑" else _EMPTY_BEFORE
        yield from (option.span() for option in empty.finditer(text, *line.span()))


def _mails(text: str) -> Iterator[Range]:
    """Earlier mails that run to the end. A text that starts as a mail is that mail."""
    first_word = len(text) - len(text.lstrip())
    for head in _EARLIER_MAIL.finditer(text):
        if head.start() > first_word and _has_a_message(text[: head.start()]):
            yield head.start(), len(text)
            break
    for credit in _MAIL_CREDIT.finditer(text):
        # The writer may answer between lines that are marked.
        is_marked = _MARKED_LINE.match(text, text.rfind("\n", 0, credit.end()) + 1)
        runs_on = credit.start() > first_word and not (is_marked or _TAG.match(text, credit.end()))
        yield credit.start(), len(text) if runs_on else credit.end()


def _has_a_message(before: str) -> bool:
    """Whether these lines hold more than the head of a mail."""
    lines = (line for line in before[:2000].splitlines() if line.strip())
    return any(not re.match(r"[\w-]+: ", line) and not _EARLIER_MAIL.match(line) for line in lines)
