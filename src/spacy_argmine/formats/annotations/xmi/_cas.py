"""A UIMA CAS in XMI, as plain records. No type system is needed: the file names its types."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple, cast
from urllib.parse import unquote

from spacy_argmine.formats._parse import XmlElement, parse_xml
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._offsets import Counting, countings
from spacy_argmine.formats.annotations._records import Relation, Span
from spacy_argmine.graph import trim

_XMI_ID = "{http://www.omg.org/XMI}id"
_WHOLE_TEXT = ("DocumentMetaData", "DocumentAnnotation")
_XML_1_1 = re.compile(r"""\s*<\?xml\s+version\s*=\s*["']1\.1""")
_CONTROL_CODE = re.compile(r"&#(0*([1-8]|1[124-9]|2\d|3[01])|x0*([1-8bcef]|1[\da-f]));", re.I)
_EXPORT_AGAIN = "Export the document again as UIMA CAS XMI."


class Cas(NamedTuple):
    """A document. An annotation's `label` is its type's full name, and `meta` its features."""

    text: str
    title: str
    spans: list[Span]
    relations: list[Relation]
    other_texts: int

    @property
    def annotations(self) -> list[Span | Relation]:
        return [*self.spans, *self.relations]


def short_name(type_: str) -> str:
    return type_.rpartition(".")[2]


def parse_cas(source: Source) -> Cas:
    root = _root(source)
    elements: dict[str, XmlElement] = {}
    for element in cast(Iterable[XmlElement], root):
        if (id_ := element.get(_XMI_ID)) and elements.setdefault(id_, element) is not element:
            raise source.error(f"the xmi:id {id_} is used twice", _EXPORT_AGAIN, element.line)
    texts = {id_: element for id_, element in elements.items() if "sofaString" in element.attrib}
    if not (sofas := {id_: e for id_, e in texts.items() if _type(e) == "uima.cas.Sofa"}):
        raise source.error("there is no text (no sofaString)", _EXPORT_AGAIN, root.line)
    sofa = min(sofas, key=lambda id_: sofas[id_].get("sofaID") != "_InitialView")
    slots = {id_: element for id_, element in elements.items() if _is_slot(element)}

    spans, relations, title = [], [], ""
    for id_, element in elements.items():
        type_, features, line = _type(element), _features(element), element.line
        if features.pop("sofa", sofa) != sofa or id_ in slots or type_.startswith("uima.cas."):
            continue
        begin, end = features.pop("begin", "0"), features.pop("end", None)
        if ends := _take_ends(features, elements):
            relations.append(Relation(id_, type_, [ends[0]], ends[1], line, features))
        elif end is not None:
            if not (begin.isdecimal() and end.isdecimal() and len(begin + end) < 20):
                problem = f"the offsets {begin!r} and {end!r} are not both numbers"
                raise source.error(problem, _EXPORT_AGAIN, line)
            relations += _slot_relations(id_, features, slots)
            spans.append(Span(id_, type_, [(int(begin), int(end))], line, features))
            title = title or unquote(features.get("documentTitle", ""))
    return Cas(sofas[sofa].attrib["sofaString"], title, spans, relations, len(sofas) - 1)


def find_counting(cas: Cas, source: Source) -> Counting:
    """Tell from the document's own extent how offsets count: not all writers use UTF-16 units."""
    ways = (way for way in countings(cas.text) if way.offsets[0] == 0)
    plain, utf16 = next(ways), next(ways)
    wholes = ((s.offsets[0][1], s.line) for s in cas.spans if short_name(s.label) in _WHOLE_TEXT)
    length, line = next((whole for whole in wholes if whole[0]), (utf16.offsets[-1], None))
    if length == utf16.offsets[-1]:
        return utf16
    for way in (plain, *ways):
        if way.offsets[-1] == length:
            source.repaired(f"offsets that count {way.name or 'code points'}", line)
            return way
    # No count gives that extent, but tokens that fit still show that the text is the same.
    tokens = [utf16.locate(*s.offsets[0]) for s in cas.spans if short_name(s.label) == "Token"]
    if not tokens or not all(token and trim(cas.text, *token) == token for token in tokens):
        problem = f"the text is {utf16.offsets[-1]} units long, but {length} were annotated"
        raise source.error(problem, f"The text was changed. {_EXPORT_AGAIN}", line)
    return utf16


def _root(source: Source) -> XmlElement:
    """Parse the XML. Version 1.1 allows control codes, such as page breaks, that expat refuses."""
    text = source.text()
    if _XML_1_1.match(text):
        text, count = _CONTROL_CODE.subn("&#32;", text)
        if count:
            source.repaired("control codes, read as spaces", detail=str(count))
    return parse_xml(text, source.name)


def _is_slot(element: XmlElement) -> bool:
    """Whether this is the value of a link feature: a role and a target, outside the text."""
    names = element.attrib.keys()
    return bool(names & {"role", "target"}) and "sofa" not in names and not element.get("source")


def _take_ends(features: dict[str, str], ids: Collection[str]) -> tuple[str, str] | None:
    """Take the two ends of a relation out of its `features`."""
    if "Governor" in features or "Dependent" in features:
        return features.pop("Governor", ""), features.pop("Dependent", "")
    # INCEpTION reserves those two names. These could also be features that hold words.
    if features.get("source") in ids and features.get("target") in ids:
        return features.pop("source"), features.pop("target")
    return None


def _slot_relations(
    host: str, features: dict[str, str], slots: Mapping[str, XmlElement]
) -> Iterator[Relation]:
    """Take a span's link features out of its `features`, and yield their arrows."""
    for name, value in list(features.items()):
        if (ids := value.split()) and all(id_ in slots for id_ in ids):
            del features[name]
            for id_ in ids:
                slot = slots[id_]
                role = {"role": slot.get("role") or name}
                yield Relation(id_, _type(slot), [host], slot.get("target", ""), slot.line, role)


def _type(element: XmlElement) -> str:
    """`{http:///webanno/custom.ecore}Claim` is `webanno.custom.Claim`."""
    namespace, _, name = element.tag.rpartition("}")
    package = namespace.removeprefix("{http:///").removesuffix(".ecore").replace("/", ".")
    return f"{package}.{name}".lstrip(".")


def _features(element: XmlElement) -> dict[str, str]:
    """Return the features that are set. Several values, a child element each, are joined by `+`."""
    features = {name: value for name, value in element.attrib.items() if value and name != _XMI_ID}
    for tag in dict.fromkeys(child.tag for child in element):
        if values := sorted(child.text for child in element if child.tag == tag and child.text):
            features[tag] = "+".join(values)
    return features
