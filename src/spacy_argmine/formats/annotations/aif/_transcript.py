"""The text that an AIF map analyses, and finding the map's nodes in it."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from html.parser import HTMLParser
from itertools import pairwise

from spacy_argmine.graph import Range

_MARKUP = re.compile(r"<(br|div|p|span)\b[^<>]*>", re.I)
_WORD = re.compile(r"\w+")
_LINE_BREAK = re.compile(r"\r\n|[\r\n]")


@dataclass
class Transcript:
    """A map's text. `highlights` are the ranges that OVA marks, by node id."""

    text: str = ""
    highlights: dict[str, Range] = field(default_factory=dict)

    @classmethod
    def from_html(cls, markup: str) -> "Transcript":
        parser = _Parser()
        parser.feed(markup)
        parser.close()
        return cls("".join(parser.parts), parser.highlights)

    @classmethod
    def from_file(cls, content: str) -> "Transcript":
        """Read AIFdb's .txt, plain or HTML. AIFdb renumbers the nodes, so highlights name none."""
        return cls(cls.from_html(content).text if _MARKUP.search(content) else content)

    def to_html(self) -> str:
        """Mark the text up. Spans must nest, so one that crosses another ends with that one."""
        tags: dict[int, str] = defaultdict(str)
        ends: list[int] = []
        for id_, (start, end) in sorted(self.highlights.items(), key=lambda x: (x[1][0], -x[1][1])):
            ends = [outer for outer in ends if outer > start]
            ends.append(min([end, *ends]))
            tags[start] += f'<span class="highlighted" id="node{id_}">'
            tags[ends[-1]] += "</span>"
        return "".join(
            _LINE_BREAK.sub("<br>", html.escape(self.text[start:end])) + tags[end]
            for start, end in pairwise([0, *sorted({*tags, len(self.text)})])
        )

    def verbatim(self, id_: str, wording: str) -> Range | None:
        """Find a node's wording, white space aside, if there is no doubt where it stands."""
        pattern = re.compile(r"\s+".join(map(re.escape, wording.split())))
        if id_ in self.highlights and (match := pattern.search(self.text, *self.highlights[id_])):
            return match.span()
        matches = [match.span() for match in pattern.finditer(self.text)]
        return matches[0] if len(matches) == 1 else None

    def positions(self, nodes: Iterable[tuple[str, str]]) -> dict[str, int]:
        """Find roughly where each (id, wording) stands, by the longest run of shared words."""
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
