"""Four annotated texts, and pipelines small enough to learn them by heart."""

import re

import spacy
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_argmine.graph import Graph, Link, Proposition, make_doc

HEADS = ("claim_classifier", "proposition_finder", "relation_classifier")


def annotated(marked, *links):
    """Square brackets mark a claim and braces a premise. Links name them by their order."""
    text, propositions = "", []
    for part in re.split(r"(\[.*?\]|\{.*?\})", marked):
        if part[:1] in ("[", "{"):
            label, part = "claim" if part[0] == "[" else "premise", part[1:-1]
            extent = len(text), len(text) + len(part)
            propositions.append(Proposition(f"p{len(propositions)}", (extent,), label))
        text += part
    links = [Link(f"r{i}", (f"p{s}",), f"p{t}", label) for i, (s, label, t) in enumerate(links)]
    layers = dict.fromkeys(("propositions", "types", "relations"), "gold")
    return Graph(text, tuple(propositions), tuple(links), layers=layers).with_claims()


GRAPHS = [
    annotated("[Schools should start later.] {Children need more sleep.}", (1, "support", 0)),
    annotated("Good morning. {The road is old,} [so we must close it.]", (0, "support", 1)),
    annotated(
        "[The park needs lights.] {They cost money.}\n\n{But the town can pay.}",
        (1, "attack", 0),
        (2, "attack", 1),
    ),
    annotated("Thank you. The meeting is over."),
]


def examples_of(nlp, graphs=GRAPHS):
    return [Example(nlp.make_doc(graph.text), make_doc(nlp, graph)) for graph in graphs]


def build(encoder, *, frozen=True, pair=False, heads=HEADS, context=None, **settings):
    """`context` holds settings for the context models, and `settings` for their encoder."""
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("argmine_sentencizer", "sentencizer")
    model = {"encoder": encoder_config(encoder, **{"lr_scale": 0.2, "save": "all", **settings})}
    nlp.add_pipe("argmine_transformer", "transformer", config={"frozen": frozen, "model": model})
    for name in heads:
        config = {"model": context} if context and name != "proposition_finder" else {}
        if pair and name == "relation_classifier":
            own = encoder_config(encoder, lr_scale=1.0, save="all")
            config["model"] = {"@architectures": "argmine.PairRelationModel.v2", "encoder": own}
        nlp.add_pipe(f"argmine_{name}", name, config=config)
    return nlp


def encoder_config(name, **settings):
    return {"@misc": "argmine.Encoder.v1", "name": name, "lr_scale": 0.5, **settings}


def build_on_seam(name, kind="context", **settings):
    """A pipeline whose context, pair or sentence model reads through an `argmine.Encoder.v1`."""
    fix_random_seed(0)
    nlp, encoder = spacy.blank("en"), encoder_config(name, **settings)
    nlp.add_pipe("argmine_sentencizer", "sentencizer")
    if kind == "sentence":
        model = {"@architectures": "argmine.SentenceClaimModel.v2", "encoder": encoder, "width": 8}
        nlp.add_pipe("argmine_claim_classifier", "claim_classifier", config={"model": model})
        return nlp
    model = {"@architectures": "argmine.WindowedTransformer.v2", "encoder": encoder}
    nlp.add_pipe("argmine_transformer", "transformer", config={"frozen": False, "model": model})
    nlp.add_pipe("argmine_claim_classifier", "claim_classifier")
    nlp.add_pipe("argmine_proposition_finder", "proposition_finder")
    pair = {"model": {"@architectures": "argmine.PairRelationModel.v2", "encoder": encoder}}
    config = pair if kind == "pair" else {}
    nlp.add_pipe("argmine_relation_classifier", "relation_classifier", config=config)
    return nlp


def overfit(nlp, graphs=GRAPHS, steps=60):
    examples = examples_of(nlp, graphs)
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.004))
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
    return nlp


def outline(graph):
    """What a prediction must share with gold: no ids and no scores."""
    return (
        {(graph.extents[p.id], p.label) for p in graph.propositions},
        {(graph.extents[p.source], p.label, graph.extents[p.target]) for p in graph.pairs},
    )
