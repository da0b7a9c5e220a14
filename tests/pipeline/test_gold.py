import gc

import spacy

from spacy_argmine.graph import set_graph
from spacy_argmine.pipeline._gold import _KNOWN, gold_of
from toy import GRAPHS, examples_of


def test_gold_is_decoded_once_until_it_is_edited():
    (example,) = examples_of(spacy.blank("en"), GRAPHS[2:3])
    assert gold_of(example) is gold_of(example)
    set_graph(example.reference, GRAPHS[2].without("relations"))
    assert not gold_of(example).links
    example.reference.spans["propositions"] = list(example.reference.spans["propositions"])[1:]
    assert len(gold_of(example).propositions) == 2


def test_it_keeps_no_document_alive():
    gc.collect()
    before = len(_KNOWN)
    assert list(map(gold_of, examples_of(spacy.blank("en")))) == GRAPHS
    gc.collect()
    assert len(_KNOWN) == before
