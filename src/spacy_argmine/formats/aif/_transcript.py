"""The text that an AIF map analyses, and finding the map's nodes in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from html.parser import HTMLParser

from spacy_argmine.graph import Range

_MARKUP = re.compile(r"<(br|div|p|span)\b[^<>]*>", re.I)
_WORD = re.compile(r"\w+")


@dataclass
class Transcript:
    """`highlights` are the ranges that OVA marked, by node id."""

    text: str = ""
    highlights: dict[str, Range] = field(default_factory=dict)

    @classmethod
    def from_html(cls, html: str) -> "Transcript":
        parser = _Parser()
        parser.feed(html)
        parser.close()
        return cls("".join(parser.parts), parser.highlights)

    @classmethod
    def from_file(cls, content: str) -> "Transcript":
        """AIFdb's .txt is plain or HTML. It renumbers the nodes, so highlights name none."""
        return cls(cls.from_html(content).text if _MARKUP.search(content) else content)

    def verbatim(self, id_: str, wording: str) -> Range | None:
        """Where a node's wording stands, white space aside, if there is no doubt about it."""
        pattern = re.compile(r"\s+".join(map(re.escape, wording.split())))
        if id_ in self.highlights and (match := pattern.search(self.text, *self.highlights[id_])):
            return match.span()
        matches = [match.span() for match in pattern.finditer(self.text)]
        return matches[0] if len(matches) == 1 else None

    def positions(self, nodes: Iterable[tuple[str, str]]) -> dict[str, int]:
        """Roughly where each (id, wording) stands, for those that share a run of words with it."""
        tokens = list(_WORD.finditer(self.text))
        matcher = SequenceMatcher(None, [], [t[0].casefold() for t in tokens], autojunk=False)
        positions, previous = {}, 0
        for id_, wording in nodes:
            if id_ in self.highlights:
                positions[id_] = self.highlights[id_][0]
                continue
            words = [word.casefold() for word in _WORD.findall(wording)]
            matcher.set_seq1(words)
            # Of equal matches ("No."), the first after the last node's is the likeliest.
            match = matcher.find_longest_match(blo=previous)
            if match.size < len(words):
                match = max(match, matcher.find_longest_match(), key=lambda m: m.size)
            if words and match.size >= min(len(words), 3):
                positions[id_], previous = tokens[match.b].start(), match.b + match.size
        return positions


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.length = 0
        self.highlights: dict[str, Range] = {}
        self.open_spans: list[tuple[str, int]] = []

    def handle_data(self, data: str) -> None:
        self.parts.append(data)
        self.length += len(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "span":
            id_ = (dict(attrs).get("id") or "").removeprefix("node")
            self.open_spans.append((id_, self.length))
        elif tag == "br":
            self.handle_data("\n")
        else:
            self._end_block(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == "span" and self.open_spans:
            id_, start = self.open_spans.pop()
            self.highlights.setdefault(id_, (start, self.length))
        else:
            self._end_block(tag)

    def _end_block(self, tag: str) -> None:
        if tag in ("div", "p", "li") and self.parts and not self.parts[-1].endswith("\n"):
            self.handle_data("\n")
