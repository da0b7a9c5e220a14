"""Writing a folder that brat can show and edit."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from spacy_argmine.formats._labels import proposition_label, relation_label
from spacy_argmine.formats._offsets import trim
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.formats.brat._links import AIMS, LINKED, NOTE, STANCES, UNPAIRED, stance_target
from spacy_argmine.formats.brat._spans import LINE_BREAK
from spacy_argmine.formats.brat._syntax import parse
from spacy_argmine.graph import Graph, Link, Proposition, Range, fresh_ids

_UNFIT = re.compile(r"[\s:;,|<>]")
# What a span is normalised to, such as `Wikipedia:534366`.
_ENTRIES = re.compile(r"[^\s:]+:[^\s;]+(; [^\s:]+:[^\s;]+)*")


def render(graph: Graph, target: Target) -> dict[str, str]:
    lines = _Document(graph, lambda kind: target.lost(kind, graph)).lines()
    return {".txt": graph.text, ".ann": "".join(f"{line}\n" for line in lines)}


def configure(folder: Path) -> dict[str, str]:
    """`annotation.conf`, without which brat offers none of the folder's labels."""
    entities: set[str] = set()
    relations: set[str] = set()
    attributes: dict[str, set[str]] = defaultdict(set)
    for path in filter(Path.is_file, folder.rglob("*.ann")):
        entries = parse(Source(path, path.name, path.stem))
        entities.update(span.label for span in entries.spans)
        relations.update(relation.label for relation in entries.relations)
        for attribute in entries.attributes:
            if attribute.id.startswith("A"):
                value = attribute.value
                attributes[attribute.name].update([value] if isinstance(value, str) else [])
    # A pipeline may have predicted no link of a kind, and the annotator must be able to add one.
    relations |= {"support", "attack"} - {relation_label(label)[0] for label in relations}
    lines = [
        "[entities]",
        *sorted(entities),
        "[relations]",
        *(f"{label}\tArg1:<ENTITY>, Arg2:<ENTITY>" for label in sorted(relations)),
        "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>",
        "[events]",
        "[attributes]",
        *(
            f"{name}\tArg:<ENTITY>" + (f", Value:{'|'.join(sorted(values))}" if values else "")
            for name, values in sorted(attributes.items())
        ),
    ]
    return {"annotation.conf": "\n".join(lines) + "\n"}


class _Document:
    def __init__(self, graph: Graph, lose: Callable[[str], None]) -> None:
        self.graph, self.lose = graph, lose
        self.pieces = {p.id: list(_pieces(graph.text, p.fragments)) for p in graph.propositions}
        self.spans = [p for p in graph.propositions if self.pieces[p.id]]
        self.links = self._drawable_links()
        self.stance_target = stance_target(self.spans)
        self.majors = {p.id for p in self.spans if p.label == "major_claim"}
        self.ids: dict[str, str] = {}
        self._name("T", self.spans)
        self._name("A", (link for link in self.links.values() if self._is_stance(link)))
        self._name("R", (link for link in self.links.values() if link.id not in self.ids))
        self.fresh = {prefix: fresh_ids(prefix, set(self.ids.values())) for prefix in "ANR#"}

    def lines(self) -> Iterator[str]:
        if self.graph.layers and not self.spans:
            self.lose("the mark that a text without propositions was annotated")
        for proposition in self.spans:
            yield from self._span_lines(proposition)
        for link in self.links.values():
            yield from self._link_lines(link)

    def _drawable_links(self) -> dict[str, Link]:
        spans = {p.id for p in self.spans}
        links = {link.id: link for link in self.graph.links if spans.intersection(link.sources)}
        while loose := [
            id_
            for id_, link in links.items()
            if link.target not in spans and link.target not in links
        ]:
            for id_ in loose:
                del links[id_]
        if any(
            link.id not in links or not spans.issuperset(link.sources) for link in self.graph.links
        ):
            self.lose("links whose ends are not in the text")
        return links

    def _name(self, prefix: str, parts: Iterable[Proposition | Link]) -> None:
        """Keep the ids that are already brat's, and number the others."""
        ids = [part.id for part in parts]
        kept = {id_ for id_ in ids if re.fullmatch(rf"{prefix}[0-9]+", id_)}
        fresh = fresh_ids(prefix, kept)
        self.ids.update({id_: id_ if id_ in kept else next(fresh) for id_ in ids})

    def _is_stance(self, link: Link) -> bool:
        return (
            STANCES.get((link.source_label or "").lower()) == link.label
            and link.target == self.stance_target
            and len(link.sources) == 1
            and link.target not in link.sources
            and not (link.meta or link.unpaired)
            and not any(self._displaces(other, link) for other in self.links.values())
        )

    def _displaces(self, other: Link, stance: Link) -> bool:
        """An attribute cannot be undercut, and is no link beside an arrow to a major claim."""
        beside = other is not stance and stance.sources[0] in other.sources
        return other.target == stance.id or (beside and self._end(other) in self.majors)

    def _end(self, link: Link) -> str:
        """The proposition that the link's arrow points at."""
        attacked = self.links.get(link.target)
        return self._sources(attacked)[0] if attacked else link.target

    def _span_lines(self, proposition: Proposition) -> Iterator[str]:
        id_, pieces = self.ids[proposition.id], self.pieces[proposition.id]
        offsets = ";".join(f"{start} {end}" for start, end in pieces)
        quote = " ".join(self.graph.text[start:end] for start, end in pieces)
        yield f"{id_}\t{self._spelling(proposition, proposition_label)} {offsets}\t{quote}"
        yield from self._meta_lines(id_, proposition.meta, [])

    def _link_lines(self, link: Link) -> Iterator[str]:
        first, sources = self.ids[link.id], self._sources(link)
        if first.startswith("A"):
            yield f"{first}\tStance {self.ids[sources[0]]} {link.source_label}"
            return
        label = self._spelling(link, relation_label)
        attacked = self.links.get(link.target)
        end = self.ids[self._end(link)]
        for n, source in enumerate(sources):
            id_ = next(self.fresh["R"]) if n else first
            yield f"{id_}\t{label} Arg1:{self.ids[source]} Arg2:{end}\t"
            remarks = [f"{LINKED} {first}"] if n else []
            remarks += [f"{AIMS} {self.ids[attacked.id]}"] if attacked else []
            remarks += [UNPAIRED] if source in link.unpaired else []
            yield from self._meta_lines(id_, {} if n else link.meta, remarks)

    def _sources(self, link: Link) -> list[str]:
        return [source for source in link.sources if self.pieces.get(source)]

    def _meta_lines(self, owner: str, meta: Mapping[str, Any], remarks: list[str]) -> Iterator[str]:
        for name, value in meta.items():
            if name == NOTE:
                remarks = [*remarks, " ".join(str(value).split())]
            elif owner[0] == "T" and name == "Reference" and _ENTRIES.fullmatch(str(value)):
                for entry in value.split("; "):
                    yield f"{next(self.fresh['N'])}\t{name} {owner} {entry}\t"
            elif owner[0] == "T" and _is_word(name) and (value is True or _is_word(value)):
                suffix = "" if value is True else f" {value}"
                yield f"{next(self.fresh['A'])}\t{name} {owner}{suffix}"
            else:
                self.lose("annotation metadata that is no brat attribute")
        if remarks:
            yield f"{next(self.fresh['#'])}\t{NOTE} {owner}\t{'; '.join(remarks)}"

    def _spelling(
        self, part: Proposition | Link, label_of: Callable[[str], tuple[str, str | None]]
    ) -> str:
        """The label as its source spelt it, if that reads back as the same label."""
        if part.source_label and label_of(part.source_label)[0] == part.label:
            return _UNFIT.sub("_", part.source_label)
        if part.source_label:
            self.lose("source labels")
        if not _is_word(part.label):
            self.lose("spaces and punctuation in labels")
        return _UNFIT.sub("_", part.label) or "_"


def _is_word(value: object) -> bool:
    return isinstance(value, str) and bool(value) and not _UNFIT.search(value)


def _pieces(text: str, fragments: Iterable[Range]) -> Iterator[Range]:
    """The fragments, cut at line breaks: an annotation has to stay on its own line."""
    for start, end in fragments:
        for line in LINE_BREAK.split(text[start:end]):
            if line.strip():
                yield trim(text, start, start + len(line))
            start += len(line) + 1
