"""A rule-based pipeline with the shape of a real one, and gold graphs for it."""

from dataclasses import replace
from itertools import pairwise

import spacy
from spacy.language import Language

from spacy_argmine.graph import Claim, Graph, Link, Proposition, get_graph, set_graph
from spacy_argmine.graph._segments import set_sentences

GOLD = {"propositions": "gold", "types": "gold", "relations": "gold"}


def argument(*sentences, edges=((1, "support", 0),), joiner=" ", **fields):
    """Each sentence is a proposition, and the first is the claim."""
    propositions, start = [], 0
    for i, sentence in enumerate(sentences):
        label = "premise" if i else "claim"
        propositions.append(Proposition(f"g{i}", ((start, start + len(sentence)),), label))
        start += len(sentence) + len(joiner)
    links = tuple(Link(f"l{i}", (f"g{s}",), f"g{t}", x) for i, (s, x, t) in enumerate(edges))
    graph = Graph(joiner.join(sentences), tuple(propositions), links, layers=GOLD, **fields)
    return graph.with_claims()


def arguments(count, topic="Bridge"):
    """The stand-in finds one of each document's two links, and invents one."""
    return [
        argument(
            f"{topic} {n} should close.",
            "Its deck is cracked.",
            "But traffic would suffer.",
            edges=[(1, "support", 0), (2, "attack", 0)],
        )
        for n in range(count)
    ]


class Encoder:
    def __init__(self):
        self.texts = []

    def __call__(self, doc):
        self.texts.append(doc.text)
        doc.user_data["encoded"] = True
        return set_sentences(doc)


def classify_claims(doc):
    claims = tuple(Claim(s.start_char, s.end_char, "should" in s.text, 0.9) for s in doc.sents)
    return annotate(doc, ["claims"], claims=claims)


def find_propositions(doc):
    if "propositions" in doc.spans or not len(doc):
        return doc
    propositions = tuple(
        Proposition(f"p{i}", ((s.start_char, s.end_char),), "premise" if i else "claim", 0.9)
        for i, s in enumerate(doc.sents)
    )
    return annotate(doc, ["propositions", "types"], propositions=propositions)


class Relater:
    """Each proposition is linked to the one before it."""

    def __init__(self, label):
        self.labels = (label,)

    def __call__(self, doc):
        assert doc.user_data["encoded"]
        links = tuple(
            Link(f"r{i}", (source,), target, self.labels[0], 0.9)
            for i, (target, source) in enumerate(pairwise(get_graph(doc).extents))
        )
        return annotate(doc, ["relations"], links=links)


def annotate(doc, layers, **fields):
    graph = get_graph(doc)
    layers = {**graph.layers, **dict.fromkeys(layers, "predicted")}
    set_graph(doc, replace(graph, layers=layers, **fields))
    return doc


Language.factory("stand_in_encoder", func=lambda nlp, name: Encoder())
Language.factory("stand_in_relater", func=lambda nlp, name, label: Relater(label))
Language.component("stand_in_claims", func=classify_claims)
Language.component("stand_in_finder", func=find_propositions)


def pipeline(*, without=(), relater="relation_classifier", label="support"):
    nlp = spacy.blank("en")
    nlp.add_pipe("stand_in_encoder", "encoder")
    nlp.add_pipe("stand_in_claims", "claim_classifier")
    nlp.add_pipe("stand_in_finder", "proposition_finder")
    nlp.add_pipe("stand_in_relater", relater, config={"label": label})
    for name in without:
        nlp.remove_pipe(name)
    return nlp
