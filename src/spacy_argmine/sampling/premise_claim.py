"""Pairs of a premise and a claim, for corpora whose every document is one statement and a reply."""

from functools import partial

import numpy
from numpy.random import Generator

from spacy_argmine.sampling._pool import BlockPool, Pool, Sampler
from spacy_argmine.sampling._propositions import Indices, Mask, Propositions


def make_premise_claim_sampler(across: bool = True) -> Sampler:
    """Return a sampler of premises with claims: of another group if `across`, or of their document.

    Its pairs have the form of the related ones, so a model cannot tell them apart by form.
    """
    return partial(_premise_claim_pool, across=across)


def _premise_claim_pool(propositions: Propositions, rng: Generator, *, across: bool) -> Pool:
    places = propositions.places
    types = numpy.array([proposition.label for _, proposition in places])
    names = [graph.group or graph.text for graph, _ in places]
    groups = numpy.unique(numpy.array(names, dtype=object), return_inverse=True)[1]
    scopes = [numpy.arange(len(places))] if across else propositions.by_graph
    blocks = [(own[types[own] == "premise"], own[types[own] == "claim"]) for own in scopes]
    return BlockPool(propositions, blocks, rng, where=partial(_differ, groups) if across else None)


def _differ(groups: Indices, sources: Indices, targets: Indices) -> Mask:
    return groups[sources, None] != groups[targets]
