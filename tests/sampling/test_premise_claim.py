import pytest
from numpy.random import default_rng

from pair_graphs import LabelledPair
from spacy_argmine.sampling import Propositions, get_sampler

PAIRS = [
    LabelledPair("fumes", "ban cars", "support", "cars"),
    LabelledPair("mine is red", "keep cars", "none", "cars"),
    LabelledPair("cages", "close zoos", "support", "zoos"),
    LabelledPair("I agree", "close zoos", "support", None),
]
ACROSS = {
    ("fumes", "close zoos"),
    ("mine is red", "close zoos"),
    ("cages", "ban cars"),
    ("cages", "keep cars"),
}


@pytest.mark.parametrize(("across", "pool"), [(True, ACROSS), (False, {PAIRS[1][:2]})])
def test_premises_meet_claims_of_other_groups_or_of_their_document(across, pool):
    propositions = Propositions(pair.graph() for pair in PAIRS)
    sampler = get_sampler("argmine.PremiseClaimSampler.v1", across=across)
    pairs = sampler(propositions, default_rng(0)).draw(50)
    assert {(propositions.texts[a], propositions.texts[b]) for a, b in pairs} == pool
