"""The lines of a brat `.ann` file, parsed into plain records."""

import re
from dataclasses import dataclass, field

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._records import Relation, Span

EXAMPLES = (
    "Write a span as `T1<tab>Claim 0 12<tab>its text`, "
    "and a relation as `R1<tab>supports Arg1:T2 Arg2:T1`."
)
_OFFSETS = r"\d{1,15} +\d{1,15}(?: *; *\d{1,15} +\d{1,15})*"
# A label with spaces is bounded, to keep matching linear. An escaped one can be far longer.
_LABEL = r"[^\t ]+|[^\t]{1,200}?"
# After the id. Editors turn tabs into spaces, so either will do.
_SYNTAX = {
    "T": re.compile(rf"({_LABEL})[\t ]({_OFFSETS})(?: *\t(.*)| *$)", re.S),
    "R": re.compile(rf"({_LABEL})[\t ](\S+):(\S+)[\t ]+(\S+):(\S+)(?:\s.*)?", re.S),
    "E": re.compile(r"\S+:(\S+)((?:\s+[^\s:]+:\S+)*) *(?:\t.*)?", re.S),
    "A": re.compile(r"(\S+)\s+(\S+)(.*)", re.S),
    "N": re.compile(r"(\S+)\s+(\S+)\s+(\S+)(?:\s.*)?", re.S),
    "#": re.compile(r"(\S+)[\t ]+(\S+)(.*)", re.S),
    "*": re.compile(r"(\S+)\s+(\S+\s+\S.*)", re.S),
}
_SPAN_WITHOUT_TABS = re.compile(rf"({_LABEL}) ({_OFFSETS}) +(.*)", re.S)
_ID = re.compile(r"\s*([TREAMN]\S*(?=\t)|[TREAMN]\d\S*|#\d*|\*)[\t ]+(.*)", re.I | re.S)
_CERTAIN_ENTRY = re.compile(r"[TREAMN#]\d+\t")
_NEEDS_ESCAPE = re.compile(r"[^A-Za-z0-9_-]|_(?=x[0-9a-f]{4})")
# Any code point but a surrogate.
_ESCAPE = re.compile(r"_x((?!d[89a-f])[0-9a-f]{4}|(?:[1-9a-f]|10)[0-9a-f]{4})_")


@dataclass
class Attribute:
    """An attribute, a normalisation or a note."""

    id: str
    name: str
    owner: str
    value: str | bool
    line: int


@dataclass
class Entries:
    """A file's entries. `triggers` are those of events, and `run_ons` the second lines of spans."""

    spans: list[Span] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    attributes: list[Attribute] = field(default_factory=list)
    triggers: dict[str, tuple[str, int]] = field(default_factory=dict)
    run_ons: dict[str, int] = field(default_factory=dict)


def parse(source: Source) -> Entries:
    entries = Entries()
    seen: dict[str, tuple[int, str]] = {}
    open_entry: Span | Attribute | None = None
    for number, line in source.lines():
        id_, body = _split(line)
        runs_on = body is None and not _CERTAIN_ENTRY.match(line)
        if runs_on and isinstance(open_entry, Span):
            open_entry.quote += f"\n{line}"
            entries.run_ons.setdefault(open_entry.id, number)
        elif runs_on and isinstance(open_entry, Attribute):
            open_entry.value = f"{open_entry.value}\n{line}"
        elif body is None and line.startswith("#"):
            source.dropped("comment on no annotation", number)
        elif body is None:
            raise source.error(f"{line[:50]!r} is no brat annotation", EXAMPLES, number)
        elif id_ not in seen or id_[0] in "#*":
            seen[id_] = (number, line.strip())
            open_entry = _add(entries, id_, body, number)
        elif seen[id_][1] == line.strip():
            source.dropped("repeated line", number, id_)
        else:
            problem = f"the id {id_} is already used on line {seen[id_][0]}"
            raise source.error(problem, "Give each annotation its own id.", number)
    return entries


def escape(name: str) -> str:
    """Spell a name in the characters that brat allows: `Prämisse` is `Pr_x00e4_misse`."""
    return _NEEDS_ESCAPE.sub(lambda char: f"_x{ord(char[0]):04x}_", name)


def unescape(name: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), name.strip())


def _split(line: str) -> tuple[str, re.Match[str] | None]:
    """Split an entry into its id and the fields that follow."""
    if not (head := _ID.fullmatch(line)):
        return "", None
    id_ = _canonical(head[1])
    body = _SYNTAX[id_[0].replace("M", "A")].fullmatch(head[2])
    return id_, body or (_SPAN_WITHOUT_TABS.fullmatch(head[2]) if id_[0] == "T" else None)


def _canonical(id_: str) -> str:
    return id_[0].upper() + id_[1:]


def _add(entries: Entries, id_: str, body: re.Match[str], line: int) -> Span | Attribute | None:
    """Add an entry, and return it if its text can run onto the next line."""
    name, relations = unescape(body[1]), entries.relations
    match id_[0]:
        case "T":
            numbers = [int(number) for number in re.findall(r"\d+", body[2])]
            offsets = list(zip(numbers[::2], numbers[1::2], strict=True))
            entries.spans.append(Span(id_, name, offsets, line, quote=body[3] or ""))
            return entries.spans[-1]
        case "R":
            start, end = _canonical(body[3]), _canonical(body[5])
            if body[2].lower() in ("arg2", "target", "to"):
                start, end = end, start
            relations.append(Relation(id_, name, [start], end, line))
        case "*":
            # All equivalences have the id `*`.
            first, *others = map(_canonical, body[2].split())
            for other in others:
                relations.append(Relation(f"*{len(relations) + 1}", name, [other], first, line))
        case "E":
            entries.triggers[id_] = (_canonical(body[1]), line)
            for n, argument in enumerate(body[2].split(), 1):
                role, _, member = argument.partition(":")
                # brat numbers a role that an event has twice: Theme, Theme2.
                label = role.rstrip("0123456789") or role
                relations.append(Relation(f"{id_}.{n}", label, [_canonical(member)], id_, line))
        case _:
            value = (unescape(body[3]) if id_[0] == "A" else body[3].strip()) or True
            entries.attributes.append(Attribute(id_, name, _canonical(body[2]), value, line))
            return entries.attributes[-1] if id_[0] == "#" else None
    return None
