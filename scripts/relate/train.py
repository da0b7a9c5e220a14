"""Training the pair model, for scripts/build_ready.py."""

import sys
from pathlib import Path

import numpy
from spacy.language import Language

from open_corpora import open_corpus, save_with_card
from relate.pairs import crossed, linked_pairs, sample, training_pairs
from spacy_argmine import relate
from spacy_argmine.corpora import CATALOGUE, Corpus
from spacy_argmine.training import fit, read_config

NONE_ACROSS_TOPICS = 0.94
OWN_DATA = "model-written, model-labelled comments and posts of our own"


def train_relate(folder: Path, settings: dict | None = None) -> Path:
    """Train the pair model and save it in `folder`, unless it is there already."""
    if not folder.exists():
        config = read_config("ready-relate", settings or {})
        sizes = config["vars"]["pairs"]
        sources = {name: open_corpus(name) for name in sizes if name in CATALOGUE}
        graphs = {name: corpus.splits["train"] for name, corpus in sources.items()}
        pairs = training_pairs(graphs, sizes, config["system"]["seed"])
        nlp = fit(config, {"train": [pair.graph() for pair in pairs]}, log=sys.stderr)
        calibrate(nlp, list(sources.values()))
        save_with_card(nlp, folder, sources, OWN_DATA)
    return folder


def calibrate(nlp: Language, sources: list[Corpus]) -> None:
    """Lower both labels until `NONE_ACROSS_TOPICS` of dev's pairs across topics get none."""
    devs = (c.splits["dev"] for c in sources if c.splits["dev"][0].assembled)
    pairs = crossed([pair for dev in devs for pair in sample(list(linked_pairs(dev)), 250)])
    scores = [answer.scores for answer in relate([pair[:2] for pair in pairs], nlp)]
    odds = [max(each["support"], each["attack"]) / max(each["none"], 1e-4) for each in scores]
    shift = round(float(numpy.log(max(numpy.quantile(odds, NONE_ACROSS_TOPICS), 1))), 2)
    pipe = nlp.get_pipe("relation_classifier")
    pipe.cfg["bias"] = dict.fromkeys(pipe.labels, -shift)
