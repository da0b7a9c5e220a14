"""Training the matcher and its checker, for scripts/build_ready.py."""

import sys
from pathlib import Path
from random import Random
from statistics import fmean

import spacy
from spacy.language import Language

from matcher.checks import checked_pairs
from matcher.examples import CORPORA, OWN_DATA, draw_groups, to_graph
from open_corpora import save_with_card
from spacy_argmine.training import fit, read_config

ADAPTER_SHARE = 0.6


def train_matcher(folder: Path) -> Path:
    """Train the matcher and save it in `folder`, unless it is there already."""
    if not folder.exists():
        graphs = list(map(to_graph, draw_groups(rounds=3)))
        nlp = fit(read_config("ready-matcher", {}), {"train": graphs}, log=sys.stderr)
        shrink_adapters(nlp)
        save_with_card(nlp, folder, CORPORA, OWN_DATA)
    return folder


def shrink_adapters(nlp: Language) -> None:
    """Move the matcher back toward its untuned encoder, which knows more subjects than our data."""
    for name, weight in nlp.get_pipe("matcher").model.shims[0]._model.named_parameters():
        if ".lora_B." in name:
            weight.data *= ADAPTER_SHARE


def train_checker(folder: Path, matcher: Path, relate: Path) -> Path:
    """Teach `relate`'s model which of the matcher's proposals are right, and save it."""
    if not folder.exists():
        encode, random = spacy.load(matcher).get_pipe("matcher").encode, Random(0)
        pairs = [pair for group in draw_groups(1) for pair in checked_pairs(group, encode, random)]
        start = {"@callbacks": "argmine.StartFrom.v1", "pipeline": str(relate)}
        settings = {
            "initialize.before_init": start,
            "training.batcher.negative_share": fmean(pair.label == "none" for pair in pairs),
            "training.batcher.sampler.weights": {"other_topic": 1, "same_topic": 30},
        }
        graphs = [pair.graph() for pair in pairs]
        nlp = fit(read_config("ready-relate", settings), {"train": graphs}, log=sys.stderr)
        nlp.config["initialize"]["before_init"] = None
        nlp.get_pipe("relation_classifier").cfg["bias"] = {}
        save_with_card(nlp, folder, (*CORPORA, "everyday"), OWN_DATA)
    return folder
