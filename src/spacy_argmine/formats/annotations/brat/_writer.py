"""From graphs to the files that brat can show and edit, and those that configure it for them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy_argmine.formats._report import FEATURES, private
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.formats.annotations._offsets import LINE_BREAK
from spacy_argmine.formats.annotations._records import proposition_label, relation_label
from spacy_argmine.formats.annotations.brat._reader import AIMS, LINKED, NOTE, STANCES, UNPAIRED
from spacy_argmine.formats.annotations.brat._syntax import escape, parse, unescape
from spacy_argmine.graph import (
    THESIS,
    Graph,
    Link,
    Proposition,
    Range,
    fresh_ids,
    numbered_ids,
    surviving_links,
    trim,
)

_METADATA = ("speakers", "document metadata", "layer origins")
LOSES = ("implicit propositions", "claim verdicts", "scores", *_METADATA)
_ENDS = "Arg1:<ENTITY>, Arg2:<ENTITY>"
_SEPARATOR = re.compile(r"[\s:;,|<>]")
# What a span is normalised to, such as `Wikipedia:534366`.
_ENTRIES = re.compile(r"[^\s:]+:[^\s;]+(; [^\s:]+:[^\s;]+)*")


def render(graph: Graph, target: Target) -> dict[str, str]:
    document = _Document(graph, lambda kind: target.lost(kind, graph))
    files = {".txt": graph.text, ".ann": "".join(f"{line}\n" for line in document.lines())}
    if document.spans:
        _note_absent_layers(graph, target)
    if any("\0" in text for text in files.values()):
        target.lost("NUL characters, written as U+FFFD", graph)
    return {suffix: text.replace("\0", "\ufffd") for suffix, text in files.items()}


def _note_absent_layers(graph: Graph, target: Target) -> None:
    """Report the layers that other documents of the folder will make look annotated in this one."""
    filled = {"relations": graph.links, "types": FEATURES["types"](graph), "claims": graph.claims}
    for layer, is_filled in filled.items():
        kind = f"the mark that {layer} were not annotated, since other documents have them"
        target._lost_if_mixed(kind, graph, has=bool(is_filled), lacks=layer not in graph.layers)


class _Document:
    """The part of a graph that brat can hold, with brat's ids. `lose` is told of the rest."""

    def __init__(self, graph: Graph, lose: Callable[[str], None]) -> None:
        self.graph, self.lose = graph, lose
        self.pieces = {p.id: list(_pieces(graph.text, p.fragments)) for p in graph.propositions}
        self.spans = {p.id: p for p in graph.propositions if self.pieces[p.id]}
        self.majors = {p.id: p.fragments for p in self.spans.values() if p.label == THESIS}
        from_spans = (
            replace(link, sources=tuple(id_ for id_ in link.sources if id_ in self.spans))
            for link in graph.links
        )
        self.links = {link.id: link for link in surviving_links(from_spans, self.spans)}
        stances = [link.id for link in self.links.values() if self._is_stance(link)]
        self.ids = numbered_ids(self.spans, "T") | numbered_ids(stances, "A")
        self.ids |= numbered_ids([id_ for id_ in self.links if id_ not in self.ids], "R")
        self.fresh = {prefix: fresh_ids(prefix, set(self.ids.values())) for prefix in "ANR#"}

    def lines(self) -> Iterator[str]:
        if tuple(self.links.values()) != self.graph.links:
            self.lose("links whose ends are not in the text")
        if self.graph.layers and not self.spans:
            self.lose("the mark that a text without propositions was annotated")
        for proposition in self.spans.values():
            yield from self._span_lines(proposition)
        for link in self.links.values():
            yield from self._link_lines(link)

    def _is_stance(self, link: Link) -> bool:
        """Whether the link came from a `Stance` attribute, and would read back from one."""
        return (
            STANCES.get((link.source_label or "").lower()) == link.label
            and link.target == min(self.majors, key=self.majors.__getitem__, default=None)
            and len(link.sources) == 1
            and link.target not in link.sources
            and not (link.meta or link.unpaired)
            and not any(self._displaces(other, link) for other in self.links.values())
        )

    def _displaces(self, other: Link, stance: Link) -> bool:
        """Whether `other` undercuts the stance, or leads from its source to a major claim."""
        beside = other is not stance and stance.sources[0] in other.sources
        return other.target == stance.id or (beside and self._end(other) in self.majors)

    def _end(self, link: Link) -> str:
        """Return the proposition that the link's arrow points at."""
        return self.links[link.target].sources[0] if link.target in self.links else link.target

    def _span_lines(self, proposition: Proposition) -> Iterator[str]:
        id_, pieces = self.ids[proposition.id], self.pieces[proposition.id]
        offsets = ";".join(f"{start} {end}" for start, end in pieces)
        quote = " ".join(self.graph.text[start:end] for start, end in pieces)
        yield f"{id_}\t{self._spelling(proposition, proposition_label)} {offsets}\t{quote}"
        yield from self._meta_lines(id_, proposition.meta, [])

    def _link_lines(self, link: Link) -> Iterator[str]:
        first = self.ids[link.id]
        if first.startswith("A"):
            yield f"{first}\tStance {self.ids[link.sources[0]]} {link.source_label}"
            return
        label = self._spelling(link, relation_label)
        for n, source in enumerate(link.sources):
            id_ = next(self.fresh["R"]) if n else first
            yield f"{id_}\t{label} Arg1:{self.ids[source]} Arg2:{self.ids[self._end(link)]}\t"
            remarks = [f"{LINKED} {first}"] if n else []
            remarks += [f"{AIMS} {self.ids[link.target]}"] if link.target in self.links else []
            remarks += [UNPAIRED] if source in link.unpaired else []
            yield from self._meta_lines(id_, {} if n else link.meta, remarks)

    def _meta_lines(self, owner: str, meta: Mapping[str, Any], remarks: list[str]) -> Iterator[str]:
        for name, value in meta.items():
            if name == NOTE:
                remarks = [*remarks, " ".join(str(value).split())]
            elif owner[0] == "T" and name == "Reference" and _ENTRIES.fullmatch(str(value)):
                for entry in str(value).split("; "):
                    yield f"{next(self.fresh['N'])}\t{name} {owner} {entry}\t"
            elif owner[0] == "T" and _is_word(name) and (value is True or _is_word(value)):
                suffix = "" if value is True else f" {self._name(value)}"
                yield f"{next(self.fresh['A'])}\t{self._name(name)} {owner}{suffix}"
            else:
                self.lose("annotation metadata that is no brat attribute")
        if remarks:
            yield f"{next(self.fresh['#'])}\t{NOTE} {owner}\t{'; '.join(remarks)}"

    def _spelling(self, part: Proposition | Link, label_of: Callable[[str], str]) -> str:
        """Spell a label as its source did, if that reads back as the same label."""
        if part.source_label and label_of(part.source_label) == part.label:
            return self._name(part.source_label)
        if part.source_label:
            self.lose("source labels")
        if not _is_word(part.label):
            self.lose("spaces and punctuation in labels")
        return self._name(part.label)

    def _name(self, label: str) -> str:
        name = _SEPARATOR.sub("_", label) or "_"
        if escape(name) != name:
            self.lose(private("labels with more than ASCII letters, digits, _ and -"))
        return escape(name)


def _is_word(value: object) -> bool:
    return isinstance(value, str) and bool(value) and not _SEPARATOR.search(value)


def _pieces(text: str, fragments: Iterable[Range]) -> Iterator[Range]:
    """Cut the fragments at line breaks: an annotation has to stay on its own line."""
    for start, end in fragments:
        for line in LINE_BREAK.split(text[start:end]):
            if line.strip():
                yield trim(text, start, start + len(line))
            start += len(line) + 1


def configure(folder: Path) -> dict[str, str]:
    """Return `annotation.conf`, without which brat offers none of the folder's labels.

    Where labels had to be escaped, `visual.conf` shows them as they were.
    """
    entities: set[str] = set()
    relations: set[str] = set()
    attributes: dict[str, set[str]] = defaultdict(set)
    for path in filter(Path.is_file, folder.rglob("*.ann")):
        entries = parse(Source(path, path.name, path.stem))
        entities.update(escape(span.label) for span in entries.spans)
        relations.update(escape(relation.label) for relation in entries.relations)
        for a in (a for a in entries.attributes if a.id.startswith("A")):
            attributes[escape(a.name)].update([escape(a.value)] if isinstance(a.value, str) else [])
    # A pipeline may have predicted no link of a kind, and the annotator must be able to add one.
    relations |= {"support", "attack"} - set(map(relation_label, relations))

    lines = ["[entities]", *sorted(entities), "[relations]"]
    lines += [f"{label}\t{_ENDS}" for label in sorted(relations)]
    lines += [f"<OVERLAP>\t{_ENDS}, <OVL-TYPE>:<ANY>", "[events]", "[attributes]"]
    for name, values in sorted(attributes.items()):
        choices = f", Value:{'|'.join(sorted(values))}" if values else ""
        lines.append(f"{name}\tArg:<ENTITY>{choices}")
    files = {"annotation.conf": "\n".join(lines) + "\n"}
    names = {name: unescape(name) for name in sorted({*entities, *relations, *attributes})}
    if shown := [f"{n} | {was}\n" for n, was in names.items() if was != n and was.isprintable()]:
        files["visual.conf"] = f"[labels]\n{''.join(shown)}[drawing]\n"
    return files
