"""From the chosen layers of the chosen version of each document to a graph."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._offsets import tidy
from spacy_argmine.formats.annotations._records import Relation, Span, grounded, make_graph
from spacy_argmine.formats.annotations.xmi._cas import Cas, find_counting, parse_cas, short_name
from spacy_argmine.formats.annotations.xmi._layers import Choice, is_custom
from spacy_argmine.formats.annotations.xmi._project import Project
from spacy_argmine.graph import Graph

_EXTENSION = re.compile(r"(?<=.)\.[A-Za-z]\w{1,5}$")
_NOT_ANNOTATED = "document without annotations, read as not annotated"


def sniff(source: Source) -> bool:
    if _is_internal(source):
        return source.path.parent.parent.name.endswith("_ser")
    return source.path.suffix.lower() == ".xmi" or "uima/cas.ecore" in source.head()


def read(
    source: Source, *, layer: str | None = None, annotator: str | None = None
) -> Iterator[Graph]:
    project = source.survey(Project)
    if _is_internal(source) and not project.inventory.spans:
        problem = "this export has its annotations only in INCEpTION's internal form"
        raise source.error(problem, "Export it again with UIMA CAS XMI as secondary format.")
    if _is_internal(source) or project.is_upload(source):
        return
    cas, version = parse_cas(source), project.versions.get(source.name)
    id_ = _EXTENSION.sub("", version.document[-1]) if version else source.id
    is_first = version is None or version is project.documents[version.document][0]
    if source._reading.texts_only:
        if is_first:
            yield Graph(cas.text, id=id_)
        return
    choice, wanted = project.inventory.choose(layer), project.wanted(annotator)
    if version is None:
        yield _graph(cas, choice, source)
    elif (picked := project.pick(version.document, wanted, choice.spans)) is version:
        if not version.is_finished:
            source.repaired("version not marked as finished, read as it stands")
        yield replace(_graph(cas, choice, source), id=id_, meta={"annotator": version.annotator})
    else:
        if not version.layers.isdisjoint(choice.spans):
            source.dropped("version of another annotator", detail=version.annotator)
        if picked is None and is_first:
            source.repaired(_NOT_ANNOTATED)
            yield Graph(cas.text, id=id_)


def _is_internal(source: Source) -> bool:
    return source.path.suffix.lower() == ".ser"


def _graph(cas: Cas, choice: Choice, source: Source) -> Graph:
    for name, count in Counter(annotation.label for annotation in cas.annotations).items():
        if is_custom(name) and name not in choice.spans and name not in choice.relations:
            source.dropped(f"the layer {short_name(name)}", detail=f"{count} annotations")
    if cas.other_texts:
        source.dropped("further views of the document", detail=str(cas.other_texts))
    spans = list(_located(cas, choice, source))
    if not spans:
        source.repaired(_NOT_ANNOTATED)
        return Graph(cas.text, id=source.id)
    relations = [relation for relation in cas.relations if relation.label in choice.relations]
    for span in spans:
        _label(span, *choice.spans[span.label], source)
    for relation in relations:
        _label(relation, *choice.relations[relation.label], source)
    links = grounded(relations, spans, source) if choice.relations else None
    return make_graph(cas.text, spans, links, choice.types, id=source.id)


def _located(cas: Cas, choice: Choice, source: Source) -> Iterator[Span]:
    counting = find_counting(cas, source)
    chosen = (span for span in cas.spans if span.label in choice.spans)
    for span in sorted(chosen, key=lambda span: span.offsets[0]):
        [(begin, end)] = span.offsets
        if (range_ := counting.locate(begin, end)) is None:
            problem = f"the offsets {begin}-{end} lie outside the text or cut a character"
            raise source.error(problem, "Export the document again.", span.line)
        # A zero-width annotation is how annotators mark a claim that the text only implies.
        if not (span := tidy(span, [range_], cas.text, source)).offsets:
            source.repaired("zero-width span, read as an implicit proposition", span.line, span.id)
        yield span


def _label(annotation: Span | Relation, feature: str | None, default: str, source: Source) -> None:
    """Label the annotation by this feature, in the place of its layer's full name."""
    if feature and feature not in annotation.meta:
        source.repaired(f"annotation without a label, read as {default!r}", annotation.line)
    annotation.label = annotation.meta.pop(feature or "", default)
