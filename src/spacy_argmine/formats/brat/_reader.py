"""brat standoff: `NAME.ann` beside `NAME.txt`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from spacy_argmine.errors import InputError
from spacy_argmine.formats._labels import gold_layers, proposition_label
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.formats._text import BOM
from spacy_argmine.formats.brat import _writer
from spacy_argmine.formats.brat._links import is_stance, links_of, stance_link, stance_target
from spacy_argmine.formats.brat._spans import locate
from spacy_argmine.formats.brat._syntax import Entries, parse
from spacy_argmine.graph import Graph, Layer, Origin, Proposition, Range


def read(source: Source) -> Iterator[Graph]:
    saved_text = source.standoff_text()
    text = saved_text.removeprefix(BOM)
    entries = parse(source)
    fragments = dict(
        zip((s.id for s in entries.spans), locate(entries.spans, saved_text, source), strict=True)
    )
    _resolve(entries, fragments, source)
    if not entries.spans:
        yield Graph(text, id=source.id)
        return

    metas: dict[str, dict[str, Any]] = defaultdict(dict)
    propositions = []
    for span in entries.spans:
        label, spelling = proposition_label(span.label)
        propositions.append(
            Proposition(
                span.id, fragments[span.id], label, source_label=spelling, meta=metas[span.id]
            )
        )
    target, stances = stance_target(propositions), []
    # Some schemes draw the relation that a stance stands for, and have the stance too.
    majors = {p.id for p in propositions if p.label == "major_claim"}
    free = fragments.keys() - {target} - {r.source for r in entries.relations if r.target in majors}
    values: dict[tuple[str, str], list[str | bool]] = defaultdict(list)
    for attribute in entries.attributes:
        if is_stance(attribute) and target and attribute.owner in free:
            stances.append(stance_link(attribute, target))
        elif attribute.value not in (known := values[attribute.owner, attribute.name]):
            known.append(attribute.value)
    for (owner, name), known in values.items():
        metas[owner][name] = "; ".join(map(str, known)) if len(known) > 1 else known[0]

    links = (*links_of(entries.relations, metas), *stances)
    layers = dict(source.survey(_layers))
    if links:
        layers["relations"] = "gold"
    graph = Graph(text, tuple(propositions), links, layers=layers, id=source.id)
    yield graph.with_claims() if "claims" in layers else graph


def _layers(sources: Sequence[Source]) -> dict[Layer, Origin]:
    """One file without relations says "none", but a whole folder without says "not annotated"."""
    types: set[str] = set()
    relations = False
    for source in sources:
        with suppress(InputError):
            entries = parse(source.quietly())
            types.update(proposition_label(span.label)[0] for span in entries.spans)
            relations |= bool(entries.relations)
    return gold_layers(types, relations=relations)


def _resolve(entries: Entries, fragments: dict[str, tuple[Range, ...]], source: Source) -> None:
    """Let events stand for their triggers, and drop empty spans with all that rests on them."""
    known = {*fragments, *(relation.id for relation in entries.relations)}

    def check(id_: str, end: str, line: int) -> str:
        if end not in known:
            problem = f"{id_} names {end}, which the file does not define"
            raise source.error(problem, f"Restore {end}, or delete this line.", line)
        return end

    triggers = {event.id: check(event.id, event.trigger, event.line) for event in entries.events}
    for event in entries.events:
        source.repaired(
            "event, read as links from its arguments to its trigger", event.line, event.id
        )
    for r in entries.relations:
        r.source = check(r.id, triggers.get(r.source, r.source), r.line)
        r.target = check(r.id, triggers.get(r.target, r.target), r.line)

    gone = {id_ for id_, ranges in fragments.items() if not ranges}
    for span in entries.spans:
        if span.id in gone:
            source.dropped("span without words", span.line, span.id)
    entries.spans = [span for span in entries.spans if span.id not in gone]
    while orphans := [r for r in entries.relations if r.source in gone or r.target in gone]:
        for relation in orphans:
            source.dropped("relation of a dropped span", relation.line, relation.id)
            gone.add(relation.id)
        entries.relations = [r for r in entries.relations if r.id not in gone]

    known -= gone
    for attribute in entries.attributes:
        attribute.owner = triggers.get(attribute.owner, attribute.owner)
        if attribute.owner not in known:
            source.dropped("attribute or note of no annotation", attribute.line, attribute.id)
    entries.attributes = [a for a in entries.attributes if a.owner in known]


FORMAT = Format(
    "brat",
    (".ann",),
    read=read,
    render=_writer.render,
    configure=_writer.configure,
    text_suffix=".txt",
    loses=(
        "implicit propositions",
        "claim verdicts",
        "scores",
        "speakers",
        "document metadata",
        "layer origins",
    ),
)
