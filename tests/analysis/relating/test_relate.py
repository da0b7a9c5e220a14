import random
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
import spacy

from spacy_argmine import relate
from spacy_argmine.analysis.relating import Relater
from spacy_argmine.analysis.relating._passages import as_sides, combine, passages
from spacy_argmine.errors import ArgmineError
from spacy_argmine.ready.pairs import LABELS

STATEMENT = "we should close the road now"


@pytest.fixture(scope="module")
def nlp(pair_pipeline):
    return spacy.load(pair_pipeline)


def test_each_pair_gets_its_label_and_probabilities(pair_pipeline):
    pairs = ((source, STATEMENT) for source in ("yes", "never", "rain", "yes"))
    results = relate(pairs, pair_pipeline)
    assert [result.label for result in results] == ["support", "attack", "none", "support"]
    assert list(results[0].scores) == ["support", "attack", "none"]
    assert sum(results[0].scores.values()) == pytest.approx(1, abs=1e-3)
    assert (results[0].passage, results[0].passages, results[2].passage) == ("yes", 1, "")


@pytest.mark.parametrize(("word", "label"), [("yes", "support"), ("never", "attack")])
def test_the_end_of_a_long_text_counts(nlp, word, label):
    filler = "rain " * 400
    alone, ended = relate([(filler, STATEMENT), (filler + f"{word} " * 130, STATEMENT)], nlp)
    assert (alone.label, ended.label) == ("none", label)
    assert ended.passages > 8
    assert word in ended.passage


def test_odd_texts_are_answered(nlp):
    pairs = [("", STATEMENT), ("yes", " \n"), ("yes \ud800", STATEMENT), ("yes", "road " * 300)]
    blank, no_target, broken, long_target = relate(pairs, nlp)
    assert blank.scores == no_target.scores == {"support": 0, "attack": 0, "none": 1}
    assert broken.passages == long_target.passages == 1
    assert relate([]) == []


def test_threads_agree_and_leave_no_text_behind(nlp):
    pairs = [[(f"yes {i} " * i, STATEMENT)] for i in range(1, 17)]
    strings = len(nlp.vocab.strings)
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda each: relate(each, nlp), pairs))
    assert together == [relate(each, nlp) for each in pairs]
    assert len(nlp.vocab.strings) == strings


def test_the_calibrated_decision_is_followed(nlp, monkeypatch):
    monkeypatch.setitem(nlp.get_pipe("relation_classifier").cfg, "bias", {"attack": 100.0})
    assert relate([("yes", STATEMENT)], nlp)[0].label == "attack"


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (("ab", "cd"), "pair 1 is 'ab'. Give a list of pairs"),
        ([("a", "b"), ("a", None)], "pair 2"),
        ([("a", "b", "c")], "pair 1"),
        ([("a", "b" * 10_001)], "target is longer than the limit of 10,000"),
        ([("a" * 1_000_001, "b")], "source is longer than the limit"),
    ],
)
def test_bad_pairs_are_refused_before_loading(pairs, message):
    with pytest.raises(ArgmineError, match=message):
        relate(pairs, "no such pipeline")


def test_quoted_words_are_not_the_writers(nlp):
    quoting = f"> {'yes ' * 30}\n\nnever"
    assert relate([(quoting, STATEMENT)], nlp) == relate([("never", STATEMENT)], nlp)
    assert relate([("> yes", STATEMENT)], nlp)[0].label == "none"


def test_an_english_pipeline_gives_no_label_for_another_language(nlp):
    german = "Die Straße sollte gesperrt werden, weil dort viele Kinder spielen."
    answers = relate([(german, STATEMENT), ("yes", german), ("yes", STATEMENT)], nlp)
    assert [answer.label for answer in answers] == [None, None, "support"]
    assert "does not know (de)" in answers[0].note


def test_a_caller_can_end_the_work_on_one_long_pair(nlp):
    asked = []

    def check():
        asked.append(len(asked))
        if len(asked) == 3:
            raise TimeoutError

    source = " ".join(f"yes, the road {i}." for i in range(400))
    with pytest.raises(TimeoutError):
        list(Relater(nlp).stances([(source, STATEMENT)], check))


def test_a_reply_meets_only_the_start_of_a_long_post(nlp):
    post = STATEMENT + ". " + "The road is near the school. " * 1000
    assert relate([("never", post)], nlp, replies=True)[0].label == "attack"


def test_making_a_statement_supports_it():
    labels, logits = as_sides(LABELS, numpy.log([[0.3, 0.25, 0.4, 0.05]]))
    assert dict(zip(labels, numpy.exp(logits[0]), strict=True)) == pytest.approx(
        {"support": 0.55, "attack": 0.4, "none": 0.05}
    )


def test_a_pipeline_without_a_pair_model_is_refused():
    with pytest.raises(ArgmineError, match="no pair model"):
        relate([("a", "b")], spacy.blank("en"))


@pytest.mark.parametrize("seed", range(20))
def test_passages_hold_the_whole_text_and_fit(seed):
    rng = random.Random(seed)
    text = "".join(rng.choices(["word", "x" * 90, " ", " ", ". ", ", ", "\n\n", "。"], k=200))
    parts = passages(text, 40, len)
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(0 < len(part) <= 40 for part in parts)


def test_passages_end_with_their_sentences():
    text = "One two three. Four five, six\nseven. Eight nine ten."
    assert passages(text, 25, len) == ["One two three.", "Four five, six seven.", "Eight nine ten."]


def test_length_alone_adds_nothing():
    row = numpy.log([0.6, 0.3, 0.1])
    for count in (1, 50):
        assert combine(numpy.tile(row, (count, 1)))[0] == pytest.approx([0.6, 0.3, 0.1])
