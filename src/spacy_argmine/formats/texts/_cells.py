"""What a cell looks like: prose, a question, a value, or a name that columns often have."""

import re

_TEXT = re.compile(
    r"(text|comment|response|answer|content|essay|review|message|body|feedback|statement"
    r"|representation|submission|opinion)s?( (text|body))?"
)
# In the order in which they are taken. The first three always are.
ID_NAMES = [
    *("id", "document id", "doc id"),
    *(
        f"{thing} {word}"
        for thing in (
            *("response", "comment", "submission", "representation", "statement", "answer"),
            *("essay", "review", "post", "message", "record", "entry", "ticket", "feedback"),
            *("survey response", "unique", "respondent", "participant", "student", "case", "row"),
        )
        for word in ("id", "number", "no", "ref", "reference")
    ),
    *("uuid", "ref", "reference", "reference number", "tracking number", "#"),
]
_JOINED_ID_NAMES = {name.replace(" ", ""): name for name in ID_NAMES}
_OTHER_NAMES = {"timestamp", "date", "name", "email", "email address", "author", "start time"}
_PROMPT = re.compile(
    r"[?？:]\W{0,3}\Z|\byour (answer|view|response|reason|comment|choice|thought)s?\b"
    r"|\bplease (explain|describe|tell|give|provide|share|specify|state|list|use th|add any)"
    r"|\A(q?[\d.]+\)? )?(comments?|reasons?|views|any other|tell us|describe|explain)\b",
    re.I,
)
# Scripts without spaces have about two characters to a word.
_TOKEN = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{1,2}|[^\s\u0e00-\u0eff\u3040-\u9fff]+")
_NO_WORD = re.compile(r"[\d@_=\\]|://|\A[\W_]+\Z")
_TIME = re.compile(r"\d:\d\d")
_YEAR = re.compile(r"\b(19|20)\d\d\b")
PROSE_WORDS = 5
# This much of a cell shows what it is.
GLANCE = 200


def fold(name: str) -> str:
    return " ".join(name.casefold().split())


def plain_name(name: str) -> str:
    """`ResponseId`, `response_id` and `Response ID` are all `response id`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:GLANCE])
    plain = fold(re.sub(r"[_.:-]", " ", spaced))
    return _JOINED_ID_NAMES.get(plain, plain)


def as_id(cell: str) -> str:
    # pandas writes whole numbers with a point, if one of a column's cells is empty.
    return re.sub(r"\A(\d+)\.0\Z", r"\1", cell.strip()[:1000])


def is_text_name(name: str) -> bool:
    return bool(_TEXT.fullmatch(plain_name(name.rpartition(".")[2])))


def is_known_name(name: str) -> bool:
    return is_text_name(name) or plain_name(name) in (*ID_NAMES, *_OTHER_NAMES)


def is_prompt(cell: str) -> bool:
    """Whether it reads like a survey's question."""
    return len(cell) < 10 * GLANCE and bool(_PROMPT.search(cell.strip()))


def is_sentence(cell: str) -> bool:
    return cell.rstrip().endswith((".", "!", "。")) and count_words(cell) > 2


def is_statement(cell: str) -> bool:
    """Whether it reads like an answer, and not like a column's name."""
    return (is_sentence(cell) or count_words(cell) >= PROSE_WORDS) and not is_prompt(cell)


def count_words(cell: str) -> int:
    """The words at the start of a cell. Dates, codes and data have none."""
    start = cell[:GLANCE].strip()
    is_date = len(start) < 80 and _TIME.search(start) and _YEAR.search(start) and start[-1] != "."
    if is_date or start.startswith(('{"', '["', "[{", "['", "{'")):
        return 0
    tokens = _TOKEN.findall(start)
    words = sum(not _NO_WORD.search(token) for token in tokens)
    return words if 2 * words >= len(tokens) else 0


def is_value(cell: str) -> bool:
    """Whether it is a number, a date or a code."""
    return any(map(str.isdigit, cell[:GLANCE])) and count_words(cell) < 3


def shape(cell: str) -> str:
    """What like values share: `R12` and `R7` are `R9`, and `3 May` and `14 June` are `9 a`."""
    return re.sub(r"\d+([.,]\d+)*", "9", re.sub(r"[^\W\d]{3,}", "a", cell[:GLANCE].strip()))
