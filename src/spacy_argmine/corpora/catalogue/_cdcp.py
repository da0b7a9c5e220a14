"""The Cornell eRulemaking Corpus, with its official test."""

from dataclasses import replace
from pathlib import Path

from spacy_argmine import formats
from spacy_argmine.corpora._corpus import Splits
from spacy_argmine.formats import Report
from spacy_argmine.graph import Graph, Proposition

_DEBATABLE = ("policy", "value")


def read(folder: Path, report: Report) -> Splits:
    return {
        name: list(map(_typed, formats.read(folder / name, format="cdcp", report=report)))
        for name in ("train", "test")
    }


def _typed(graph: Graph) -> Graph:
    """A policy or value that supports nothing is a claim, and everything else is a premise."""
    supporting = {source for link in graph.links for source in link.sources}

    def typed(proposition: Proposition) -> Proposition:
        kind = proposition.source_label or proposition.label
        is_claim = kind in _DEBATABLE and proposition.id not in supporting
        return replace(proposition, label="claim" if is_claim else "premise", source_label=kind)

    return replace(graph, propositions=tuple(map(typed, graph.propositions))).with_claims()
