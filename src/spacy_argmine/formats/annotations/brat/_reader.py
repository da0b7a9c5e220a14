"""From brat's entries to a graph.

A brat relation joins two spans. Linked premises and undercuts are therefore notes on ordinary
relations, which annotators can read and edit.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._offsets import bare, locate
from spacy_argmine.formats.annotations._records import (
    Relation,
    Span,
    grounded,
    make_graph,
    proposition_label,
)
from spacy_argmine.formats.annotations._tasks import Survey, Task
from spacy_argmine.formats.annotations.brat._syntax import EXAMPLES, Entries, parse
from spacy_argmine.graph import THESIS, Graph

NOTE = "AnnotatorNotes"
LINKED, AIMS, UNPAIRED = "linked with", "aims at", "unpaired"
STANCES = {"for": "support", "against": "attack"}
_REMARK = re.compile(rf"({LINKED}|{AIMS}) (\S+)")


def read(source: Source) -> Iterator[Graph]:
    saved = source.standoff_text()
    text, entries = saved.removeprefix("\ufeff"), parse(source)
    _check_run_ons(entries, text, source)
    _resolve_events(entries, source)
    spans = locate(entries.spans, text, source, marked=text != saved)
    relations = grounded(entries.relations, spans, source, "relation of a dropped span")
    stances = _take_attributes(entries, spans, relations, source)
    if not spans:
        yield Graph(text, id=source.id)
        return
    survey, links = source.survey(Survey, _as_task), [*_take_notes(relations), *stances]
    annotated = links if links or survey.relations else None
    yield make_graph(text, spans, annotated, survey.types, id=source.id)


def _as_task(source: Source) -> list[Task]:
    entries = parse(source)
    return [Task(source, spans=entries.spans, relations=entries.relations)]


def _check_run_ons(entries: Entries, text: str, source: Source) -> None:
    """Accept a line after a span as more of its quote, unless the text lacks those words."""
    words = bare(text) if entries.run_ons else ""
    for span in (span for span in entries.spans if span.id in entries.run_ons):
        if not all(bare(word) in words for word in span.quote.partition("\n")[2].split()):
            line = entries.run_ons[span.id]
            raise source.error("this line is no brat annotation", EXAMPLES, line)
        source.repaired("span whose text runs onto the next line", span.line, span.id)


def _resolve_events(entries: Entries, source: Source) -> None:
    """Let events stand for their triggers, and check that every id that is named exists."""
    known = {span.id for span in entries.spans} | {r.id for r in entries.relations}

    def checked(id_: str, end: str, line: int | None) -> str:
        if end not in known:
            problem = f"{id_} names {end}, which the file does not define"
            raise source.error(problem, f"Restore {end}, or delete this line.", line)
        return end

    triggers = {}
    for id_, (trigger, line) in entries.triggers.items():
        triggers[id_] = checked(id_, trigger, line)
        source.repaired("event, read as links from its arguments to its trigger", line, id_)
    for r in entries.relations:
        ends = (triggers.get(end, end) for end in (*r.sources, r.target))
        *r.sources, r.target = (checked(r.id, end, r.line) for end in ends)
    for attribute in entries.attributes:
        attribute.owner = triggers.get(attribute.owner, attribute.owner)


def _take_attributes(
    entries: Entries, spans: list[Span], relations: list[Relation], source: Source
) -> list[Relation]:
    """Put attributes in their owners' `meta`, but for the stances, which are returned as links.

    A stance names no target. It is taken to be about the first major claim.
    """
    metas = {span.id: span.meta for span in spans} | {r.id: r.meta for r in relations}
    majors = {s.id: s.offsets for s in spans if proposition_label(s.label) == THESIS}
    target = min(majors, key=lambda id_: tuple(majors[id_]), default=None)
    # Some schemes draw the relation that a stance stands for, and have the stance too.
    drawn = {r.sources[0] for r in relations if r.target in majors}
    free = {span.id for span in spans} - drawn - {target}
    stances, values = [], defaultdict[tuple[str, str], list[str | bool]](list)
    for a in entries.attributes:
        stance = STANCES.get(str(a.value).lower()) if a.name.lower() == "stance" else None
        if a.owner not in metas:
            source.dropped("attribute or note of no annotation", a.line, a.id)
        elif stance and target and a.owner in free:
            stances.append(Relation(a.id, str(a.value), [a.owner], target, means=stance))
        elif a.value not in (known := values[a.owner, a.name]):
            known.append(a.value)
            metas[a.owner][a.name] = "; ".join(map(str, known)) if len(known) > 1 else a.value
    return stances


def _take_notes(relations: Sequence[Relation]) -> list[Relation]:
    """Join linked premises and aim undercuts. A note that no longer fits stays a plain note."""
    drawn = {r.id: (r.sources[0], r.label, r.target) for r in relations}
    kept: dict[str, Relation] = {}
    joined: dict[str, str] = {}
    for relation in relations:
        _, label, target = drawn[relation.id]
        partner, remarks = None, []
        for remark in str(relation.meta.pop(NOTE, "")).split("; "):
            verb, other = match.groups() if (match := _REMARK.fullmatch(remark)) else ("", "")
            if remark == UNPAIRED:
                relation.unpaired = tuple(relation.sources)
            elif verb == AIMS and other in drawn and drawn[other][0] == target:
                relation.target = other
            elif verb == LINKED and other in kept and drawn[other][1:] == (label, target):
                partner = kept[other]
            elif remark:
                remarks.append(remark)
        if remarks:
            relation.meta[NOTE] = "; ".join(remarks)
        if partner is None:
            kept[relation.id] = relation
        else:
            joined[relation.id] = partner.id
            partner.sources += relation.sources
            partner.unpaired += relation.unpaired
            partner.meta = relation.meta | partner.meta
    for r in kept.values():
        *r.sources, r.target = (joined.get(end, end) for end in (*r.sources, r.target))
    return list(kept.values())
