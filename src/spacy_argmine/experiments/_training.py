"""Training a pair or sentence model as both papers do: by epochs, on single examples."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, cast

import numpy
import thinc.api
from spacy.language import Language
from spacy.pipeline import TrainablePipe

from spacy_argmine.experiments._workspace import Config
from spacy_argmine.graph import Graph
from spacy_argmine.models import Query
from spacy_argmine.training import fit

CLASSIFIER = "classifier"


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
    score_dev: Callable[[Language], float] | None,
    epoch: int,
    gpu_id: int,
) -> Language:
    """Return a training cell's pipeline, uncalibrated. `epoch` counts the examples in one."""
    settings = config["training"]
    steps, between_checks = count_steps(settings, epoch)
    if "sampler" in config:
        components = {CLASSIFIER: {"factory": "argmine_relation_classifier"}}
        batcher: dict[str, Any] = {"@batchers": "argmine.PairBatcher.v1", "documents": False}
        batcher |= {key: config[key] for key in ("sampler", "negative_share", "seed")}
        measure = "relations_ap"
    else:
        # A unit has no line break, so this leaves each as one sentence.
        whole: Any = {"factory": "sentencizer", "punct_chars": ["\n"], "scorer": None}
        components = {"units": whole, CLASSIFIER: {"factory": "argmine_claim_classifier"}}
        batcher = {"@batchers": "spacy.batch_by_sequence.v1"}
        measure = "claims_macro_f"
    components[CLASSIFIER]["model"] = config["model"]
    reader = {"@readers": "argmine.Corpus.v1"}
    sections = {
        "paths": {"train": None, "dev": None},
        # These models read a text, and not its tokens, so the language makes no difference.
        "nlp": {"lang": "xx", "pipeline": list(components)},
        "components": components,
        "corpora": {part: {**reader, "path": f"${{paths.{part}}}"} for part in ("train", "dev")},
        "training": {
            "seed": config["seed"],
            "gpu_allocator": "pytorch",
            "dropout": float(settings["dropout"]),
            "optimizer": settings["optimizer"],
            "batcher": {**batcher, "size": settings["batch_size"]},
            "max_steps": steps,
            "eval_frequency": between_checks,
            "patience": (settings["patience"] or 0) * between_checks,
            "annotating_components": list(components)[:-1],
            "score_weights": {"claims_f": 0.0, "sents_f": 0.0, measure: 1.0},
        },
    }
    recipe = thinc.api.Config(sections, is_interpolated=False)
    scores = (lambda nlp: {measure: score_dev(nlp)}) if score_dev and settings["patience"] else None
    return fit(recipe, {"train": train}, gpu_id=gpu_id, calibrate=False, score_dev=scores)


def class_scores(
    nlp: Language, texts: Sequence[str], pairs: numpy.ndarray | None = None
) -> numpy.ndarray:
    """Return a row for each pair of the texts, or else each text. The first column is for none."""
    model = cast(TrainablePipe, nlp.get_pipe(CLASSIFIER)).model
    if not len(texts if pairs is None else pairs):
        return numpy.empty((0, model.get_dim("nO")), dtype="float32")
    query = Query.of_texts(texts, numpy.zeros((0, 2), "int64") if pairs is None else pairs)
    return model.ops.to_numpy(model.predict([query]))
