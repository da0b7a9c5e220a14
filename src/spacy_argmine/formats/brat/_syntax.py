"""The lines of a brat `.ann` file, parsed into plain records."""

import re
from dataclasses import dataclass, field

from spacy_argmine.formats._source import Source
from spacy_argmine.graph import Range

_OFFSETS = r"\d{1,15} +\d{1,15}(?: *; *\d{1,15} +\d{1,15})*"
# After the id. Editors turn tabs into spaces, so either will do.
_SYNTAX = {
    "T": re.compile(rf"([^\t]{{1,200}}?)[\t ]({_OFFSETS})(?: *\t(.*)| *$)", re.S),
    "R": re.compile(r"([^\t]{1,200}?)[\t ](\S+):(\S+)[\t ]+(\S+):(\S+)(?:\s.*)?", re.S),
    "E": re.compile(r"\S+:(\S+)((?:\s+[^\s:]+:\S+)*) *(?:\t.*)?", re.S),
    "A": re.compile(r"(\S+)\s+(\S+)(.*)", re.S),
    "N": re.compile(r"(\S+)\s+(\S+)\s+(\S+)(?:\s.*)?", re.S),
    "#": re.compile(r"(\S+)[\t ]+(\S+)(.*)", re.S),
    "*": re.compile(r"(\S+)\s+(\S+\s+\S.*)", re.S),
}
_SPAN_WITHOUT_TABS = re.compile(rf"([^\t]{{1,200}}?) ({_OFFSETS}) +(.*)", re.S)
_ID = re.compile(r"\s*([TREAMN]\S*(?=\t)|[TREAMN]\d\S*|#\d*|\*)[\t ]+(.*)", re.I | re.S)
_CERTAIN_ENTRY = re.compile(r"[TREAMN#]\d+\t")
_TARGET_ROLES = ("arg2", "target", "to")
_EXAMPLES = (
    "Write a span as `T1<tab>Claim 0 12<tab>its text`, "
    "and a relation as `R1<tab>supports Arg1:T2 Arg2:T1`."
)


@dataclass
class Span:
    id: str
    label: str
    offsets: list[Range]
    quote: str
    line: int
    runs_on_at: int | None = None


@dataclass
class Relation:
    id: str
    label: str
    source: str
    target: str
    line: int


@dataclass
class Attribute:
    """An attribute, a normalisation or a note."""

    id: str
    name: str
    owner: str
    value: str | bool
    line: int


@dataclass
class Event:
    """Its arguments are among the relations."""

    id: str
    trigger: str
    line: int


@dataclass
class Entries:
    spans: list[Span] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    attributes: list[Attribute] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)


def parse(source: Source) -> Entries:
    entries = Entries()
    seen: dict[str, tuple[int, str]] = {}
    open_entry: Span | Attribute | None = None
    for number, line in source.lines():
        head = _ID.fullmatch(line)
        id_ = _canonical(head[1]) if head else ""
        body = _match(id_, head[2]) if head else None
        if body is None:
            if open_entry is not None and not _CERTAIN_ENTRY.match(line):
                _run_on(open_entry, line, number)
            elif line.startswith("#"):
                source.dropped("comment on no annotation", number)
            else:
                raise source.error(f"{line[:50]!r} is no brat annotation", _EXAMPLES, number)
        elif id_ in seen and id_[0] not in "#*":
            if seen[id_][1] != line.strip():
                problem = f"the id {id_} is already used on line {seen[id_][0]}"
                raise source.error(problem, "Give each annotation its own id.", number)
            source.dropped("repeated line", number, id_)
        else:
            seen[id_] = (number, line.strip())
            open_entry = _add(entries, id_, body, number)
    return entries


def stray_line(source: Source, line: int) -> Exception:
    return source.error("this line is no brat annotation", _EXAMPLES, line)


def _canonical(id_: str) -> str:
    return id_[0].upper() + id_[1:]


def _match(id_: str, rest: str) -> re.Match[str] | None:
    match = _SYNTAX[id_[0].replace("M", "A")].fullmatch(rest)
    return match or (_SPAN_WITHOUT_TABS.fullmatch(rest) if id_[0] == "T" else None)


def _add(entries: Entries, id_: str, body: re.Match[str], line: int) -> Span | Attribute | None:
    """Add an entry, and return it if its text can run onto the next line."""
    match id_[0]:
        case "T":
            numbers = [int(number) for number in re.findall(r"\d+", body[2])]
            offsets = list(zip(numbers[::2], numbers[1::2], strict=True))
            entries.spans.append(Span(id_, body[1].strip(), offsets, body[3] or "", line))
            return entries.spans[-1]
        case "R":
            ends = [_canonical(body[3]), _canonical(body[5])]
            if body[2].lower() in _TARGET_ROLES:
                ends.reverse()
            entries.relations.append(Relation(id_, body[1].strip(), ends[0], ends[1], line))
        case "*":
            # All equivalences have the id `*`.
            first, *others = map(_canonical, body[2].split())
            for other in others:
                id_ = f"*{len(entries.relations) + 1}"
                entries.relations.append(Relation(id_, body[1], other, first, line))
        case "E":
            entries.events.append(Event(id_, _canonical(body[1]), line))
            for n, argument in enumerate(body[2].split(), 1):
                role, _, member = argument.partition(":")
                # brat numbers a role that an event has twice: Theme, Theme2.
                label = role.rstrip("0123456789") or role
                entries.relations.append(
                    Relation(f"{id_}.{n}", label, _canonical(member), id_, line)
                )
        case _:
            value = body[3].strip() or True
            entries.attributes.append(Attribute(id_, body[1], _canonical(body[2]), value, line))
            return entries.attributes[-1] if id_[0] == "#" else None
    return None


def _run_on(entry: Span | Attribute, line: str, number: int) -> None:
    if isinstance(entry, Span):
        entry.quote += f"\n{line}"
        entry.runs_on_at = entry.runs_on_at or number
    else:
        entry.value = f"{entry.value}\n{line}"
