"""Links from brat's relations and stances.

A brat relation joins two spans. Linked premises and undercuts are therefore notes on ordinary
relations, which annotators can read and edit.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from spacy_argmine.formats._labels import relation_label
from spacy_argmine.formats.brat._syntax import Attribute, Relation
from spacy_argmine.graph import Link, Proposition

NOTE = "AnnotatorNotes"
LINKED, AIMS, UNPAIRED = "linked with", "aims at", "unpaired"
STANCES = {"for": "support", "against": "attack"}
_MARK = re.compile(rf"({LINKED}|{AIMS}) (\S+)|{UNPAIRED}")


def is_stance(attribute: Attribute) -> bool:
    return attribute.name.lower() == "stance" and str(attribute.value).lower() in STANCES


def stance_target(propositions: Sequence[Proposition]) -> str | None:
    """A stance names no target. It is taken to be about the first major claim."""
    majors = (p for p in propositions if p.label == "major_claim" and p.fragments)
    first = min(majors, key=lambda p: p.fragments, default=None)
    return first.id if first else None


def stance_link(stance: Attribute, target: str) -> Link:
    value = str(stance.value)
    return Link(stance.id, (stance.owner,), target, STANCES[value.lower()], source_label=value)


def links_of(relations: Sequence[Relation], metas: Mapping[str, Mapping[str, Any]]) -> list[Link]:
    """A note that no longer fits its relations, after an annotator's edit, stays a plain note."""
    by_id = {relation.id: relation for relation in relations}
    links: dict[str, Link] = {}
    joined: dict[str, str] = {}
    for relation in relations:
        meta = dict(metas.get(relation.id, {}))
        label, spelling = relation_label(relation.label)
        link = Link(relation.id, (relation.source,), relation.target, label, source_label=spelling)
        partner, remarks = None, []
        for remark in str(meta.pop(NOTE, "")).split("; "):
            mark = _MARK.fullmatch(remark)
            other = by_id.get(mark[2]) if mark else None
            if remark == UNPAIRED:
                link = replace(link, unpaired=link.sources)
            elif mark and other and mark[1] == AIMS and other.source == relation.target:
                link = replace(link, target=other.id)
            elif mark and other and mark[1] == LINKED and _runs_beside(relation, other, links):
                partner = links[other.id]
            elif remark:
                remarks.append(remark)
        if remarks:
            meta[NOTE] = "; ".join(remarks)
        if partner is None:
            links[link.id] = replace(link, meta=meta)
        else:
            joined[link.id] = partner.id
            links[partner.id] = replace(
                partner,
                sources=partner.sources + link.sources,
                unpaired=partner.unpaired + link.unpaired,
                meta={**meta, **partner.meta},
            )
    return [
        replace(
            link,
            sources=tuple(joined.get(source, source) for source in link.sources),
            target=joined.get(link.target, link.target),
        )
        for link in links.values()
    ]


def _runs_beside(relation: Relation, other: Relation, links: Mapping[str, Link]) -> bool:
    return other.id in links and (other.label, other.target) == (relation.label, relation.target)
