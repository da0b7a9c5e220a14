"""Kialo's export of a discussion: a numbered line for each claim, marked Pro or Con.

In newer exports the words follow on the next line, and the marks are in the discussion's language.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._records import Relation, Span, grounded, make_graph
from spacy_argmine.graph import THESIS, Graph

_SIDES = dict.fromkeys(("Pro", "Pour"), "support")
_SIDES |= dict.fromkeys(("Con", "Contra", "Contre"), "attack")
_QUESTIONS, _THESES = ("Question", "Frage"), ("Thesis", "These", "Thèse", "Tesis")
_MARKS = "|".join((*_SIDES, *_QUESTIONS, *_THESES))
_CLAIM = re.compile(rf"\s*((?:\d+\.)+)(?:\s+|\Z)(?:({_MARKS})\s?:\s*)?(.*)")
# An essay may list pros and cons too, but not from its first lines.
_OPENING = re.compile(rf"Discussion Title:|1\. |(?:.++\n\s*+){{2}}1\. (?:{_MARKS})\s?: *\n")
_SIGN = re.compile(rf"\n[ \t]*+1\.(?:1\.)+\s(?:{'|'.join(_SIDES)})\s?:")
_REFERENCE = re.compile(r"-> See ((?:\d+\.)+)")
_OTHER_DISCUSSION = re.compile(r"\A-> See discussion #\d+:\s*(?:(?:\d+\.)+\Z)?")
_CITATION = re.compile(r" ?\[(\d+)\](?!\()")
_MARKDOWN = re.compile(r"\[((?:[^\[\]\\]|\\.)*+)\]\((?:[^()\\]|\\.)*+\)|\\([^\w\s])")


@dataclass
class _Claim:
    line: int
    mark: str
    words: str


def states_its_tree(graph: Graph) -> bool:
    """Whether the graph's writers gave it as a tree, which leaves nothing to predict."""
    return graph.meta.get("source") == "Kialo" and graph.layers.get("relations") == "gold"


def read(source: Source) -> Iterator[Graph]:
    title, claims = _parse(source)
    meta = {"source": "Kialo", **({"title": title} if title else {})}
    text, spans, relations = "", [], []
    for number, claim in claims.items():
        parent, words = number.rpartition(".")[0], _OTHER_DISCUSSION.sub("", claim.words)
        # A claim that stands in several places is written out once.
        reference, label = _REFERENCE.fullmatch(words), THESIS
        if claim.mark in _SIDES:
            start = reference[1].rstrip(".") if reference else number
            relations.append(
                Relation(f"r{number}", _SIDES[claim.mark], [start], parent, claim.line)
            )
            label = "claim" if parent in claims and claims[parent].mark not in _SIDES else "premise"
        words = _MARKDOWN.sub(lambda mark: mark[1] or mark[2] or "", words)
        if claim.mark in _QUESTIONS:
            meta["question"] = words
        elif words and not reference:
            spans.append(Span(number, label, [(len(text), len(text) + len(words))], claim.line))
            text += f"{words}\n\n"
    relations = grounded(relations, spans, source)
    yield make_graph(text.rstrip("\n"), spans, relations, id=source.id, meta=meta)


def _parse(source: Source) -> tuple[str, dict[str, _Claim]]:
    """The title, and the claims by their numbers, less the marks that cite the list of sources."""
    title, number, claims, cited = "", "", dict[str, _Claim](), set[str]()
    lines = [(line, text.strip()) for line, text in source.lines()]
    for (line, text), (_, following) in pairwise([*lines, (0, "")]):
        if text == "Sources:" or (re.fullmatch(r"\w+\s?:", text) and following.startswith("[1]")):
            source.dropped("list of sources", line)
            cited = {mark[1] for n, entry in lines if n > line and (mark := _CITATION.match(entry))}
            break
        if (claim := _CLAIM.match(text)) and claim[1][:-1] not in claims:
            number = claim[1][:-1]
            claims[number] = _Claim(line, claim[2] or "", claim[3])
            if "." in number and not claim[2] and re.fullmatch(r"\w+\s?:", claim[3]):
                problem = f"the mark {claim[3]!r} is in a language that is not read"
                raise source.error(problem, "Replace it with `Pro:`, `Con:` or `Thesis:`.", line)
        elif number:
            claims[number].words = f"{claims[number].words} {text}".strip()
        elif not title or title.endswith(":"):
            title = text.removeprefix("Discussion Title:").strip()
    for each in claims.values():
        each.words = _CITATION.sub(lambda mark: "" if mark[1] in cited else mark[0], each.words)
    return title, claims


def _sniff(source: Source) -> bool:
    head = "\n".join(source.head().lstrip().splitlines())
    return bool(_OPENING.match(head) and _SIGN.search(head))


FORMAT = Format("kialo", (".txt",), read, _sniff)
