import pytest
import spacy
from spacy.training import Example

from spacy_argmine.errors import ArgmineError
from spacy_argmine.sampling.document_batcher import make_document_batcher

NLP = spacy.blank("en")


def dealt(lengths, **settings):
    docs = [NLP("a " * length) for length in lengths]
    batches = make_document_batcher(**settings)(Example(doc, doc) for doc in docs)
    return [list(map(len, batch)) for batch in batches]


def test_a_batch_ends_at_either_limit_and_no_document_is_lost():
    lengths = [1, 2, 3, 4, 6, 1, 30, 2]
    assert dealt(lengths, size=3, max_tokens=10) == [[1, 2, 3], [4, 6], [1], [30], [2]]
    assert dealt([]) == []


def test_it_takes_the_settings_of_spacys_batcher():
    assert dealt([1] * 6, size=[1, 2, 3]) == [[1], [1, 1], [1, 1, 1]]
    assert dealt([1, 2, 3], max_tokens=10, get_length=lambda _: 5) == [[1, 2], [3]]


@pytest.mark.parametrize("settings", [{"size": 0}, {"max_tokens": 0}])
def test_a_limit_below_one_is_refused(settings):
    with pytest.raises(ArgmineError, match="Give 1 or more"):
        make_document_batcher(**settings)
