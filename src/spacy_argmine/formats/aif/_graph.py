"""From an AIF map to a graph."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from spacy_argmine.errors import InputError
from spacy_argmine.formats._labels import gold_layers
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.aif._map import AifMap, Node
from spacy_argmine.formats.aif._text import place
from spacy_argmine.formats.aif._transcript import Transcript
from spacy_argmine.graph import Graph, Link, Proposition, fresh_ids

# The label of each type of relation node, and its text where it names no scheme.
RELATIONS = {
    "RA": ("support", "Default Inference"),
    "CA": ("attack", "Default Conflict"),
    "MA": ("rephrase", "Default Rephrase"),
    "PA": ("preference", "Default Preference"),
}
_STATEMENTS = ("I", "EN")
_DIALOGUE = ("L", "YA", "TA")


def graph_of(aif: AifMap, source: Source, known_text: str = "") -> Graph:
    statements = list(_statements(aif, source))
    explicit = [node for node in statements if node.type == "I"]
    transcript = Transcript(known_text) if known_text else _transcript(aif, source)
    text, propositions, assembled = place(aif, explicit, transcript, source)
    propositions += tuple(
        Proposition(node.id, (), implicit_text=node.text.strip())
        for node in statements
        if node.type == "EN"
    )
    links = _links(aif, {node.id for node in statements}, source)
    if not propositions:
        source.repaired("map without propositions, read as not annotated")
        return Graph(text, id=source.id)
    layers = gold_layers((), relations=True)
    return Graph(text, propositions, links, layers=layers, id=source.id, assembled=assembled)


def _transcript(aif: AifMap, source: Source) -> Transcript:
    if aif.html:
        return Transcript.from_html(aif.html)
    if file := source.sibling(".txt"):
        try:
            return Transcript.from_file(file.text())
        except InputError as error:
            file.dropped("source text that cannot be decoded", error.line, error.problem)
    return Transcript()


def _statements(aif: AifMap, source: Source) -> Iterator[Node]:
    for node in aif.nodes.values():
        if node.type in _STATEMENTS and node.text.strip():
            yield node
        elif node.type in _STATEMENTS:
            source.dropped("proposition without text", node.line, node.id)
        elif node.type not in (*RELATIONS, *_DIALOGUE):
            source.dropped("node of an unknown type", node.line, f"{node.id} ({node.type})")
    if dialogue := [node for node in aif.nodes.values() if node.type in _DIALOGUE]:
        kind = "dialogue layer, but for each proposition's locution"
        source.dropped(kind, dialogue[0].line, f"{len(dialogue)} nodes")


def _links(aif: AifMap, statements: Collection[str], source: Source) -> tuple[Link, ...]:
    sources: dict[str, dict[str, None]] = defaultdict(dict)
    targets: dict[str, dict[str, None]] = defaultdict(dict)
    for edge in aif.edges:
        start, end = aif.nodes[edge.source], aif.nodes[edge.target]
        detail = f"{start.id} ({start.type}) -> {end.id} ({end.type})"
        if start.type in RELATIONS and (end.id in statements or end.type in RELATIONS):
            targets[start.id][end.id] = None
        elif start.id in statements and end.type in RELATIONS:
            sources[end.id][start.id] = None
        elif start.id in statements and end.id in statements:
            source.dropped("edge between propositions, with no relation node", edge.line, detail)
        elif "L" in (start.type, end.type) and RELATIONS.keys() & {start.type, end.type}:
            source.dropped("edge between a relation and a locution", edge.line, detail)

    relations = [node for node in aif.nodes.values() if node.type in RELATIONS]
    links = []
    for node in relations:
        if len(targets[node.id]) > 1:
            source.repaired("relation with several targets, read as one each", node.line, node.id)
        label, default = RELATIONS[node.type]
        scheme = node.text.strip()
        meta = {"scheme": scheme} if scheme not in ("", node.type, default) else {}
        further_ids = fresh_ids(f"{node.id}.", aif.nodes)
        for number, target in enumerate(targets[node.id]):
            id_ = next(further_ids) if number else node.id
            premises = tuple(sources[node.id])
            links.append(Link(id_, premises, target, label, source_label=node.type, meta=meta))
    kept = _grounded(links, statements)
    kept_ids = {link.id for link in kept}
    for node in relations:
        if node.id not in kept_ids:
            source.dropped("relation that lacks a proposition at one end", node.line, node.id)
    return kept


def _grounded(links: list[Link], statements: Collection[str]) -> tuple[Link, ...]:
    """The links whose chain of targets ends at a proposition, and not in a ring of links."""
    aimed_at = defaultdict(list)
    for link in links:
        aimed_at[link.target].append(link)
    reached = [link for id_ in statements for link in aimed_at[id_] if link.sources]
    for link in reached:
        reached += [undercut for undercut in aimed_at[link.id] if undercut.sources]
    ids = {link.id for link in reached}
    return tuple(link for link in links if link.id in ids)
