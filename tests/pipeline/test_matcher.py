import re

import numpy
import spacy
from spacy.training import Example

from spacy_argmine.graph import Graph, Link, Proposition, set_graph

TEXTS = [
    *("More buses please.", "The wait is too long."),
    *("No more buses.", "Cut the empty routes."),
    *("Plant trees.", "The street needs shade."),
]


def test_it_learns_a_few_points_and_is_the_same_after_saving(tiny_encoder, tmp_path):
    text, nlp = "\n".join(TEXTS), spacy.blank("en")
    lines = enumerate(re.finditer(".+", text))
    propositions = tuple(Proposition(f"p{i}", (line.span(),)) for i, line in lines)
    links = tuple(Link(f"r{i}", (f"p{i}",), f"p{i + 1}", "match") for i in (0, 2, 4))
    example = Example(nlp.make_doc(text), nlp.make_doc(text))
    layers = {"propositions": "gold", "relations": "gold"}
    set_graph(example.reference, Graph(text, propositions, links, layers=layers))
    encoder = {"name": tiny_encoder, "lr_scale": 3.0}
    nlp.add_pipe("argmine_matcher", "matcher", config={"model": {"encoder": encoder}})
    optimizer = nlp.initialize()
    for _ in range(60):
        nlp.update([example], sgd=optimizer)
    assert nlp.evaluate([example])["matches_ap"] == 1.0
    nlp.to_disk(tmp_path)
    vectors = numpy.stack([doc.vector for doc in spacy.load(tmp_path).pipe(TEXTS)])
    assert numpy.allclose(vectors, nlp.get_pipe("matcher").encode(TEXTS), atol=1e-3)
    assert (vectors @ vectors.T - numpy.eye(6)).argmax(1).tolist() == [1, 0, 3, 2, 5, 4]
    assert spacy.load(tmp_path).resume_training().learn_rate > 0
