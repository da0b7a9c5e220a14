"""Scores of predicted graphs against gold ones."""

from spacy_argmine.scoring._baselines import claim_baselines, pair_baselines
from spacy_argmine.scoring._bootstrap import Floats, interval, resample
from spacy_argmine.scoring._matching import match, trim, trimmed_extents
from spacy_argmine.scoring._metrics import (
    CLAIM,
    NONE,
    OTHER,
    is_judged,
    tally_claims,
    tally_pairs,
    tally_propositions,
    tally_relations,
)
from spacy_argmine.scoring._reliability import Outcomes, link_outcomes, proposition_outcomes
from spacy_argmine.scoring._tally import Tally, from_confusion

__all__ = ["Tally", "tally_claims", "tally_pairs", "tally_propositions", "tally_relations"]
