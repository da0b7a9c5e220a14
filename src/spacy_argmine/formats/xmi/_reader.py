"""UIMA XMI as INCEpTION and WebAnno export it: single documents, or whole projects."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from spacy_argmine.formats._labels import gold_layers, proposition_label, relation_label
from spacy_argmine.formats._offsets import trim
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.xmi._cas import Cas, Relation, Span, find_counting, parse_cas, short_name
from spacy_argmine.formats.xmi._layers import Choice, Inventory, is_custom
from spacy_argmine.formats.xmi._project import Project
from spacy_argmine.graph import CLAIM_TYPES, UNTYPED, Graph, Link, Proposition, surviving_links

_EXTENSION = re.compile(r"(?<=.)\.[A-Za-z]\w{1,5}$")


def sniff(source: Source) -> bool:
    if _is_internal(source):
        return source.path.parent.parent.name.endswith("_ser")
    return source.path.suffix.lower() == ".xmi" or "uima/cas.ecore" in source.head()


def read(
    source: Source, *, layer: str | None = None, annotator: str | None = None
) -> Iterator[Graph]:
    project = source.survey(Project.survey)
    if _is_internal(source):
        if not project.inventory.spans:
            problem = "this export has its annotations only in INCEpTION's internal form"
            raise source.error(problem, "Export it again with UIMA CAS XMI as secondary format.")
        return
    if project.is_upload(source):
        return
    cas = parse_cas(source)
    choice, wanted = project.inventory.choose(layer), project.wanted(annotator)
    version = project.versions.get(source.name)
    if version is None:
        yield _graph(cas, choice, project.inventory, source)
        return
    id_ = _EXTENSION.sub("", version.document)
    picked = project.pick(version, wanted, choice.spans)
    if picked is version:
        if version[:3] in project.unfinished:
            source.repaired("version not marked as finished, read as it stands")
        graph = _graph(cas, choice, project.inventory, source)
        yield replace(graph, id=id_, meta={"annotator": version.annotator})
        return
    if not version.layers.isdisjoint(choice.spans):
        source.dropped("version of another annotator", detail=version.annotator)
    if picked is None and version is project.documents[version.project, version.document][0]:
        source.repaired("document without annotations, read as not annotated")
        yield Graph(cas.text, id=id_)


def _is_internal(source: Source) -> bool:
    return source.path.suffix.lower() == ".ser"


def _graph(cas: Cas, choice: Choice, inventory: Inventory, source: Source) -> Graph:
    _note_left_out(cas, choice, source)
    propositions = tuple(_propositions(cas, choice, source))
    if not propositions:
        source.repaired("document without annotations, read as not annotated")
        return Graph(cas.text, id=source.id)
    links = _links(cas, choice, {p.id for p in propositions}, source)
    spellings = (
        spelling
        for name, feature in choice.spans.items()
        for spelling in (inventory.values[name][feature] if feature else [_type_of(name, choice)])
    )
    types = (proposition_label(spelling)[0] for spelling in spellings)
    layers = gold_layers(types, relations=bool(choice.relations))
    graph = Graph(cas.text, propositions, links, layers=layers, id=source.id)
    return graph.with_claims() if "claims" in layers else graph


def _propositions(cas: Cas, choice: Choice, source: Source) -> Iterator[Proposition]:
    spans = sorted((s for s in cas.spans if s.type in choice.spans), key=lambda s: s[2:4])
    counting = find_counting(cas, source)
    for span in spans:
        if (range_ := counting.locate(span.begin, span.end)) is None:
            problem = f"the offsets {span.begin}-{span.end} lie outside the text or cut a character"
            raise source.error(problem, "Export the document again.", span.line)
        # A zero-width annotation is how annotators mark a claim that the text only implies.
        start, end = trim(cas.text, *range_)
        fragments = ((start, end),) if start < end else ()
        if fragments and (start, end) != range_:
            source.repaired("white space at the edge of a span", span.line, span.id)
        if not fragments:
            source.repaired("zero-width span, read as an implicit proposition", span.line, span.id)
        spelling, meta = _label(span, choice.spans, _type_of(span.type, choice), source)
        label, source_label = proposition_label(spelling)
        yield Proposition(span.id, fragments, label, source_label=source_label, meta=meta)


def _links(cas: Cas, choice: Choice, ids: set[str], source: Source) -> tuple[Link, ...]:
    relations = [relation for relation in cas.relations if relation.type in choice.relations]
    links = []
    for relation in relations:
        spelling, meta = _label(relation, choice.relations, short_name(relation.type), source)
        label, source_label = relation_label(spelling)
        ends = (relation.source,), relation.target
        links.append(Link(relation.id, *ends, label, source_label=source_label, meta=meta))
    kept = surviving_links(tuple(links), ids)
    kept_ids = {link.id for link in kept}
    for relation in relations:
        if relation.id not in kept_ids:
            kind = "relation that lacks a proposition at one end"
            source.dropped(kind, relation.line, relation.id)
    return kept


def _label(
    annotation: Span | Relation, features: Mapping[str, str | None], default: str, source: Source
) -> tuple[str, dict[str, str]]:
    """The annotation's label as it is spelt, and its other features."""
    meta, feature = dict(annotation.features), features[annotation.type]
    if feature and feature not in meta:
        source.repaired(f"annotation without a label, read as {default!r}", annotation.line)
    return meta.pop(feature or "", default), meta


def _type_of(layer: str, choice: Choice) -> str:
    """The type of a span that no feature labels. A lone layer's name seldom is one."""
    name = short_name(layer)
    is_type = len(choice.spans) > 1 or proposition_label(name)[0] in (*CLAIM_TYPES, "premise")
    return name if is_type else UNTYPED


def _note_left_out(cas: Cas, choice: Choice, source: Source) -> None:
    annotations: list[Span | Relation] = [*cas.spans, *cas.relations]
    for name, count in Counter(annotation.type for annotation in annotations).items():
        if is_custom(name) and name not in choice.spans and name not in choice.relations:
            source.dropped(f"the layer {short_name(name)}", detail=f"{count} annotations")
    if cas.other_texts:
        source.dropped("further views of the document", detail=str(cas.other_texts))


FORMAT = Format("xmi", (".xmi", ".xml", ".ser"), read=read, sniff=sniff)
