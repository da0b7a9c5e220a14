import numpy
import pytest
from thinc.api import Adam

from toy import GRAPHS, build, examples_of, overfit


def weights(nlp):
    model = nlp.get_pipe("transformer").model.shims[0]._model
    return model.encoder.layer[0].output.dense.weight.detach().clone()


def count_passes(nlp):
    passes = []
    model = nlp.get_pipe("transformer").model.shims[0]._model
    model.register_forward_hook(lambda *_: passes.append(1))
    return passes


def cached(encoder, folder, **model):
    nlp = build(encoder, **model)
    nlp.config["initialize"]["components"]["transformer"] = {"cache": str(folder)}
    return overfit(nlp, steps=0)


def test_three_heads_share_one_pass(trained):
    nlp = build("unused").from_bytes(trained.to_bytes())
    passes = count_passes(nlp)
    list(nlp.pipe(gold.text for gold in GRAPHS))
    assert len(passes) == 1


def test_a_frozen_encoder_runs_once_and_stays_as_it_is(tiny_encoder, tmp_path):
    nlp = cached(tiny_encoder, tmp_path)
    before, passes = weights(nlp), count_passes(nlp)
    for _ in range(3):
        nlp.update(examples_of(nlp))
    assert not passes
    assert weights(nlp).equal(before)


def test_the_cache_tells_encoders_apart_and_mends_itself(tiny_encoder, tmp_path):
    nlp = cached(tiny_encoder, tmp_path)
    transformer, doc = nlp.get_pipe("transformer"), nlp.make_doc(GRAPHS[0].text)
    (first,) = transformer.predict([doc])
    for path in tmp_path.rglob("*.f16"):
        path.write_bytes(path.read_bytes()[:150])
    numpy.testing.assert_allclose(transformer.predict([doc])[0], first, atol=2e-3)

    for other in ({"depth": 0.5}, {"top_layers": 2}):
        cached(tiny_encoder, tmp_path, **other)
    assert len(list(tmp_path.iterdir())) == 3


def test_a_saved_pipeline_writes_no_cache(tiny_encoder, tmp_path):
    import spacy

    cached(tiny_encoder, tmp_path / "cache").to_disk(tmp_path / "pipeline")
    spacy.load(tmp_path / "pipeline")("A private text.")
    assert len(list(tmp_path.rglob("*.f16"))) == len(GRAPHS)


@pytest.mark.parametrize("absent", [("relations",), ("claims",), ("propositions",)])
def test_any_head_alone_fine_tunes_the_encoder(tiny_encoder, absent):
    nlp = overfit(build(tiny_encoder, frozen=False), steps=0)
    before = weights(nlp)
    nlp.update(examples_of(nlp, [GRAPHS[0].without(*absent)]), sgd=False)
    nlp.get_pipe("transformer").finish_update(Adam(0.01, L2=0.0))
    # Adam's first step is the learning rate, here scaled by the encoder's 0.2.
    assert (weights(nlp) - before).abs().max().item() == pytest.approx(0.002, rel=0.01)
