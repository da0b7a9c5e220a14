from dataclasses import replace

import numpy
import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from thinc.api import fix_random_seed

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph, make_doc, set_graph
from spacy_argmine.sampling._pairs import TextPair, make_pairs_example, pair_graph
from toy import GRAPHS, HEADS, annotated, build, examples_of, outline, overfit


def relations(doc):
    return [(r.source.text, r.label, r.target.text) for r in doc._.arg_relations]


@pytest.mark.parametrize(
    "text", ["", " ", "\n\n", "\u200b", "[SEP]", "🙂", "x" * 3000, "a. " * 400]
)
def test_odd_texts_give_a_whole_graph(trained, text):
    for doc in (trained(text), *trained.pipe([text, "", text])):
        graph = get_graph(doc)
        assert set(graph.layers) == {"claims", "propositions", "types", "relations"}
        assert all(span.text == span.text.strip() for span in doc.spans["propositions"])


def test_a_batch_gives_what_single_texts_give(trained):
    texts = [gold.text for gold in GRAPHS] + ["", "One word", "They cost money. " * 60]
    for doc, text in zip(trained.pipe(texts), texts, strict=True):
        alone = get_graph(trained(text))
        assert outline(get_graph(doc)) == outline(alone)
        scores = [sent.score for sent in get_graph(doc).claims]
        assert scores == pytest.approx([sent.score for sent in alone.claims], abs=2e-4)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        (" ", "  "),
        (" needs ", "\nneeds\t"),
        ("will pay.", "will pay.\n"),
        ("The p", "\n The p"),
    ],
)
def test_white_space_changes_no_score(trained, old, new):
    def scores(text):
        graph = get_graph(trained(text))
        return [x.score for x in (*graph.claims, *graph.propositions, *graph.links)]

    text = GRAPHS[2].text + " So it must, and it will pay."
    assert scores(text.replace(old, new)) == pytest.approx(scores(text), abs=2e-4)


def test_a_proposition_of_white_space_is_no_crash(trained):
    doc = trained.make_doc("Close it.\n\n")
    doc.spans["propositions"] = [doc[0:3], doc[3:4]]
    assert len(trained(doc).spans["propositions"]) == 2


def test_the_callers_propositions_are_kept_and_related(trained):
    doc = trained.make_doc(GRAPHS[0].text)
    doc.spans["propositions"] = [doc[5:10], doc[0:5]]
    doc = trained(doc)
    assert [span.label_ for span in doc.spans["propositions"]] == ["proposition"] * 2
    assert relations(doc) == [
        ("Children need more sleep.", "support", "Schools should start later.")
    ]


def test_nothing_is_added_to_the_callers_propositions(trained):
    doc = trained.make_doc(GRAPHS[0].text)
    doc.spans["propositions"] = [doc[1:3]]
    assert [span.text for span in trained(doc).spans["propositions"]] == ["should start"]


def test_earlier_predictions_are_replaced_around_an_added_span(trained):
    doc = trained(GRAPHS[1].text)
    before = get_graph(doc)
    assert get_graph(trained(doc)) == before
    doc.spans["propositions"] = [doc[0:2], doc.spans["propositions"][0]]
    texts = [span.text for span in trained(doc).spans["propositions"]]
    assert texts == ["Good morning", "The road is old,", "so we must close it."]


def test_no_proposition_crosses_a_paragraph_break(trained):
    doc = trained("Schools should\n\nstart later. Children need\n\nmore sleep.")
    assert not any("\n" in span.text for span in doc.spans["propositions"])
    assert len(list(doc.sents)) == 4


def test_predictions_survive_a_default_docbin(trained):
    doc = trained(GRAPHS[2].text)
    (back,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("en").vocab)
    assert get_graph(back) == get_graph(doc)
    assert relations(back) == relations(doc) != []


def test_docs_carry_no_vectors(trained):
    doc = trained(GRAPHS[0].text)
    assert doc.tensor.size == 0
    assert not doc.user_data


def test_predict_leaves_the_doc_alone(trained):
    doc = make_doc(trained, GRAPHS[0].without("relations", "claims"))
    raw = trained.make_doc(GRAPHS[0].text)
    before = doc.to_bytes(), raw.to_bytes()
    for name in HEADS:
        trained.get_pipe(name).predict([doc, raw])
    assert (doc.to_bytes(), raw.to_bytes()) == before


def test_gold_spans_inside_a_raw_token_still_count(trained):
    gold = annotated("[Close it.]{because it is old.}", (1, "support", 0))
    (example,) = examples_of(trained, [gold])
    assert "it.because" in [token.text for token in example.predicted]
    rows = trained.evaluate([example])["cats_f_per_type"]
    assert "support (all pairs)" in rows


def test_a_relation_beyond_max_distance_counts_as_missed(trained):
    gold = annotated("[We agree.] " + "{It is old.} " * 30, (30, "attack", 0))
    assert (
        trained.evaluate(examples_of(trained, [gold]))["cats_f_per_type"]["attack (all pairs)"]["r"]
        == 0
    )


@pytest.mark.parametrize(
    ("gold", "idle"),
    [
        (GRAPHS[0].without("claims"), {"claim_classifier"}),
        (GRAPHS[0].without("relations"), {"relation_classifier"}),
        (GRAPHS[0].without("propositions"), {"proposition_finder", "relation_classifier"}),
        (replace(GRAPHS[0], assembled=True), {"proposition_finder"}),
    ],
)
def test_an_absent_layer_gives_no_loss(tiny_encoder, gold, idle):
    nlp = overfit(build(tiny_encoder), steps=0)
    losses = nlp.update(examples_of(nlp, [gold]))
    assert {name for name in HEADS if losses[name] == 0} == idle


def test_a_label_that_was_not_annotated_is_not_punished(trained):
    gold = replace(GRAPHS[0], relation_labels=("support",))
    (target,) = trained.get_pipe("relation_classifier")._targets(
        [(trained.make_doc(gold.text), gold)]
    )
    assert trained.get_pipe("relation_classifier").labels == ("attack", "support")
    assert target.allowed.tolist() == [[True, True, False], [False, False, True]]


def test_labels_are_open(tiny_encoder):
    def renamed(gold):
        propositions = tuple(replace(p, label=f"Ä {p.label}") for p in gold.propositions)
        links = tuple(replace(link, label=link.label.upper()) for link in gold.links)
        return replace(gold, propositions=propositions, links=links)

    golds = [renamed(gold) for gold in GRAPHS]
    nlp = overfit(build(tiny_encoder), golds)
    assert outline(get_graph(nlp(golds[2].text))) == outline(golds[2])
    with pytest.raises(ArgmineError, match=r"knows the labels .* but the data has \['claim'"):
        nlp.update(examples_of(nlp))


def test_calibration_undoes_a_bad_threshold_and_is_saved(trained, tmp_path):
    trained.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    for name in ("claim_classifier", "relation_classifier"):
        pipe = nlp.get_pipe(name)
        pipe.cfg["bias"] = dict.fromkeys(pipe.labels, -100.0)
    nlp.to_disk(tmp_path)
    saved = spacy.load(tmp_path)
    assert not saved(GRAPHS[2].text)._.arg_relations
    assert not saved(GRAPHS[2].text, disable=["relation_classifier"])[:]._.is_claim

    for name in ("claim_classifier", "relation_classifier"):
        nlp.get_pipe(name).calibrate(examples_of(nlp))
    doc = nlp(GRAPHS[2].text)
    assert outline(get_graph(doc)) == outline(GRAPHS[2])
    assert doc[:]._.is_claim


def test_clear_errors(tiny_encoder):
    with pytest.raises(ArgmineError, match=r"call nlp\.initialize"):
        build(tiny_encoder)("Not trained.")
    with pytest.raises(ArgmineError, match="cannot load the encoder 'no/such-encoder'"):
        overfit(build("no/such-encoder"))
    with pytest.raises(ArgmineError, match="none of the 4 training documents has relations"):
        overfit(build(tiny_encoder), [gold.without("relations") for gold in GRAPHS])
    nlp = build(tiny_encoder)
    nlp.remove_pipe("transformer")
    nlp.add_pipe("argmine_claim_classifier", "orphan", first=True)
    with pytest.raises(ArgmineError, match="no transformer to listen to"):
        overfit(nlp)


def test_the_callers_tokens_are_used(trained):
    words = ["Schools should", "start", "later", "."]
    doc = trained(Doc(trained.vocab, words=words, spaces=[True, True, False, False]))
    assert [token.text for token in doc] == words
    assert numpy.isfinite(doc[:]._.claim_score)


@pytest.mark.parametrize("pair", [True, False], ids=["pair model", "context model"])
def test_sampled_pairs_teach_what_their_docs_would(tiny_encoder, pair):
    pairs = [
        TextPair("They cost money.", "attack", "The park needs lights."),
        TextPair("The road is old.", None, "We must close it.", ("support",)),
        TextPair("Thank you.", None, "The road is old."),
    ]
    nlp = overfit(build(tiny_encoder, pair=pair, heads=["relation_classifier"]), steps=0)
    as_docs = [Example(*[make_doc(nlp, pair_graph(*x))] * 2) for x in pairs]
    losses = []
    for examples in (as_docs, [make_pairs_example(nlp.vocab, pairs)]):
        fix_random_seed(0)
        losses.append(nlp.update(examples, sgd=False)["relation_classifier"])
    assert losses[0] == pytest.approx(losses[1]) and losses[0] > 0
    with pytest.raises(ArgmineError, match="rebuts"):
        nlp.update([make_pairs_example(nlp.vocab, [TextPair("a", "rebuts", "b")])])


def test_what_is_kept_between_epochs_follows_the_gold_and_the_sentences(tiny_encoder):
    nlp = overfit(build(tiny_encoder), steps=0)

    def losses(example):
        fix_random_seed(0)
        return nlp.update([example], sgd=False)

    (kept,), gold = examples_of(nlp, GRAPHS[2:3]), GRAPHS[2]
    first = losses(kept)
    assert losses(kept) == first
    edited = replace(gold, links=gold.links[:1])
    set_graph(kept.reference, edited)
    (fresh,) = examples_of(nlp, [edited])
    assert losses(kept) == losses(fresh) != first
    (cut,) = examples_of(nlp, [edited])
    for example in (kept, cut):
        example.predicted[2].is_sent_start = True
    assert losses(kept) == losses(cut) != losses(fresh)
