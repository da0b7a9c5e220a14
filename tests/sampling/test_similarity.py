import json
import subprocess
import sys
from unittest.mock import Mock

import numpy
import pytest
from numpy.random import default_rng
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import BoW

from sampling.maps import make_map
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.sampling import Propositions, _embedding, calibrate, get_sampler
from spacy_argmine.sampling._thresholds import GRID, best_thresholds, f1_curves

# Under word counts, 0, 1 and 2 have cosines of 5/6 with each other, and 1/2 with 3.
TEXTS = ["a b c d e f", "a b c d e g", "a b c d e h", "a b c x y z", "m", "n", "o"]
PROPOSITIONS = Propositions([make_map(TEXTS, [(0, "support", 1), (4, "attack", 5)])])
SIMILAR = {(0, 2), (1, 2)}
DISSIMILAR = {(a, b) for b in (4, 5, 6) for a in range(b)} - {(4, 5)}


def as_in_the_paper(**settings):
    return get_sampler("sss", **{"tail": None, "ordered": False, "similar_share": 0.5, **settings})


def build(**settings):
    return as_in_the_paper(**settings)(PROPOSITIONS, default_rng(0))


def thresholds(sampler):
    settings = sampler(PROPOSITIONS, default_rng(0)).settings
    return settings["alpha"], settings["beta"]


def draw(pool, count):
    return [tuple(sorted(pair)) for pair in pool.draw(count).tolist()]


@pytest.fixture
def stsb(tmp_path):
    rows = [(TEXTS[0], TEXTS[1], 5), (TEXTS[0], "a b c d x y", 3), (TEXTS[0], "a u v w x y", 0)]
    lines = (json.dumps({"sentence1": a, "sentence2": b, "score": score}) for a, b, score in rows)
    path = tmp_path / "train.jsonl"
    path.write_text("\r\n\r\n".join(lines), encoding="utf-8-sig")
    return path


def test_the_pool_is_the_pairs_above_alpha_or_below_beta(embedded):
    pool = build()
    assert {name: part.size for name, part in pool.parts.items()} == {
        "similar": len(SIMILAR),
        "dissimilar": len(DISSIMILAR),
    }
    assert sorted(draw(pool, pool.size)) == sorted(SIMILAR | DISSIMILAR)


@pytest.mark.parametrize(
    ("share", "count", "similar"), [(0, 4, 0), (0.25, 4, 1), (0.5, 10, 2), (1, 4, 4), (None, 8, 1)]
)
def test_the_similar_share_of_a_draw(embedded, share, count, similar):
    pairs = draw(build(similar_share=share), count)
    assert (len(pairs), sum(pair in SIMILAR for pair in pairs)) == (count, similar)


def test_the_most_similar_pairs_can_fill_the_share():
    propositions = Propositions(
        [make_map(list("abcdefghij"), [(i, "support", 0) for i in (1, 2, 3)])]
    )
    vectors = default_rng(0).normal(size=(10, 6)).astype("float32")
    vectors /= numpy.linalg.norm(vectors, axis=1, keepdims=True)
    unrelated = [(a, b) for b in range(4, 10) for a in range(b)] + [(1, 2), (1, 3), (2, 3)]
    ranked = sorted(unrelated, key=lambda pair: -vectors[pair[0]] @ vectors[pair[1]])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("spacy_argmine.sampling.similarity.embed", lambda *_: vectors)
        patch.setattr("spacy_argmine.sampling.similarity._ROWS_AT_ONCE", 3)
        pool = as_in_the_paper(alpha=1.0, beta=0.0, fill_share=True)(propositions, default_rng(0))
    # Three relations take six negatives.
    assert sorted(draw(pool.parts["similar"], pool.parts["similar"].size)) == sorted(ranked[:3])
    assert pool.shares(6) == {"similar": 3, "dissimilar": 3}
    with pytest.raises(ArgmineError, match="no share to fill"):
        build(fill_share=True, similar_share=None)


@pytest.mark.parametrize(
    ("files", "whole"),
    [
        (["snapshots/1/modules.json", "snapshots/1/model.safetensors"], True),
        (["snapshots/1/modules.json", "snapshots/1/pytorch_model.bin"], True),
        ([".no_exist/1/modules.json", "snapshots/1/model.safetensors"], True),
        (["snapshots/1/modules.json", ".no_exist/1/model.safetensors"], False),
        (["snapshots/1/model.safetensors"], False),  # It would pool by the mean, in silence.
    ],
)
def test_the_hub_is_asked_only_for_an_encoder_that_is_not_whole(
    tmp_path, monkeypatch, files, whole
):
    for name in ("refs/main", *files):
        (path := tmp_path / "models--some--encoder" / name).parent.mkdir(
            parents=True, exist_ok=True
        )
        path.write_text("1")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(
        "sentence_transformers.SentenceTransformer", load := Mock(side_effect=OSError)
    )
    with pytest.raises(ArgmineError):
        _embedding.embed("some/encoder", TEXTS)
    assert load.call_args.kwargs["local_files_only"] is whole


def test_the_algorithm_as_printed_rewards_finding_one_pair():
    cosines, scores = numpy.array([0.97, 0.8, 0.7, 0.1]), numpy.array([5, 2, 4, 0])
    at = list(GRID).index(0.95)
    assert f1_curves(cosines, scores)[0][at] == 2 / 3
    assert f1_curves(cosines, scores, as_printed=True)[0][at] == 1


def test_thresholds_maximise_f1_and_not_precision():
    cosines = numpy.array([0.97, 0.83, 0.78, 0.77, 0.72, 0.52, 0.32, 0.22, 0.21, -0.2])
    scores = numpy.array([5, 3, 4, 4.5, 2, 2, 1, 2, 0.5, 0])
    assert best_thresholds(cosines, scores) == (0.75, 0.35)


def test_another_encoder_is_calibrated_once(embedded, stsb):
    sampler = as_in_the_paper(encoder="mine", stsb=str(stsb))
    assert not embedded
    assert thresholds(sampler) == thresholds(sampler) == (0.7, 0.2)
    assert embedded == ["mine"] * 3  # STSb once, and the propositions twice.


def test_a_given_threshold_is_kept(embedded, stsb):
    assert thresholds(as_in_the_paper(encoder="mine", stsb=str(stsb), beta=0.1)) == (0.7, 0.1)
    assert thresholds(as_in_the_paper(alpha=0.9, stsb="missing")) == (0.9, 0.4)


def test_a_local_encoder_with_given_thresholds_needs_no_stsb(tmp_path):
    words = BoW(sorted(set(" ".join(TEXTS).split())))
    words.tokenizer.stop_words = set()
    SentenceTransformer(modules=[words]).save(str(tmp_path), create_model_card=False)
    pool = build(encoder=str(tmp_path), alpha=0.8, beta=0.4, stsb="missing")
    assert sorted(draw(pool, pool.size)) == sorted(SIMILAR | DISSIMILAR)


def test_an_encoder_that_does_not_load_is_named(tmp_path):
    with pytest.raises(ArgmineError, match="cannot load the sentence encoder"):
        build(encoder=str(tmp_path), alpha=0.8, beta=0.4)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "is missing"),
        ('\n{"sentence1": "a", "score": 1}', "line 2: expected"),
        ('{"sentence1": "a", "sentence2": 1, "score": 1}', "line 1: expected"),
        ('{"sentence1": "a", "sentence2": "b", "score": 1}', "score 4 or more"),
        ('{"sentence1": "a", "sentence2": "b", "score": NaN}', "line 1: the score nan"),
    ],
)
def test_a_bad_stsb_is_reported_before_any_embedding(embedded, tmp_path, content, message):
    path = tmp_path / "train.jsonl"
    if content is not None:
        path.write_text(content)
    with pytest.raises(InputError, match=f"{message}.*argmine prepare stsb"):
        calibrate("mine", path)
    assert not embedded


@pytest.mark.parametrize(
    "settings", [{"alpha": 2}, {"alpha": 0.2, "beta": 0.5}, {"alpha": 0.3}, {"similar_share": 1.5}]
)
def test_bad_settings_are_refused(embedded, settings):
    with pytest.raises(ArgmineError, match=next(iter(settings))):
        build(**settings)


def test_a_config_resolves_without_importing_the_plugin_or_loading_a_model():
    program = """
import sys, spacy
spacy.blank("en")
sampler = {"@samplers": "argmine.SimilaritySampler.v2", "encoder": "nowhere"}
spacy.registry.resolve({"batcher": {"@batchers": "argmine.PairBatcher.v1", "sampler": sampler}})
assert "sentence_transformers" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_by_default_it_takes_each_propositions_nearest_and_farthest(monkeypatch):
    propositions = Propositions([make_map(list("abcde"), [(0, "support", 1)])])
    angles = numpy.radians([0, 10, 50, 80, 170])
    vectors = numpy.stack([numpy.cos(angles), numpy.sin(angles)], axis=1).astype("float32")
    monkeypatch.setattr("spacy_argmine.sampling.similarity.embed", lambda *_: vectors)

    def parts(**settings):
        pool = get_sampler("sss", **settings)(propositions, default_rng(0))
        return [set(map(tuple, part.draw(part.size).tolist())) for part in pool.parts.values()]

    def both_ways(*pairs):
        return {*pairs, *((b, a) for a, b in pairs)}

    similar, dissimilar = parts()
    assert similar == both_ways((0, 2), (2, 3), (3, 4)) | {(1, 0)}
    assert dissimilar == both_ways((0, 4), (1, 4), (2, 4), (3, 4))
    assert parts(alpha=0.8)[0] == both_ways((2, 3)) | {(1, 0)}
    assert (1, 0) not in parts(ordered=False)[0]
    assert parts(tail=None)[0] == parts(alpha=0.8)[0]
    with pytest.raises(ArgmineError, match="tail is 0"):
        parts(tail=0.5)


def test_a_plain_checkpoint_gives_unit_vectors_and_a_repeated_text_the_same(tiny_encoder):
    vectors = _embedding.embed(tiny_encoder, ["The road is old.", "Close it.", "The road is old."])
    assert numpy.linalg.norm(vectors, axis=1) == pytest.approx([1, 1, 1])
    assert (vectors[0] == vectors[2]).all() and (vectors[0] != vectors[1]).any()


def test_an_encoder_that_is_there_loads_in_silence(tiny_encoder, capfd):
    capfd.readouterr()
    _embedding.embed(tiny_encoder, ["A text that only this test embeds."])
    assert capfd.readouterr().err == ""


def test_the_sentence_encoder_never_asks_for_kernels(tiny_encoder, monkeypatch):
    asked = []
    monkeypatch.delenv("USE_HUB_KERNELS", raising=False)  # A stock listener sets it.
    monkeypatch.setattr("transformers.modeling_utils.kernelize", lambda m, **_: asked.append(m))
    _embedding.embed(tiny_encoder, ["A text that no other test embeds."])
    assert not asked
    SentenceTransformer(tiny_encoder)
    assert asked  # By default it does.
