"""A UIMA CAS in XMI, as plain records. No type system is needed: the file names its types."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, cast
from urllib.parse import unquote

from spacy_argmine.formats._offsets import Counting, countings
from spacy_argmine.formats._parse import XmlElement, parse_xml
from spacy_argmine.formats._source import Source
from spacy_argmine.graph import Range

_XMI_ID = "{http://www.omg.org/XMI}id"
_ENDS = (("Governor", "Dependent"), ("source", "target"))
_WHOLE_TEXT = ("DocumentMetaData", "DocumentAnnotation")
_XML_1_1 = re.compile(r"""\s*<\?xml\s+version\s*=\s*["']1\.1""")
_CONTROL_CODE = re.compile(r"&#(0*([1-8]|1[124-9]|2\d|3[01])|x0*([1-8bcef]|1[\da-f]));", re.I)
_EXPORT_AGAIN = "Export the document again as UIMA CAS XMI."


class Span(NamedTuple):
    """`type` is the full name, such as `webanno.custom.Component`. Offsets are the file's own."""

    id: str
    type: str
    begin: int
    end: int
    features: dict[str, str]
    line: int


class Relation(NamedTuple):
    id: str
    type: str
    source: str
    target: str
    features: dict[str, str]
    line: int


class Cas(NamedTuple):
    text: str
    title: str
    spans: list[Span]
    relations: list[Relation]
    other_texts: int


def short_name(type_: str) -> str:
    return type_.rpartition(".")[2]


def parse_cas(source: Source) -> Cas:
    root = _root(source)
    elements: dict[str, XmlElement] = {}
    for element in cast(Iterable[XmlElement], root):
        if (id_ := element.get(_XMI_ID)) and elements.setdefault(id_, element) is not element:
            raise source.error(f"the xmi:id {id_} is used twice", _EXPORT_AGAIN, element.line)
    sofas = {
        id_: e
        for id_, e in elements.items()
        if _type(e) == "uima.cas.Sofa" and "sofaString" in e.attrib
    }
    if not sofas:
        raise source.error("there is no text (no sofaString)", _EXPORT_AGAIN, root.line)
    sofa = min(sofas, key=lambda id_: sofas[id_].get("sofaID") != "_InitialView")
    slots = {id_: e for id_, e in elements.items() if {"role", "target"} & e.attrib.keys()}
    slots = {id_: e for id_, e in slots.items() if "sofa" not in e.attrib and not e.get("source")}

    spans, relations, title = [], [], ""
    for id_, element in elements.items():
        type_, features, line = _type(element), _features(element), element.line
        if features.pop("sofa", sofa) != sofa or id_ in slots or type_.startswith("uima.cas."):
            continue
        begin, end = features.pop("begin", "0"), features.pop("end", None)
        if ends := next((ends for ends in _ENDS if _are_ends(ends, features, elements)), None):
            start, stop = (features.pop(name, "") for name in ends)
            relations.append(Relation(id_, type_, start, stop, features, line))
        elif end is not None:
            if not (begin.isdecimal() and end.isdecimal() and len(begin + end) < 20):
                problem = f"the offsets {begin!r} and {end!r} are not both numbers"
                raise source.error(problem, _EXPORT_AGAIN, line)
            relations += _slot_relations(id_, features, slots)
            spans.append(Span(id_, type_, int(begin), int(end), features, line))
            title = title or unquote(features.get("documentTitle", ""))
    return Cas(sofas[sofa].attrib["sofaString"], title, spans, relations, len(sofas) - 1)


def find_counting(cas: Cas, source: Source) -> Counting:
    """UIMA counts UTF-16 units, but some writers do not: the document's own extent tells."""
    whole = next((s for s in cas.spans if short_name(s.type) in _WHOLE_TEXT and s.end), None)
    # A mark that starts the text is a character of it, and `countings` takes one off.
    ways = (way for way in countings("\ufeff" + cas.text) if way.offsets[0] == 0)
    plain, utf16 = next(ways), next(ways)
    if whole is None or whole.end == utf16.offsets[-1]:
        return utf16
    for way in (plain, *ways):
        if way.offsets[-1] == whole.end:
            source.repaired(f"offsets that count {way.name or 'code points'}", whole.line)
            return way
    tokens = [s for s in cas.spans if short_name(s.type) == "Token"]
    if any(not _is_word(cas.text, utf16.locate(s.begin, s.end)) for s in tokens) or not tokens:
        problem = f"the text is {utf16.offsets[-1]} units long, but {whole.end} were annotated"
        raise source.error(problem, f"The text was changed. {_EXPORT_AGAIN}", whole.line)
    return utf16


def _root(source: Source) -> XmlElement:
    """XML 1.1 allows control codes, such as a PDF's page breaks, which expat refuses."""
    text = source.text()
    if _XML_1_1.match(text):
        text, count = _CONTROL_CODE.subn("&#32;", text)
        if count:
            source.repaired("control codes, read as spaces", detail=str(count))
    return parse_xml(text, source.name)


def _is_word(text: str, range_: Range | None) -> bool:
    return range_ is not None and text[slice(*range_)] == text[slice(*range_)].strip()


def _are_ends(
    names: tuple[str, str], features: Mapping[str, str], ids: Mapping[str, object]
) -> bool:
    """INCEpTION reserves its two names. The others could also be features that hold words."""
    if names == _ENDS[0]:
        return any(name in features for name in names)
    return all(features.get(name) in ids for name in names)


def _slot_relations(
    host: str, features: dict[str, str], slots: Mapping[str, XmlElement]
) -> Iterator[Relation]:
    """The arrows of a span's link features, which leave `features`."""
    for name, value in list(features.items()):
        if (ids := value.split()) and all(id_ in slots for id_ in ids):
            del features[name]
            for id_ in ids:
                slot = slots[id_]
                role = {"role": slot.get("role") or name}
                yield Relation(id_, _type(slot), host, slot.get("target", ""), role, slot.line)


def _type(element: XmlElement) -> str:
    """`{http:///webanno/custom.ecore}Claim` is `webanno.custom.Claim`."""
    namespace, _, name = element.tag.rpartition("}")
    package = namespace.removeprefix("{http:///").removesuffix(".ecore").replace("/", ".")
    return f"{package}.{name}".lstrip(".")


def _features(element: XmlElement) -> dict[str, str]:
    """A feature with several values has a child element for each."""
    features = {name: value for name, value in element.attrib.items() if value and name != _XMI_ID}
    for tag in dict.fromkeys(child.tag for child in element):
        if values := sorted(child.text for child in element if child.tag == tag and child.text):
            features[tag] = "+".join(values)
    return features
