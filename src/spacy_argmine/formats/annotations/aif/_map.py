"""The nodes and edges of an AIF map, from any of its JSON dialects: AIFdb, xAIF and OVA 2."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from spacy_argmine.formats._parse import parse_json
from spacy_argmine.formats._report import OWN_KEY
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._json import item_lines

# The label of each type of relation node, and its text where it names no scheme.
RELATIONS = {
    "RA": ("support", "Default Inference"),
    "CA": ("attack", "Default Conflict"),
    "MA": ("rephrase", "Default Rephrase"),
    "PA": ("preference", "Default Preference"),
}
# oAMF's modules need a surname, and spell a missing one out.
_NO_SURNAME = "None"
_EXPORT_AGAIN = "Correct it, or export the map again."

# An id as a file has it. A parsed map has strings only.
Id = int | str


@dataclass(frozen=True)
class Node:
    id: str
    type: str
    text: str
    line: int | None = field(default=None, compare=False)


@dataclass
class AifMap:
    """`edges` has the line of each (source, target). `speakers` and `starts` are by node id."""

    nodes: dict[str, Node] = field(default_factory=dict)
    edges: dict[tuple[str, str], int | None] = field(default_factory=dict)
    speakers: dict[str, str] = field(default_factory=dict)
    starts: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    html: str = ""
    stored: Any = None


def parse_map(text: str, source: Source) -> AifMap:
    """Parse a file's JSON. Its text is kept at hand, to find the line of each entry."""
    top = _fields(parse_json(text, source.name))
    body = _fields(top["aif"]) if "aif" in top else top
    if not isinstance(body.get("nodes"), list):
        remedy = 'An AIF file is one JSON object with "nodes" and "edges"; xAIF has them in "AIF".'
        raise source.error('there is no list of "nodes"', remedy, 1)
    wrapper = re.search(r'"aif"\s*:', text, re.I) if "aif" in top else None
    body_start = wrapper.end() if wrapper else 0

    def entries(key: str) -> Iterator[tuple[dict[str, Any], int | None]]:
        if not isinstance(items := body.get(key) or [], list):
            raise source.error(f'"{key}" is not a list', _EXPORT_AGAIN)
        opening = re.compile(rf'"{key}"\s*:\s*\[', re.I).search(text, body_start)
        lines = item_lines(text, opening.end()) if opening else iter(())
        for item in items:
            line = next(lines, None)
            if not isinstance(item, dict):
                raise source.error(f'an entry of "{key}" is not an object', _EXPORT_AGAIN, line)
            yield _fields(item), line

    html = top.get("text") or top.get("analysis")
    html = _fields(html).get("txt", html)
    aif = AifMap(html=html if isinstance(html, str) else "", stored=top.get(OWN_KEY))
    for entry, line in entries("nodes"):
        node = _node(entry, source, line)
        if aif.nodes.setdefault(node.id, node) != node:
            raise source.error(f"two nodes have the id {node.id!r}", "Renumber one of them.", line)
    if "edges" not in body:
        raise source.error('there is no list of "edges"', 'If none exist, add "edges": [].', 1)
    for entry, line in entries("edges"):
        # An edge of OVA 2 holds copies of its two nodes.
        ends = (entry.get(f"{end}id", _fields(entry.get(end)).get("id")) for end in ("from", "to"))
        start, end = map(_id, ends)
        if start is None or end is None:
            raise source.error('an edge lacks its "fromID" or its "toID"', _EXPORT_AGAIN, line)
        if missing := [id_ for id_ in (start, end) if id_ not in aif.nodes]:
            source.dropped("edge to a node that does not exist", line, missing[0])
        else:
            aif.edges.setdefault((start, end), line)

    names = {_id(p.get("participantid", p.get("id"))): _name(p) for p, _ in entries("participants")}
    for entry, _ in entries("locutions"):
        id_ = _id(entry.get("nodeid")) or ""
        if name := names.get(_id(entry.get("personid"))):
            aif.speakers.setdefault(id_, name)
        if isinstance(time := entry.get("start"), str) and time:
            aif.starts[id_].add(time)
    return aif


def _node(entry: dict[str, Any], source: Source, line: int | None) -> Node:
    id_ = _id(entry.get("nodeid", entry.get("id")))
    type_, text = entry.get("type"), entry.get("text")
    if id_ is None or not isinstance(type_, str):
        raise source.error('a node lacks its "nodeID" or its "type"', _EXPORT_AGAIN, line)
    type_ = type_.strip().upper()
    # AIFdb writes a text such as 42 as a number.
    if isinstance(text, dict | list) or (type_ == "I" and "text" not in entry):
        raise source.error(f'node {id_} has no string as its "text"', _EXPORT_AGAIN, line)
    return Node(id_, type_, "" if text is None else str(text), line)


def participant(id_: Id, name: str) -> dict[str, Id]:
    """Return a speaker's entry in `participants`."""
    first, _, rest = name.strip().partition(" ")
    return {"participantID": id_, "firstname": first, "surname": rest.strip() or _NO_SURNAME}


def _name(person: dict[str, Any]) -> str:
    first, last = (str(person.get(key) or "") for key in ("firstname", "surname"))
    return f"{first} {'' if last == _NO_SURNAME else last}".strip()


def _id(value: Any) -> str | None:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if isinstance(value, str | int) else None


def _fields(value: Any) -> dict[str, Any]:
    """Put an object's keys in lower case: tools disagree on `AIF`, `nodeID` and the rest."""
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}
