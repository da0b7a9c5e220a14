"""Training a pair or sentence model as both papers do: by epochs, on single examples."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy
import thinc.api
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_argmine.experiments._cell import Config
from spacy_argmine.graph import Graph
from spacy_argmine.training import fit

CLASSIFIER = "classifier"
_DOCS_AT_ONCE = 512


class Workload(NamedTuple):
    """Typical examples of a training cell, and how many it has in an epoch, in dev and in tests."""

    sample: Sequence[Graph]
    epoch: int
    dev: int
    test: int


def count_steps(settings: Config, epoch: int) -> tuple[int, int]:
    """Return the most steps that a cell takes, and those from one scoring of dev to the next."""
    in_epoch = math.ceil(epoch / settings["batch_size"])
    steps = settings["epochs"] * in_epoch
    return min(steps, settings["max_steps"] or steps), settings.get("eval_frequency", in_epoch)


def train_classifier(
    config: Config,
    train: Sequence[Graph],
    dev: Sequence[Graph],
    epoch: int,
    gpu_id: int,
    batcher: Config | None = None,
) -> Language:
    """Return a training cell's pipeline, uncalibrated. `epoch` counts the examples in one."""
    settings = config["training"]
    steps, between_checks = count_steps(settings, epoch)
    if "sampler" in config:
        components = {CLASSIFIER: {"factory": "argmine_relation_classifier"}}
        weights = {"relations_ap": 1.0}
    else:
        # A unit has no line break, so this leaves each as one sentence.
        whole: Any = {"factory": "sentencizer", "punct_chars": ["\n"], "scorer": None}
        components = {"units": whole, CLASSIFIER: {"factory": "argmine_claim_classifier"}}
        weights = {"claims_macro_f": 1.0, "claims_f": 0.0, "sents_f": 0.0}
    components[CLASSIFIER]["model"] = config["model"]
    reader = {"@readers": "argmine.Corpus.v1"}
    sections = {
        "paths": {"train": None, "dev": None},
        # These models read a text, and not its tokens, so the language makes no difference.
        "nlp": {"lang": "xx", "pipeline": list(components), "batch_size": _DOCS_AT_ONCE},
        "components": components,
        "corpora": {part: {**reader, "path": f"${{paths.{part}}}"} for part in ("train", "dev")},
        "training": {
            "seed": config["seed"],
            "gpu_allocator": "pytorch",
            "dropout": float(settings["dropout"]),
            "optimizer": settings["optimizer"],
            "batcher": {
                **(batcher or {"@batchers": "spacy.batch_by_sequence.v1"}),
                "size": settings["batch_size"],
            },
            "max_steps": steps,
            "eval_frequency": between_checks,
            "patience": (settings["patience"] or 0) * between_checks,
            "annotating_components": list(components)[:-1],
            "score_weights": weights,
        },
    }
    splits = {"train": train, "dev": dev if settings["patience"] else ()}
    recipe = thinc.api.Config(sections, is_interpolated=False)
    return fit(recipe, splits, gpu_id=gpu_id, calibrate=False)


def class_scores(nlp: Language, docs: Iterable[Doc]) -> numpy.ndarray:
    """Return a row for each Doc of one pair or unit. The first column is for no label."""
    classifier: Any = nlp.get_pipe(CLASSIFIER)
    rows = [numpy.empty((0, 1 + len(classifier.labels)), dtype="float32")]
    for batch in minibatch(nlp.pipe(docs, disable=[CLASSIFIER]), _DOCS_AT_ONCE):
        rows += [scores for _, scores in classifier.predict(batch)]
    return numpy.concatenate(rows)
