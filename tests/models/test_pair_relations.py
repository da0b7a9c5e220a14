import numpy
import pytest
import spacy
from numpy.testing import assert_allclose

from spacy_argmine.models import Backbone, Query
from spacy_argmine.models.encoder import build_encoder
from spacy_argmine.models.heads.pair_relations import build_pair_relation_model
from tiny_models import of_pairs, save_gpt2

NLP = spacy.blank("en")


def pair(source, target):
    doc, cut = NLP(f"{source} {target}"), len(NLP(source))
    return Query(doc, [(0, cut), (cut, len(doc))], numpy.array([[0, 1]]))


@pytest.fixture(scope="module")
def gpt2(tmp_path_factory):
    model = build_pair_relation_model(
        build_encoder(save_gpt2(tmp_path_factory.mktemp("gpt2"))), max_length=21
    )
    model.set_dim("nO", 3)
    return model.initialize(X=[pair("It is old", "Shut it")])


def test_initializing_reads_one_pair_of_a_document_however_many_it_has(tiny_encoder, monkeypatch):
    read, means = [], Backbone.means
    monkeypatch.setattr(Backbone, "means", lambda b, x, train: read.extend(x) or means(b, x, train))
    units = [(i, i + 1) for i in range(20)]
    query = Query(NLP("road " * 20), units, numpy.argwhere(~numpy.eye(20, dtype=bool)))
    model = build_pair_relation_model(build_encoder(tiny_encoder))
    model.set_dim("nO", 3)
    model.initialize(X=[query, query])
    assert len(read) == 2
    assert model.predict([query]).shape == (380, 3)


def test_gpt2_scores_a_pair_alone_and_in_its_order(gpt2):
    assert gpt2.layers[0].shims[0]._encoder.runtime.checkpoint.tokenizer.pad_token is None
    pairs = [pair("Old", "Shut"), pair("Shut", "Old"), pair("The road is old", "Shut it now")]
    together = gpt2.predict(pairs)
    assert_allclose(together, [gpt2.predict([query])[0] for query in pairs], atol=1e-5)
    assert not numpy.allclose(together[0], together[1], atol=1e-3)


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("a" * 3, "b" * 3, "aaa|bbb"),
        ("a" * 3, "b" * 50, "aaa|" + "b" * 17),
        ("a" * 50, "b" * 3, "a" * 17 + "|bbb"),
        ("a" * 50, "b" * 50, "a" * 10 + "|" + "b" * 10),
    ],
)
def test_gpt2_keeps_a_separator_in_a_truncated_pair(gpt2, source, target, expected):
    backbone = gpt2.layers[0].shims[0]
    (pieces,) = of_pairs(backbone.wordpieces, [(source, target)], 21)
    tokenizer = backbone._encoder.runtime.checkpoint.tokenizer
    assert tokenizer.decode(pieces.ids).replace(tokenizer.eos_token, "|") == expected


def test_the_gradient_reaches_gpt2(gpt2):
    scores, backprop = gpt2.begin_update([pair("Old", "Shut"), pair("It is old", "Shut it")])
    backprop(numpy.ones_like(scores))
    assert gpt2.layers[0].shims[0]._model.h[0].attn.c_attn.weight.grad.abs().sum() > 0
