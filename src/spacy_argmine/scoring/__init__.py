"""Scores of predicted graphs against gold ones."""

from spacy_argmine.scoring._metrics import (
    tally_claims,
    tally_pairs,
    tally_propositions,
    tally_relations,
)
from spacy_argmine.scoring._tally import Tally

__all__ = ["Tally", "tally_claims", "tally_pairs", "tally_propositions", "tally_relations"]
