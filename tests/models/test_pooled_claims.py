import numpy
import pytest
import spacy

from spacy_argmine.graph import make_doc
from toy import GRAPHS, annotated, build, overfit

NAME = "claim_classifier"


@pytest.fixture(scope="module")
def saved(tiny_encoder, tmp_path_factory):
    nlp = build(tiny_encoder, heads=[])
    listener = {"@architectures": "argmine.TransformerListener.v1"}
    model = {"@architectures": "argmine.PooledClaimModel.v1", "tok2vec": listener}
    nlp.add_pipe(f"argmine_{NAME}", NAME, config={"model": {**model, "input_dropout": 0.1}})
    folder = tmp_path_factory.mktemp("pooled")
    overfit(nlp).to_disk(folder)
    return folder


def odds(nlp, graphs):
    answers = nlp.get_pipe(NAME).predict([make_doc(nlp, graph) for graph in graphs])
    return [rows[:, 1] - rows[:, 0] for _, rows in answers]


def test_it_learns_a_few_texts_and_reloads(saved):
    docs = spacy.load(saved).pipe(graph.text for graph in GRAPHS)
    assert [[sentence._.is_claim for sentence in doc.sents] for doc in docs] == [
        [True, False],
        [False, True],
        [True, False, False],
        [False, False],
    ]


def test_relative_scores_are_centred_within_each_document(saved):
    graphs = [*GRAPHS, annotated("[The park needs lights.]")]
    relative = spacy.load(saved, config={f"components.{NAME}.model.relative": True})
    for plain, centred in zip(odds(spacy.load(saved), graphs), odds(relative, graphs), strict=True):
        numpy.testing.assert_allclose(centred, plain - plain.sum() / (len(plain) + 1), atol=1e-4)
