from dataclasses import replace

import pytest
import spacy

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph
from spacy_argmine.sampling.sentence_batcher import make_sentence_batcher
from toy import GRAPHS, annotated, examples_of

NLP = spacy.blank("en")


def contents(batches):
    graphs = (get_graph(example.reference) for batch in batches for example in batch)
    return [(g.text.strip(), [g.text[c.start : c.end] for c in g.claims]) for g in graphs]


def test_each_sentence_comes_once_with_its_part_of_the_claims():
    graphs = [
        annotated("Well, [shut it. Do it now], please. {It is old.}\n\n[Go] and [vote.]"),
        annotated("Thank you."),
        GRAPHS[0].without("claims"),
        replace(annotated(""), text=" \n"),
    ]
    batches = list(make_sentence_batcher(size=2)(examples_of(NLP, graphs)))
    assert [len(batch) for batch in batches] == [2, 2, 1]
    assert all(eg.predicted.text == eg.reference.text for batch in batches for eg in batch)
    assert sorted(contents(batches)) == [
        ("Do it now, please.", ["Do it now"]),
        ("Go and vote.", ["Go", "vote."]),
        ("It is old.", []),
        ("Thank you.", []),
        ("Well, shut it.", ["shut it."]),
    ]


def test_the_order_follows_the_seed_and_changes_each_epoch():
    examples, batcher = examples_of(NLP), make_sentence_batcher(seed=1)
    first, second = contents(batcher(examples)), contents(batcher(examples))
    assert first != second
    assert sorted(first) == sorted(second)
    assert first == contents(make_sentence_batcher(seed=1)(examples))
    assert first != contents(make_sentence_batcher(seed=2)(examples))


def test_bad_settings_and_data_without_claims_are_refused():
    for settings in ({"size": 0}, {"seed": -1}):
        with pytest.raises(ArgmineError, match="Give a size of at least 1"):
            make_sentence_batcher(**settings)
    with pytest.raises(ArgmineError, match="none of the 1 training documents has claims"):
        next(make_sentence_batcher()(examples_of(NLP, [GRAPHS[0].without("claims")])))
