import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph._segments import sentence_ranges, set_sentences
from spacy_argmine.pipeline import _clauses

NLP = spacy.blank("en")
NLP.add_pipe("argmine_discourse_segmenter")

CUT = [
    "We must close the road |because it is unsafe. |Nobody uses it.",
    "We closed the road |partly because it’s unsafe.",
    "Although the road is old, |fuel and tax are dear.",
    "If it rains hard |we stay at home.",
    "If you see a fire, |call the brigade.",
    "The town can't pay, |but the county can.",
    "The road is old |and the bridge is worse.",
    "The road is old, |so we closed it |before it fell down.",
    "The road is old |and if it rains, |it will flood.",
    "The road is old, |however, nobody wants to close it.",
    "We closed the road, |which was a mistake.",
    "We closed the road |in order to save money.",
    "We closed the road |so that children can play.",
    "To save some money, |we closed the road.",
    "They saved money |by closing the road, |but it was a mistake.",
    "They closed the road, |leaving us without a bus.",
    "The road is old; |the bridge is worse.",
    "There is one reason: |the town has no money.",
    "The road is old—|the bridge is worse.",
    "We closed the road |(it was old, and it was unsafe) |and we saved money.",
    'We closed the road, |"because it was unsafe".',
    "We closed the road\r\n|because it was\r\nunsafe.\n\n|A heading\n\n|It is over.",
]
WHOLE = [
    "We need roads, bridges, and schools.",
    "Cats and dogs are good pets.",
    "We know that cats and dogs are good pets.",
    "The town needs three things: roads, bridges and schools.",
    "We closed the road because of the heavy rain.",
    "This failure is because we closed the road.",
    "The road has been closed since the last war.",
    "The bus is as slow as the train is dear.",
    "They use it as a tool in schools that need help.",
    "The people who live here need a road.",
    "The road (the old one) is closed.",
    "We closed the so-called road in a once-in-a-lifetime storm.",
    "They like swimming, hiking and camping.",
    "In the long run, the road will close.",
    "Leave because it rains.",
    "We will close it if needed.",
]


def units(doc):
    return [sentence.text_with_ws for sentence in doc.sents]


@pytest.mark.parametrize("marked", CUT + WHOLE)
def test_units(marked):
    assert units(NLP(marked.replace("|", ""))) == marked.split("|")


PARTS = [*WHOLE[6].split(), *CUT[7].replace("|", "").split(), *',;:()-—."\n', "\n\n", "which"]


@settings(max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PARTS), st.sampled_from([" ", " ", ""])), max_size=40))
def test_any_text_keeps_its_sentences_and_is_cut_only_once(parts):
    text = "".join(word + space for word, space in parts)
    doc = NLP(text)
    first = units(doc)
    assert {s.start for s in set_sentences(NLP.make_doc(text)).sents} <= {
        s.start for s in doc.sents
    }
    assert units(NLP(doc)) == first


def test_it_adds_to_the_boundaries_of_an_earlier_component():
    doc = set_sentences(NLP.make_doc("Road news we must close it because it is unsafe."))
    doc[2].is_sent_start = True
    assert sentence_ranges(NLP(doc)) == [(0, 2), (2, 6), (6, 11)]


@pytest.mark.parametrize("phrase", ["the road and ", "( ", "if we , ", "really "])
def test_the_work_is_linear_in_a_sentences_length(phrase, monkeypatch):
    reads, read = [], _clauses._Sentence.__getitem__
    monkeypatch.setattr(
        _clauses._Sentence, "__getitem__", lambda *args: reads.append(1) or read(*args)
    )
    NLP("It is " + phrase * 60)
    short = len(reads)
    NLP("It is " + phrase * 240)
    assert len(reads) - short < 8 * short


def test_it_survives_saving_and_pickling(tmp_path):
    NLP.to_disk(tmp_path)
    name, pipe = NLP.pipeline[0]
    for copy in (spacy.load(tmp_path).get_pipe(name), pickle.loads(pickle.dumps(pipe))):
        assert units(copy(NLP.make_doc(CUT[0].replace("|", "")))) == CUT[0].split("|")


def test_another_language_and_a_parsed_doc_are_refused():
    with pytest.raises(ArgmineError, match=r"English only.*'xx'.*argmine_sentencizer"):
        spacy.blank("xx").add_pipe("argmine_discourse_segmenter")
    with pytest.raises(ArgmineError, match="before the parser"):
        NLP(Doc(NLP.vocab, ["Go", "home"], heads=[0, 0], deps=["ROOT", "advmod"]))
