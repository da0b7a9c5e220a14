"""What spaCy's users expect of any component."""

import copy
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
import spacy
from thinc.api import Adam

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph
from tiny_models import save_deberta
from toy import GRAPHS, HEADS, annotated, build, build_on_seam, examples_of, overfit

TEXTS = [graph.text for graph in GRAPHS]


def with_claim_model(nlp, architecture, **settings):
    model = {"@architectures": f"argmine.{architecture}", **settings}
    nlp.replace_pipe("claim_classifier", "argmine_claim_classifier", config={"model": model})
    return nlp


LISTENER = {"@architectures": "argmine.TransformerListener.v1"}
PIPELINES = {
    "context": lambda e: build(e, frozen=False),
    "adapters": lambda e: build_on_seam(e, cut=0.5, adapter_rank=2),
    "pair": lambda e: build_on_seam(e, "pair"),
    "pooled": lambda e: with_claim_model(build(e), "PooledClaimModel.v1", tok2vec=LISTENER),
    "sentence": lambda e: build_on_seam(e, "sentence"),
}


@pytest.fixture(scope="module")
def with_dropout(tiny_encoder, tmp_path_factory):
    return save_deberta(tmp_path_factory.mktemp("deberta"), tiny_encoder)


@pytest.fixture
def busy_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.parametrize("name", PIPELINES)
def test_eight_threads_give_the_results_of_one(with_dropout, busy_threads, name):
    nlp = overfit(PIPELINES[name](with_dropout), steps=1)
    nlp.update(examples_of(nlp), drop=0.3)
    texts = TEXTS * 6
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda text: get_graph(nlp(text)), texts))
    assert together == [get_graph(nlp(text)) for text in TEXTS] * 6


def test_no_vector_outlives_its_call(tiny_encoder):
    nlp = overfit(build(tiny_encoder, frozen=False), steps=1)
    call = nlp.get_pipe("transformer")._call
    assert (call.vectors, call.backprops) == ({}, [])
    doc, head = nlp(TEXTS[0]), nlp.get_pipe("claim_classifier")
    assert not call.vectors
    before = head.predict([doc])[0][1]
    nlp.get_pipe("transformer").model.shims[0]._model.embeddings.LayerNorm.bias.data[0] += 5
    assert not numpy.allclose(head.predict([doc])[0][1], before)


def test_a_head_that_is_sourced_alone_is_saved_with_its_encoder(trained, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("claim_classifier", source=trained)
    expected = [sent._.claim_score for sent in trained(TEXTS[0]).sents]
    for folder in (tmp_path / "once", tmp_path / "twice"):
        nlp.to_disk(folder)
        nlp = spacy.load(folder)
        assert [claim.score for claim in get_graph(nlp(TEXTS[0])).claims] == expected


def test_a_sourced_head_keeps_its_encoder_beside_one_that_it_does_not_hear(trained, tmp_path):
    expected = [sent._.claim_score for sent in trained(TEXTS[0]).sents]
    own = {"components.claim_classifier.model.tok2vec.upstream": "transformer"}
    trained.to_disk(tmp_path / "source")
    source = spacy.load(tmp_path / "source", config=own)
    nlp = spacy.blank("en")
    nlp.add_pipe("transformer", "other", source=spacy.load(tmp_path / "source"))
    nlp.add_pipe("claim_classifier", source=source)
    nlp.to_disk(tmp_path / "both")
    claims = get_graph(spacy.load(tmp_path / "both")(TEXTS[0])).claims
    assert [claim.score for claim in claims] == expected


@pytest.mark.parametrize(
    "file", ["transformer/cfg", "claim_classifier/model", "relation_classifier/cfg"]
)
def test_a_missing_file_is_an_error(trained, tmp_path, file):
    trained.to_disk(tmp_path)
    (tmp_path / file).unlink()
    with pytest.raises(ArgmineError, match=f"{file}: .* missing"):
        spacy.load(tmp_path)
    shutil.rmtree(tmp_path)


def test_add_label_keeps_what_was_learned_and_the_label_can_be_learned(trained):
    nlp, optimizer = copy.deepcopy(trained), Adam(0.01)
    nlp.update(examples_of(nlp), sgd=optimizer)
    before = [p[:3] for text in TEXTS for p in get_graph(nlp(text)).pairs]
    relations = nlp.get_pipe("relation_classifier")
    assert [relations.add_label(label) for label in ("restate", "support")] == [1, 0]
    assert nlp.get_pipe("proposition_finder").add_label("example") == 1
    assert [p[:3] for text in TEXTS for p in get_graph(nlp(text)).pairs] == before

    new = annotated("[The road is old.] {It is not new.}", (1, "restate", 0))
    for _ in range(25):
        nlp.update(examples_of(nlp, [new]), sgd=optimizer)
    assert [r.label for r in nlp(new.text)._.arg_relations] == ["restate"]
    with pytest.raises(ArgmineError, match="only tells claims"):
        nlp.get_pipe("claim_classifier").add_label("fact")


def test_a_label_that_is_added_first_joins_those_of_the_data(tiny_encoder):
    nlp = build(tiny_encoder)
    nlp.get_pipe("relation_classifier").add_label("restate")
    labels = overfit(nlp, steps=1).get_pipe("relation_classifier").labels
    assert labels == ("restate", "attack", "support")


@pytest.mark.parametrize("name", HEADS)
def test_get_loss_takes_what_predict_gives(trained, name):
    head, examples = trained.get_pipe(name), examples_of(trained)
    answers = head.predict([trained(text) for text in TEXTS])
    loss, gradient = head.get_loss(examples, answers)
    assert gradient.shape == numpy.concatenate([a[1] for a in answers if a]).shape
    wrong = [a and (a[0], -a[1]) for a in answers]
    assert 0 <= 10 * loss < head.get_loss(examples, wrong)[0]
    bare = examples_of(trained, [graph.without("claims", "propositions") for graph in GRAPHS])
    assert not head.get_loss(bare, wrong)[1].round(5).any()


def test_links_are_also_learned_between_predicted_spans(trained):
    doc, head = trained.make_doc(TEXTS[0]), trained.get_pipe("relation_classifier")
    doc.spans["propositions"] = [doc[0:4], doc[5:6], doc[6:10]]
    _, own = head._training_targets([(doc, GRAPHS[0])])
    linked = own.query.pairs[~own.allowed[:, 0]]
    assert linked.tolist() == [[2, 0]]
