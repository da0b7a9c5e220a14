import zlib

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin, Span

from spacy_argmine import formats
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.graph import Graph, make_doc
from strategies import graphs, round_trip_settings


@settings(round_trip_settings, max_examples=5)
@given(written=st.lists(graphs(), min_size=8, max_size=8))
def test_round_trip(tmp_path_factory, written):
    path = tmp_path_factory.mktemp("docbin") / "a.spacy"
    formats.write(written, path, lang="xx")
    assert list(formats.read(path)) == written


def save_plain(path, *keys):
    docs = list(spacy.blank("xx").pipe(["Shut it. It leaks.", "Not annotated."]))
    for key in keys:
        docs[0].spans[key] = [Span(docs[0], 0, 3, "CLAIM"), Span(docs[0], 3, 6, "Reason")]
    DocBin(docs=docs).to_disk(path)
    return path


@pytest.mark.parametrize("key", ["propositions", "sc", "mine"])
def test_imports_a_plain_span_group(tmp_path, key):
    annotated, bare = formats.read(save_plain(tmp_path / "a.spacy", key))
    assert [(p.label, annotated.text_of(p)) for p in annotated.propositions] == [
        ("claim", "Shut it."),
        ("Reason", "It leaks."),
    ]
    assert (set(annotated.layers), bare.layers) == ({"claims", "propositions", "types"}, {})


def test_asks_which_of_several_span_groups(tmp_path):
    path = save_plain(tmp_path / "a.spacy", "mine", "yours")
    with pytest.raises(InputError, match=r"'mine', 'yours'.*spans_key"):
        list(formats.read(path))
    assert len(next(formats.read(path, spans_key="yours")).propositions) == 2
    assert len(list(formats.read(path, texts_only=True))) == 2


def test_reports_what_a_graph_does_not_hold_and_reads_entities_on_request(tmp_path):
    doc = spacy.blank("xx")("Shut it. It leaks.")
    doc.ents, doc.cats, doc.user_data = [Span(doc, 0, 3, "Claim")], {"pool": 1.0}, {"rel": 1}
    doc[0].tag_ = "VB"
    DocBin(docs=[doc], store_user_data=True).to_disk(path := tmp_path / "a.spacy")
    report = formats.Report()
    assert [graph.layers for graph in formats.read(path, report=report)] == [{}]
    assert [note.kind for note in report] == [
        *("other spans", "tags, lemmas and parses", "text categories", "extension attributes")
    ]
    [graph] = formats.read(path, spans_key="ents")
    assert [(p.label, graph.text_of(p)) for p in graph.propositions] == [("claim", "Shut it.")]


def test_a_number_that_does_not_fit_is_named(tmp_path):
    with pytest.raises(InputError, match="document big has a number too large"):
        formats.write([Graph("", id="big", meta={"n": 10**20})], tmp_path / "a.spacy", lang="xx")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "no DocBin"),
        (lambda: b"plain words", "no DocBin"),
        (lambda: zlib.compress(b"\x01"), "no DocBin"),
        (lambda: zlib.compress(bytes(40 << 20)), "past its limit of 32 MB"),
    ],
)
def test_a_broken_file_is_named(tmp_path, content, cause):
    (tmp_path / "a.spacy").write_bytes(content())
    with pytest.raises(InputError, match=cause):
        list(formats.read(tmp_path / "a.spacy"))


def test_an_unknown_language_is_named(tmp_path):
    with pytest.raises(ArgmineError, match="language 'klingon'"):
        formats.write([], tmp_path / "a.spacy", lang="klingon")


@pytest.mark.parametrize("with_graph", [True, False])
def test_a_label_whose_text_is_lost_is_damage(tmp_path, with_graph):
    nlp = spacy.blank("xx")
    doc = make_doc(nlp, Graph("Shut it.")) if with_graph else nlp("Shut it.")
    doc.spans["propositions"] = [Span(doc, 0, 2, label="demand")]
    docs = DocBin(docs=[doc])
    docs.strings.remove("demand")
    docs.to_disk(tmp_path / "a.spacy")
    with pytest.raises(InputError, match="damaged"):
        list(formats.read(tmp_path / "a.spacy"))
