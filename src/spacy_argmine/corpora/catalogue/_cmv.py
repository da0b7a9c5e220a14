"""Change My View, version 2.

Its files are hand-edited XML, and some are not well-formed. They are scanned tag by tag, which
reads a bare `&`, an unclosed post and the annotators' own kind of comment as they were meant.
"""

import html
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from spacy_argmine.corpora._corpus import Splits
from spacy_argmine.errors import InputError
from spacy_argmine.formats import Report, parse_xml
from spacy_argmine.graph import THESIS, Graph, Link, Proposition, trim

_MARKUP = re.compile(
    r"<!--.*?-->|<\?xml.*?\?>|<source>.*?</source>"
    r"|<(?P<closing>/?)(?P<tag>thread|title|OP|reply|claim|premise)\b(?P<attributes>[^<>]*)>",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*["']([^"']*)["']""")
_ENTITY = re.compile(r"&#?\w+;")
_SUPPORTS = ("support", "agreement", "partial_agreement")
_ATTACKS = (
    *("attack", "partial_attack", "disagreement", "partial_disagreement"),
    *("rebuttal", "rebuttal_attack", "undercutter", "undercutter_attack"),
)
_LABELS = dict.fromkeys(_SUPPORTS, "support") | dict.fromkeys(_ATTACKS, "attack")


@dataclass
class _Unit:
    """A claim or premise. `name` is the id that the annotator gave it, which may repeat."""

    id: str
    name: str
    label: str
    attributes: dict[str, str]
    speaker: str | None
    line: int
    start: int
    end: int = 0


@dataclass
class _Thread:
    id: str = ""
    text: str = ""
    units: list[_Unit] = field(default_factory=list)


def read(folder: Path, report: Report) -> Splits:
    return {"train": [_read_file(path, report) for path in sorted(folder.glob("*/*.xml"))]}


def _read_file(path: Path, report: Report) -> Graph:
    markup = path.read_text(encoding="utf-8")
    try:
        parse_xml(markup, path)
    except InputError as error:
        report.add("repaired", "malformed XML", path, error.line)
    thread = _scan(markup.partition("</thread>")[0])
    return Graph(
        thread.text.rstrip(),
        tuple(_proposition(unit, thread.text) for unit in thread.units),
        _links(thread.units, path, report),
        layers={"propositions": "gold", "types": "gold", "relations": "gold"},
        id=f"{path.parent.name}/{path.stem}",
        group=thread.id,
    ).with_claims()


def _scan(markup: str) -> _Thread:
    thread = _Thread()
    opener = re.search(r'<OP author="([^"]*)"', markup)
    speaker = opener[1] if opener else None
    open_units: list[_Unit] = []
    position, post = 0, ""
    for match in _MARKUP.finditer(markup + "</thread>"):
        words = _unescaped(markup[position : match.start()])
        thread.text += words.lstrip() if thread.text[-2:] in ("", "\n\n") else words
        position, tag = match.end(), match["tag"]
        attributes = dict(_ATTRIBUTE.findall(match["attributes"] or ""))
        if tag in ("claim", "premise") and match["closing"]:
            open_units.pop().end = len(thread.text)
        elif tag in ("claim", "premise"):
            # Relations call the title's first claim "title".
            name = attributes.get("id", "") if thread.units else "title"
            label = THESIS if post == "title" else tag
            line = markup.count("\n", 0, position) + 1
            id_ = f"T{len(thread.units) + 1}"
            open_units.append(_Unit(id_, name, label, attributes, speaker, line, len(thread.text)))
            thread.units.append(open_units[-1])
        elif tag:
            post = tag
            speaker = attributes.get("author", speaker)
            thread.id = attributes.get("ID", thread.id)
            thread.text = f"{thread.text.rstrip()}\n\n" if thread.text else ""
    return thread


def _unescaped(text: str) -> str:
    """Resolve entities, some of which are escaped twice. One without its `;` is part of a URL."""
    for _ in range(2):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text


def _proposition(unit: _Unit, text: str) -> Proposition:
    return Proposition(
        unit.id,
        (trim(text, unit.start, unit.end),),
        unit.label,
        speaker=unit.speaker,
        meta={key: unit.attributes[key] for key in ("id", "type") if key in unit.attributes},
    )


def _links(units: list[_Unit], path: Path, report: Report) -> tuple[Link, ...]:
    """Make the links. Units that share their `rid`, relation and target are linked premises."""
    sources: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for unit in (unit for unit in units if "rel" in unit.attributes):
        for name in unit.attributes.get("ref", "").split("_"):
            targets = [other for other in units if other.name == name and other is not unit]
            if not targets:
                report.add("dropped", "relation to no other unit", path, unit.line, name)
                continue
            if len(targets) > 1:
                report.add("repaired", "repeated id, read as the nearest", path, unit.line, name)
            target = min(targets, key=lambda other: abs(other.start - unit.start))
            bundle = unit.attributes.get("rid", unit.id)
            sources[bundle, unit.attributes["rel"], target.id].append(unit.id)
    return tuple(
        Link(
            f"R{number}",
            tuple(ids),
            target,
            _LABELS.get(relation, relation),
            unpaired=() if relation in _LABELS else tuple(ids),
            source_label=relation,
        )
        for number, ((_, relation, target), ids) in enumerate(sources.items(), 1)
    )
