import numpy
import spacy

from matcher.examples import Statement, to_graph
from spacy_argmine.training import fit, read_config

POINTS = [
    ["More buses please.", "The wait is too long."],
    ["No more buses.", "Cut the empty routes."],
    ["Plant trees.", "The street needs shade."],
]


def test_it_learns_a_few_points_and_is_the_same_after_saving(tiny_encoder, tmp_path):
    graph = to_graph([Statement(text, frozenset(point)) for point in POINTS for text in point])
    settings = {
        "vars.backbone": tiny_encoder,
        "vars.epochs": 60,
        "initialize.after_init.evaluations": 2,
        "components.matcher.model.encoder.cut": 0.0,
        "components.matcher.model.encoder.mixed_precision": False,
        "training.optimizer.learn_rate.initial_rate": 0.005,
    }
    nlp = fit(read_config("ready-matcher", settings), {"train": [graph], "dev": [graph]})
    assert nlp.meta["history"][-1]["score"] == 1.0
    nlp.to_disk(tmp_path)
    texts = [text for point in POINTS for text in point]
    vectors = numpy.stack([doc.vector for doc in spacy.load(tmp_path).pipe(texts)])
    assert numpy.allclose(vectors, nlp.get_pipe("matcher").encode(texts), atol=1e-3)
    assert (vectors @ vectors.T - numpy.eye(6)).argmax(1).tolist() == [1, 0, 3, 2, 5, 4]
    assert spacy.load(tmp_path).resume_training().learn_rate > 0
