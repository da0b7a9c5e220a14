import numpy
import pytest
import spacy
import torch
from spacy.tokens import Doc
from transformers import AutoModel, AutoTokenizer

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph._segments import word_indices
from spacy_argmine.models.encoder import build_encoder, build_windowed_transformer
from spacy_argmine.models.encoder._windows import _plain_text

NLP = spacy.blank("en")


def test_a_token_gets_the_mean_of_its_pieces(tiny_encoder):
    tokenizer = AutoTokenizer.from_pretrained(tiny_encoder)
    assert tokenizer.tokenize("the qzx road") == ["the", "q", "##z", "##x", "road"]
    with torch.no_grad():
        inputs = tokenizer("the qzx road", return_tensors="pt")
        pieces = AutoModel.from_pretrained(tiny_encoder)(**inputs).last_hidden_state[0].numpy()
    encoder = build_windowed_transformer(build_encoder(tiny_encoder)).initialize()
    cut_in_a_piece = Doc(NLP.vocab, ["the", "qzx", "ro", "ad"], [True, True, False, False])
    whole, cut = encoder.predict([NLP("the qzx road"), cut_in_a_piece])
    expected = [pieces[1], pieces[2:5].mean(0), pieces[5]]
    numpy.testing.assert_allclose(whole, expected, atol=1e-5)
    numpy.testing.assert_allclose(cut, [*expected, pieces[5]], atol=1e-5)


@pytest.mark.parametrize("window", [8, 33, 4096])
@pytest.mark.parametrize("text", ["the old road " * 200, f"the {'qz' * 45} {'qz-' * 150} road"])
def test_no_token_is_lost_past_a_windows_end(tiny_encoder, window, text):
    (vectors,) = (
        build_windowed_transformer(build_encoder(tiny_encoder), window)
        .initialize()
        .predict([NLP(text)])
    )
    assert len(vectors) == len(NLP(text))
    assert numpy.abs(vectors).sum(1).min() > 0


def test_a_window_without_room_for_text_is_refused(tiny_encoder):
    with pytest.raises(ArgmineError, match="set it to 3 or more"):
        build_windowed_transformer(build_encoder(tiny_encoder), 2).initialize().predict(
            [NLP("the road")]
        )


def test_the_encoder_reads_uniform_white_space():
    doc = NLP(" Shut\r\nit,  now.\r\n\r\nWhy?\n")
    text, ranges = _plain_text(doc, word_indices(doc))
    assert text == "Shut it, now.\n Why?"
    assert [text[start:end] for start, end in ranges] == [t.text for t in doc if not t.is_space]


def test_a_long_document_goes_through_in_bounded_passes(tiny_encoder):
    encoder, sizes = build_windowed_transformer(build_encoder(tiny_encoder)).initialize(), []
    encoder.shims[0]._model.register_forward_hook(
        lambda module, args, output: sizes.append(output.last_hidden_state[..., 0].numel())
    )
    encoder.predict([NLP("the old road " * 2000)])
    assert sum(sizes) > 6000
    assert max(sizes) <= 768


def test_the_gradient_reaches_the_weights_through_windows(tiny_encoder):
    encoder = build_windowed_transformer(build_encoder(tiny_encoder), window=20).initialize()
    docs = [NLP("the qzx road is old " * 6), NLP(""), NLP("good morning")]
    vectors, backprop = encoder.begin_update(docs)
    rng = numpy.random.default_rng(0)
    directions = [rng.normal(size=v.shape).astype("float32") for v in vectors]
    backprop(directions)

    bias = encoder.shims[0]._model.encoder.layer[0].output.dense.bias
    with torch.no_grad():
        bias[0] += 1e-2
    moved = zip(encoder.predict(docs), vectors, directions, strict=True)
    slope = sum(((after - before) * d).sum() for after, before, d in moved) / 1e-2
    assert slope == pytest.approx(bias.grad[0].item(), rel=0.05)
