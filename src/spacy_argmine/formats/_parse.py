"""Parsing JSON and XML from files that nobody vouches for. Faults name their line."""

import json
import re
from os import PathLike
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from spacy_argmine.errors import InputError

MAX_DEPTH = 100
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_DECORATION = re.compile(r"```|//|/\*|,\s*+[\]}]")


class XmlElement(Element):
    """An element that knows the line on which it starts."""

    line: int


def parse_json(text: str, path: str | PathLike[str], line: int | None = None) -> Any:
    """Parse a whole file, or the one `line` of a JSONL file."""
    _refuse_empty(text, path)
    too_deep = InputError(
        path, f"the JSON is nested more than {MAX_DEPTH} levels deep", "Flatten it.", line
    )

    def make_object(items: list[tuple[str, Any]]) -> dict[str, Any]:
        made = dict(items)
        if len(made) < len(items):
            for key, value in items:
                if value != made[key]:
                    raise InputError(path, f"the key {key!r} stands twice", "Keep one.", line)
        return made

    try:
        value = json.loads(text, object_pairs_hook=make_object)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        problem = f"this is not valid JSON ({error.msg}: column {error.colno})"
        remedy = "Correct it, or export the file again."
        if line is not None and text.strip() in ("{", "["):
            remedy = "In JSONL, each document stands whole on a line of its own."
        elif any(mark.start() <= error.pos < mark.end() for mark in _DECORATION.finditer(text)):
            remedy = "Remove any code fence, comment, or comma after a last item."
        raise InputError(path, problem, remedy, line or error.lineno) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise InputError(path, "a number is too long", "Put it in quotes.", line) from None
    if _is_too_deep(value):
        raise too_deep
    if _SURROGATE_ESCAPE.search(text):
        try:
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            problem = f"{error.object[error.start]!a} is half of a character"
            raise InputError(path, problem, "Restore its other half, or remove it.", line) from None
    return value


def parse_xml(text: str, path: str | PathLike[str]) -> XmlElement:
    """The root element. Entity declarations are refused, and no DTD is fetched."""

    def make_element(tag: str, attributes: dict[str, str]) -> XmlElement:
        element = XmlElement(tag, attributes)
        element.line = expat.CurrentLineNumber + blank_lines
        return element

    _refuse_empty(text, path)
    # XML allows nothing before its declaration, but editors leave blank lines there.
    body = text.lstrip()
    blank_lines = text.count("\n", 0, len(text) - len(body))
    parser = DefusedXMLParser(target=TreeBuilder(element_factory=make_element))
    expat = parser.parser
    try:
        parser.feed(body)
        root: XmlElement = parser.close()
    except DefusedXmlException:
        problem = "the XML declares entities, which are refused as unsafe"
        remedy = "Replace each entity with its text."
        raise InputError(path, problem, remedy, expat.CurrentLineNumber + blank_lines) from None
    except ParseError as error:
        problem = f"this is not well-formed XML ({ErrorString(error.code)})"
        remedy = "Close every tag, and write & as &amp; and < as &lt; in text."
        raise InputError(path, problem, remedy, error.position[0] + blank_lines) from None
    return root


def _refuse_empty(text: str, path: str | PathLike[str]) -> None:
    if not text or text.isspace():
        raise InputError(path, "the file is empty", "Export it again, or remove it.")


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return False
    return True
