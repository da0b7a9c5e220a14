"""A pair of texts as a graph."""

from typing import NamedTuple

from spacy_argmine.graph import Graph, Link, Proposition


class LabelledPair(NamedTuple):
    source: str
    target: str
    label: str
    topic: str | None

    def graph(self):
        text, linked = f"{self.source}\n\n{self.target}", self.label != "none"
        return Graph(
            text,
            (
                Proposition(
                    "source", ((0, len(self.source)),), "premise" if self.topic else "remark"
                ),
                Proposition("target", ((len(text) - len(self.target), len(text)),), "claim"),
            ),
            (Link("link", ("source",), "target", self.label),) if linked else (),
            layers={"propositions": "gold", "types": "gold", "relations": "gold"},
            group=self.topic,
            assembled=True,
        )
