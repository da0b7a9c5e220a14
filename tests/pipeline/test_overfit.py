"""Each architecture learns a few texts by heart, and is the same after saving."""

import pickle

import pytest
import spacy

from spacy_argmine.graph import get_graph
from toy import GRAPHS, build, examples_of, outline, overfit


@pytest.mark.parametrize(
    "settings",
    [{}, {"frozen": False}, {"pair": True}],
    ids=["frozen", "fine-tuned", "pair"],
)
def test_overfit_save_reload(settings, tiny_encoder, tmp_path):
    nlp = overfit(build(tiny_encoder, **settings))
    docs = [nlp(gold.text) for gold in GRAPHS]
    graphs = [get_graph(doc) for doc in docs]
    assert [outline(graph) for graph in graphs] == [outline(gold) for gold in GRAPHS]
    claims = [[sent._.is_claim for sent in doc.sents] for doc in docs]
    assert claims == [[True, False], [False, True], [True, False, False], [False, False]]

    scores = nlp.evaluate(examples_of(nlp))
    for key in ("claims_f", "propositions_f", "relations_f", "relations_macro_f", "relations_ap"):
        assert scores[key] == 1.0

    nlp.to_disk(tmp_path)
    from_bytes = build("no/such-encoder", **settings).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert [get_graph(copy(gold.text)) for gold in GRAPHS] == graphs
