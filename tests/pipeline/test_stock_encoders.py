"""Our heads on spaCy's own encoders, beside a stock component."""

import os
from importlib.util import find_spec

import pytest
import spacy
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin, Span
from thinc.api import Adam, fix_random_seed

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph, make_doc
from spacy_argmine.training import fit, read_config
from toy import GRAPHS, HEADS, examples_of, outline, overfit

needs_extra = pytest.mark.skipif(not find_spec("spacy_transformers"), reason="it is an extra")
PLACES = {"Schools", "road", "park", "town"}
LISTENER = {
    "@architectures": "spacy-transformers.TransformerListener.v1",
    "pooling": {"@layers": "reduce_mean.v1"},
}


def assert_learned(nlp):
    for gold, doc in zip(GRAPHS, nlp.pipe(graph.text for graph in GRAPHS), strict=True):
        found = get_graph(doc)
        assert outline(found) == outline(gold)
        assert sum(c.is_claim for c in found.claims) == sum(c.is_claim for c in gold.claims)


@pytest.fixture
def config(tiny_encoder):
    settings = {
        "vars.backbone": tiny_encoder,
        "vars.min_steps": 80,
        "initialize.after_init.evaluations": 1,
        "training.dropout": 0.0,
        "training.optimizer.learn_rate.initial_rate": 0.003,
        "training.before_update.factor": 2,
        "training.annotating_components": ["sentencizer", "proposition_finder"],
    }
    return read_config("stock-transformer", settings)


def on_stock(encoder, tok2vec, config=None):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("argmine_sentencizer")
    if encoder:
        nlp.add_pipe(encoder, config=config or {})
    for head in HEADS:
        nlp.add_pipe(f"argmine_{head}", head, config={"model": {"tok2vec": tok2vec}})
    return nlp


@needs_extra
def test_spacy_trains_our_heads_and_its_ner_on_one_transformer(config, tmp_path):
    docs = [make_doc(spacy.blank("en"), graph) for graph in GRAPHS]
    for doc in docs:
        doc.ents = [Span(doc, t.i, t.i + 1, "PLACE") for t in doc if t.text in PLACES]
    DocBin(docs=docs).to_disk(corpus := tmp_path / "corpus.spacy")
    config["paths"].update(train=str(corpus), dev=str(corpus))
    config["nlp"]["pipeline"].insert(2, "ner")
    parser = {"@architectures": "spacy.TransitionBasedParser.v2", "use_upper": False}
    config["components"]["ner"] = {"factory": "ner", "model": {**parser, "tok2vec": LISTENER}}
    config.to_disk(tmp_path / "config.cfg", interpolate=False)
    spacy_train(tmp_path / "config.cfg", tmp_path)

    nlp = spacy.load(tmp_path / "model-last")
    assert nlp.get_pipe("transformer").listening_components == ["ner", *HEADS]
    assert_learned(nlp)
    assert {ent.text for graph in GRAPHS for ent in nlp(graph.text).ents} == PLACES
    assert [len(get_graph(doc).propositions) for doc in nlp.pipe(["", GRAPHS[0].text])] == [0, 2]
    assert not get_graph(nlp("")).propositions
    # Links are scored after the last component, which here has thrown the vectors away.
    nlp.add_pipe("doc_cleaner")
    assert nlp.evaluate(examples_of(nlp))["relations_macro_f"] == 1


@needs_extra
def test_our_own_loop_takes_the_config(config, tmp_path):
    config["vars"]["min_steps"], config["initialize"]["after_init"]["evaluations"] = 10, 2
    nlp = fit(config, {"train": GRAPHS, "dev": GRAPHS}, checkpoints=tmp_path)
    assert [entry["step"] for entry in nlp.meta["history"]] == [5, 10]
    assert {nlp.get_pipe(head).model.shims[0].lr_scale for head in HEADS} == {2}


@needs_extra
@pytest.mark.parametrize("lacking", [1, 2], ids=["some documents", "the whole batch"])
def test_the_transformer_learns_though_the_last_head_has_no_gold(
    tiny_encoder, lacking, monkeypatch
):
    monkeypatch.delenv("USE_HUB_KERNELS", raising=False)
    nlp = on_stock("transformer", LISTENER, {"model": {"name": tiny_encoder}})
    assert os.environ["USE_HUB_KERNELS"] == "0"
    encoder = overfit(nlp, steps=0).get_pipe("transformer").model.transformer
    assert not encoder.use_kernels
    assert min(nlp.get_pipe(head).model.shims[0]._model.spread.min() for head in HEADS) > 0.1
    weight = encoder.encoder.layer[0].output.dense.weight
    before = weight.detach().clone()
    graphs = [g.without("relations") if i < lacking else g for i, g in enumerate(GRAPHS[:2])]
    nlp.update(examples_of(nlp, graphs), sgd=False)
    nlp.get_pipe("transformer").finish_update(Adam(0.01, L2=0.0))
    assert (weight - before).abs().max().item() == pytest.approx(0.01, rel=0.01)


def test_spacys_small_tok2vec_will_do():
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 96, "upstream": "*"}
    assert_learned(overfit(on_stock("tok2vec", listener)))
    with pytest.raises(ArgmineError, match="nothing to listen to"):
        overfit(on_stock(None, listener))
