"""Choosing the unrelated pairs that a pair model trains on.

Every `Language()` on the machine imports this package, so it loads no model library.
"""

from spacy_argmine.sampling._embedding import embed
from spacy_argmine.sampling._pairs import TextPair, is_pair, pair_graph, pairs_in
from spacy_argmine.sampling._pool import BlockPool, Pool, Sampler
from spacy_argmine.sampling._propositions import Indices, Propositions
from spacy_argmine.sampling._registry import get_sampler, get_samplers, sampler_config, samplers
from spacy_argmine.sampling._survey import survey
from spacy_argmine.sampling._thresholds import DEFAULT_ENCODER, DEFAULT_STSB, calibrate, stsb_curves

__all__ = ["BlockPool", "Pool", "Propositions", "Sampler", "calibrate", "get_sampler", "samplers"]
