import numpy
import pytest
import spacy
from scipy.special import softmax
from thinc.api import Adam

from spacy_argmine.ready.pairs import pair_query

# In the order of the component's columns.
SOURCES = {"rain": "none", "never": "attack", "yes": "support"}


@pytest.fixture(scope="session")
def pair_pipeline(tiny_encoder, tmp_path_factory):
    """A user's own pair pipeline, in which one word decides the label."""
    pairs = [
        (" ".join([word] * length), f"we should close the road {when}")
        for word in SOURCES
        for length in (1, 8, 40)
        for when in ("now", "today")
    ]
    query, wanted = pair_query(pairs), numpy.eye(3, dtype="f").repeat(6, axis=0)
    encoder = {"@misc": "argmine.Encoder.v1", "name": tiny_encoder, "lr_scale": 0.3}
    model = {"@architectures": "argmine.PairRelationModel.v2", "encoder": encoder}
    spacy.util.fix_random_seed(0)
    nlp, optimizer = spacy.blank("en"), Adam(0.02)
    pipe = nlp.add_pipe(
        "argmine_relation_classifier", "relation_classifier", config={"model": model}
    )
    pipe.add_label("attack")
    pipe.add_label("support")
    pipe.model.set_dim("nO", 3)
    pipe.model.initialize(X=[query])
    for _ in range(80):
        scores, backprop = pipe.model.begin_update([query])
        backprop((softmax(scores, axis=1) - wanted) / len(pairs))
        pipe.model.finish_update(optimizer)
    folder = tmp_path_factory.mktemp("pairs") / "own"
    nlp.to_disk(folder)
    return folder
