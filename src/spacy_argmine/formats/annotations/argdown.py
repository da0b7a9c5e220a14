"""Argdown: the graph as indented trees of statements, under a heading for each document."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Target
from spacy_argmine.formats.annotations._records import kind_of
from spacy_argmine.graph import Graph

_MAX_DEPTH = 12  # A deeper chain goes on in a tree of its own.
# Dots and colons start shortcodes (`.v.`, `:up:`), slashes comments, and runs of - or = rules.
_SYNTAX = re.compile(r"[\\\[\]<>{}*_#@]|\.(?=\S+\.)|:(?=\S+:)|/(?=/)|-(?=-)|=(?==)")
# Those that are not white space.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufffe\uffff]")


def write(graphs: Iterable[Graph], target: Target) -> None:
    # Statements of one title are one statement, so the numbers run on through the file.
    numbers = count(1)
    with target.path.open("w", encoding="utf-8", newline="\n") as file:
        for position, graph in enumerate(graphs, 1):
            _note_losses(graph, target)
            heading = _escape(graph.id or "") or f"Document {position}"
            blocks = [f"# {heading}", *_Outline(graph, numbers).trees()]
            file.write(("\n" if position > 1 else "") + "\n\n".join(blocks) + "\n")


def _note_losses(graph: Graph, target: Target) -> None:
    for label in (link.label for link in graph.links):
        if kind_of(label) not in ("support", "attack"):
            kind = f"the relation {label!r}, written as a supporting argument of that name"
            target.lost(kind, graph)
    if any(map(_CONTROL.search, (graph.id or "", *map(graph.text_of, graph.propositions)))):
        target.lost("control characters, written as spaces", graph)


class _Outline:
    """A graph as trees, in which a plain link is a `+` or `-` line.

    Any other link is an `<argument>` that its sources support, since only an argument can join
    premises, bear a name or be undercut.
    """

    def __init__(self, graph: Graph, numbers: Iterator[int]) -> None:
        propositions = sorted(graph.propositions, key=lambda p: p.fragments)
        self.titles = {p.id: f"[{_title(p.label)} {next(numbers)}]" for p in propositions}
        self.texts = {p.id: _escape(graph.text_of(p)) for p in propositions}
        self.reasons: dict[str, list[tuple[str, str]]] = defaultdict(list)
        ends = {end for link in graph.links for end in (*link.sources, link.target)}
        for link in graph.links:
            against = "-" if link.target in self.texts else "_"
            sign = against if kind_of(link.label) == "attack" else "+"
            plain = len(link.sources) == 1 and link.label in ("support", "attack")
            if plain and link.id not in ends:
                self.reasons[link.target].append((sign, link.sources[0]))
            else:
                self.titles[link.id] = f"<{_title(link.label)} {next(numbers)}>"
                self.reasons[link.target].append((sign, link.id))
                self.reasons[link.id][:0] = [("+", source) for source in link.sources]

    def trees(self) -> Iterator[str]:
        sources = {id_ for reasons in self.reasons.values() for _, id_ in reasons}
        for id_ in sorted(self.titles, key=lambda id_: id_ in sources):
            if id_ in self.texts or self.reasons[id_]:
                yield "\n".join(self._lines("", id_, 0))

    def _lines(self, prefix: str, id_: str, depth: int) -> Iterator[str]:
        """Yield a node's tree. Its text and its reasons are written once; later it is named."""
        text = self.texts.pop(id_, "")
        yield prefix + self.titles[id_] + (f": {text}" if text else "")
        if depth < _MAX_DEPTH:
            for sign, reason in self.reasons.pop(id_, []):
                yield from self._lines(f"{'  ' * (depth + 1)}{sign} ", reason, depth + 1)


def _title(label: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", label)).capitalize()


def _escape(text: str) -> str:
    """Put the text on one line, with nothing in it that Argdown takes for markup."""
    return _SYNTAX.sub(r"\\\g<0>", " ".join(_CONTROL.sub(" ", text).split()))


_METADATA = ("speakers", "source labels", "annotation metadata", "document metadata")
_LOSES = ("offsets", "claim verdicts", "scores", *_METADATA, "layer origins")
FORMAT = Format("argdown", (".argdown", ".ad"), write=write, loses=_LOSES)
