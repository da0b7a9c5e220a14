"""The propositions of one split, numbered, and which of them must never be paired as `none`."""

from collections import defaultdict
from collections.abc import Iterable

import numpy
from numpy.typing import NDArray

from spacy_argmine.graph import Graph, Proposition, normalize_text

Indices = NDArray[numpy.int64]
Mask = NDArray[numpy.bool_]

_EDGE_MARKS = " .,;:!?\"'“”‘’"


class Propositions:
    """The explicit propositions of the graphs with gold relations, numbered in text order.

    Other graphs are left out: where nobody looked for relations, no pair is known to be `none`.
    `by_graph` holds each graph's numbers, and `related` each (source, label, target).
    """

    def __init__(self, graphs: Iterable[Graph]) -> None:
        self.graphs = [g for g in graphs if g.layers.get("relations") == "gold" and g.extents]
        self.texts: list[str] = []
        self.by_graph: list[Indices] = []
        self.related: list[tuple[int, str, int]] = []
        self.places: list[tuple[Graph, Proposition]] = []
        # More than `related`: a linked premise that the projection omits is still no negative.
        linked: list[tuple[int, int]] = []
        for graph in self.graphs:
            numbers = {id_: number for number, id_ in enumerate(graph.extents, len(self))}
            by_id = {p.id: p for p in graph.propositions}
            self.places += [(graph, by_id[id_]) for id_ in numbers]
            self.texts += [graph.text_of(by_id[id_]) for id_ in numbers]
            self.by_graph.append(numpy.array(list(numbers.values())))
            self.related += [(numbers[p.source], p.label, numbers[p.target]) for p in graph.pairs]
            linked += [
                (numbers[source], numbers[link.target])
                for link in graph.links
                for source in link.sources
                if source in numbers and link.target in numbers
            ]
        self._keys = [normalize_text(text).strip(_EDGE_MARKS) for text in self.texts]
        self._barred_targets = self._bar(linked)
        self._barred_partners = self._bar(linked + [(b, a) for a, b in linked])

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, number: int) -> tuple[Graph, Proposition]:
        return self.places[number]

    def unrelated(self, sources: Indices, targets: Indices, *, ordered: bool) -> Mask:
        """For each source (row) and distinct target (column): may this pair be labelled `none`?

        Pairs are judged by their text, so a link in one graph also bars its copies in the
        others. Unless `ordered`, it bars its reverse too.
        """
        barred = self._barred_targets if ordered else self._barred_partners
        column_of = numpy.full(len(self), -1)
        column_of[targets] = numpy.arange(len(targets))
        mask = numpy.ones((len(sources), len(targets)), dtype=bool)
        for row, source in zip(mask, sources.tolist(), strict=True):
            columns = column_of[barred[self._keys[source]]]
            row[columns[columns >= 0]] = False
        return mask

    def _bar(self, links: list[tuple[int, int]]) -> dict[str, Indices]:
        """For each text, the propositions that repeat it or a text that it links to."""
        copies = defaultdict(list)
        for number, key in enumerate(self._keys):
            copies[key].append(number)
        reached = {key: {key} for key in copies}
        for source, target in links:
            reached[self._keys[source]].add(self._keys[target])
        return {
            key: numpy.array([number for other in others for number in copies[other]])
            for key, others in reached.items()
        }
