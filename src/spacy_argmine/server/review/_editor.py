"""The changes that a person can make to a graph."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Any, get_args

from pydantic import NonNegativeInt, StringConstraints

from spacy_argmine.display import RANKS, bare_claims
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import (
    CLAIM_TYPES,
    UNTYPED,
    Claim,
    Graph,
    Layer,
    Link,
    Origin,
    Proposition,
    Range,
    fresh_ids,
    merge,
    overlaps,
    surviving_links,
    trim,
)

Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]

EDITS = ("add", "resize", "relabel", "mark", "delete", "link", "aim", "join", "split", "flip")


class Editor:
    """A graph being corrected. Each of the `EDITS` returns the id to select afterwards, if any.

    What the page shows is what gets saved: a claim sentence that holds no proposition becomes
    one, and the claims follow the propositions. Where a type does not say whether it is a claim,
    as with `policy` or no type, the proposition is `marked` as one.
    """

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.propositions = {p.id: p for p in (*graph.propositions, *bare_claims(graph))}
        self.links = {link.id: link for link in graph.links}
        in_claim = overlaps((c.start, c.end) for c in graph.claims if c.is_claim)
        self.marked = {p.id for p in graph.propositions if any(map(in_claim, p.fragments))}

    def result(self, origin: Origin, onto: Graph | None = None) -> Graph:
        """Return the graph as a draft (`predicted`), or as accepted and without scores (`gold`).

        It has the text, id and columns of `onto`, if that is given.
        """
        propositions = sorted(self.propositions.values(), key=lambda p: p.fragments)
        links = surviving_links(tuple(self.links.values()), self.propositions)
        if origin == "gold":
            propositions = [replace(p, score=None) for p in propositions]
            links = tuple(replace(link, score=None) for link in links)
        claims = merge(f for p in propositions if self._is_claim(p) for f in p.fragments)
        # A layer that nobody annotated or predicted stays absent: that is not the same as empty.
        present: dict[Layer, object] = {
            "claims": claims,
            "propositions": propositions,
            "types": any(p.label != UNTYPED for p in propositions),
            "relations": links,
        }
        given = self._graph.layers or get_args(Layer)
        annotated_labels = self._graph.relation_labels
        if annotated_labels is not None:
            annotated_labels = tuple(dict.fromkeys([*annotated_labels, *(k.label for k in links)]))
        return replace(
            onto or self._graph,
            propositions=tuple(propositions),
            links=links,
            claims=tuple(Claim(*extent) for extent in claims),
            layers={layer: origin for layer in present if layer in given or present[layer]},
            relation_labels=annotated_labels,
        )

    def add(self, start: NonNegativeInt, end: NonNegativeInt, label: Label) -> str:
        """Make a proposition of a range. It takes the words, and merges those that it covers.

        Words from inside another become its new bounds, if the type is the same. If the type is
        higher they take its links, and what is left of it stands alone.
        """
        extent = self._checked(start, end)
        is_touched = overlaps([extent])
        touched = [p for p in self.propositions.values() if any(map(is_touched, p.fragments))]
        covered = [p for p in touched if not self._without(p.fragments, [extent])]
        around = None if covered else next((p for p in touched if _holds_most(p, extent)), None)
        new = Proposition(self._new_id("p"), ())
        proposition = around if around and around.label == label else [*covered, new][0]
        self._place(proposition, (extent,), [extent])
        if around and RANKS.get(label, 0) > RANKS.get(around.label, 0):
            self._redirect(around.id, proposition.id)
        return self.relabel(proposition.id, label)

    def resize(self, id: str, start: NonNegativeInt, end: NonNegativeInt) -> str:
        """Move a proposition's ends. Gaps inside it stay, and it takes words from neighbours."""
        proposition, extent = self._proposition(id), self._checked(start, end)
        old = proposition.fragments
        if not old:
            raise ArgmineError("An implicit proposition has no place in the text.")
        gaps = [(before[1], after[0]) for before, after in pairwise(old)]
        fragments = self._without([extent], gaps) if gaps else ()
        fragments = fragments or (extent,)
        self._place(proposition, fragments, _subtract(fragments, old))
        return id

    def relabel(self, id: str, label: Label) -> str:
        """Set a proposition's type or a link's label."""
        parts: Any = self.links if isinstance(part := self._part(id), Link) else self.propositions
        if part.label != label:
            parts[id] = replace(part, label=label, score=None, source_label=None)
        return id

    def mark(self, id: str) -> str:
        """Make a proposition a claim, or no longer one."""
        proposition = self._proposition(id)
        if proposition.label in RANKS:
            return self.relabel(id, "premise" if self._is_claim(proposition) else "claim")
        self.marked ^= {id}
        return id

    def delete(self, id: str) -> None:
        """Delete a part, and the links that need it. A second press must find nothing selected."""
        if not self.links.pop(id, None):
            del self.propositions[self._proposition(id).id]

    def link(self, id: str, target: str, label: Label) -> str:
        """Link a proposition to another, or to a link. If they are linked, set the label."""
        if existing := self._link_between(self._proposition(id).id, target):
            self.relabel(existing.id, label)
        else:
            self._put(Link(self._new_id("r"), (id,), target, label))
        return id

    def aim(self, id: str, target: str) -> str:
        """Give a link another target."""
        return self._put(replace(self._link(id), target=target))

    def join(self, id: str, target: str) -> str:
        """Add a proposition to the sources of the link `target`, as a linked premise."""
        link = self._link(target)
        if own := self._link_between(self._proposition(id).id, link.target):
            if own is link:
                raise ArgmineError("That proposition is part of this link already.")
            rest = tuple(source for source in own.sources if source != id)
            if rest:
                self.links[own.id] = _with_sources(own, rest)
            else:
                del self.links[own.id]
                self._redirect(own.id, link.id)
        return self._put(_with_sources(self.links[target], (*link.sources, id)))

    def split(self, id: str) -> str:
        """Give each of the linked premises a link of its own."""
        link = self._link(id)
        for number, source in enumerate(link.sources):
            own_id = self._new_id("r") if number else id
            self.links[own_id] = replace(link, id=own_id, sources=(source,), unpaired=())
        return id

    def flip(self, id: str) -> str:
        """Turn a link round."""
        link = self._link(id)
        if len(link.sources) > 1:
            raise ArgmineError("Linked premises cannot be flipped. Split them first.")
        if link.target in self.links:
            raise ArgmineError("A link to another link cannot be flipped.")
        return self._put(replace(link, sources=(link.target,), target=link.sources[0], unpaired=()))

    def _is_claim(self, proposition: Proposition) -> bool:
        if proposition.label in RANKS:
            return proposition.label in CLAIM_TYPES
        return proposition.id in self.marked

    def _part(self, id: str) -> Proposition | Link:
        return self.links.get(id) or self._proposition(id)

    def _proposition(self, id: str) -> Proposition:
        if id not in self.propositions:
            raise ArgmineError(f"The document has no proposition {id!r}.")
        return self.propositions[id]

    def _link(self, id: str) -> Link:
        if id not in self.links:
            raise ArgmineError(f"The document has no link {id!r}.")
        return self.links[id]

    def _link_between(self, source: str, target: str) -> Link | None:
        found = (k for k in self.links.values() if source in k.sources and k.target == target)
        return next(found, None)

    def _new_id(self, prefix: str) -> str:
        return next(fresh_ids(prefix, {*self.propositions, *self.links}))

    def _checked(self, start: int, end: int) -> Range:
        text = self._graph.text
        if end > len(text):
            raise ArgmineError(f"The text has only {len(text):,} characters.")
        if not text[start:end].strip():
            raise ArgmineError("A proposition needs at least one word.")
        return trim(text, start, end)

    def _put(self, link: Link) -> str:
        if self._part(link.target).id in (link.id, *link.sources):
            raise ArgmineError("A link cannot lead to itself, or to where it starts.")
        others = [k for k in self.links.values() if k.id != link.id and k.target == link.target]
        if any(source in other.sources for other in others for source in link.sources):
            raise ArgmineError("Those two are linked already.")
        self.links[link.id] = replace(link, score=None)
        return link.id

    def _place(self, proposition: Proposition, at: tuple[Range, ...], taken: list[Range]) -> None:
        """Set a proposition's fragments, and take the ranges that it gained from all others."""
        self.propositions[proposition.id] = replace(proposition, fragments=at, score=None)
        loses = overlaps(taken)
        for other in list(self.propositions.values()):
            if other.id == proposition.id or not any(map(loses, other.fragments)):
                continue
            if rest := self._without(other.fragments, taken):
                self.propositions[other.id] = replace(other, fragments=rest, score=None)
            else:
                del self.propositions[other.id]
                self._redirect(other.id, proposition.id)

    def _without(self, ranges: Iterable[Range], cuts: list[Range]) -> tuple[Range, ...]:
        """Return what the cuts leave of the ranges, less scraps of punctuation."""
        text = self._graph.text
        pieces = (trim(text, *piece) for piece in _subtract(ranges, cuts))
        return tuple((a, b) for a, b in pieces if any(map(str.isalnum, text[a:b])))

    def _redirect(self, old: str, new: str) -> None:
        """Move the links of one part to the part that took its words, but for loops and twins."""
        for link in [k for k in self.links.values() if old in (*k.sources, k.target)]:
            del self.links[link.id]
            target = new if link.target == old else link.target
            sources = dict.fromkeys(new if source == old else source for source in link.sources)
            kept = tuple(s for s in sources if s != target and not self._link_between(s, target))
            if kept:
                self.links[link.id] = replace(_with_sources(link, kept), target=target)


def _holds_most(proposition: Proposition, extent: Range) -> bool:
    outside = sum(end - start for start, end in _subtract([extent], proposition.fragments))
    return 2 * outside < extent[1] - extent[0]


def _with_sources(link: Link, sources: tuple[str, ...]) -> Link:
    return replace(link, sources=sources, unpaired=tuple(s for s in link.unpaired if s in sources))


def _subtract(ranges: Iterable[Range], cuts: Iterable[Range]) -> list[Range]:
    left = list(ranges)
    for start, end in cuts:
        halves = (half for a, b in left for half in ((a, min(b, start)), (max(a, end), b)))
        left = [(a, b) for a, b in halves if a < b]
    return left
