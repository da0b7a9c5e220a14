"""What a grid will take. Timing a few steps of each model also fetches it."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from timeit import timeit
from typing import Any

import numpy
from numpy.random import default_rng
from spacy.training import Example

from spacy_argmine.experiments._grid import STUDIES, Experiment
from spacy_argmine.experiments._records import Cell
from spacy_argmine.experiments._runner import state, working_on
from spacy_argmine.experiments._training import class_scores, count_steps, train_classifier
from spacy_argmine.experiments._workspace import Workspace
from spacy_argmine.graph import Graph, make_doc
from spacy_argmine.models import activate_gpu
from spacy_argmine.sampling import DEFAULT_ENCODER, embed, sampler_config


def plan_cells(
    experiment: Experiment,
    only: Sequence[str],
    notify: Callable[[str], None],
    *,
    estimate: bool = True,
    gpu_id: str = "auto",
) -> Iterator[dict[str, Any]]:
    """Yield each chosen cell's index, name, state and, with `estimate`, its seconds."""
    indices = {cell.key: index for index, cell in enumerate(experiment.cells)}
    workspace = Workspace(experiment.store.folder, activate_gpu(gpu_id, notify))
    for cell in experiment.select(only):
        now = state(cell, experiment.store, workspace)
        seconds = _estimate(cell, workspace) if estimate and now != "done" else None
        yield {"index": indices[cell.key], "name": cell.name, "state": now, "seconds": seconds}


def _estimate(cell: Cell, workspace: Workspace) -> float | None:
    """Return a pair or sentence model's seconds if no epoch is spared, once caches are filled."""
    workspace.hashes(cell.config["corpora"])
    for encoder in _sentence_encoders(cell.config):
        workspace.once(["fetched", encoder], partial(embed, encoder, ["A text."]))
    study = STUDIES[cell.study][1]
    if cell.kind != "training" or not hasattr(study, "workload"):
        return None
    load, settings = study.workload(cell.config, workspace), cell.config["training"]
    key = ["speed", cell.config["model"], settings, cell.config["train"], cell.axes.get("units")]
    training, prediction = workspace.once(key, lambda: _time(cell, load.sample, workspace))
    steps, between_checks = count_steps(settings, load.epoch)
    trained = min(load.epoch * settings["epochs"], steps * settings["batch_size"])
    checks = math.ceil(steps / between_checks) if settings["patience"] else 0
    return trained * training + (checks * load.dev + load.test) * prediction


def _time(cell: Cell, sample: Sequence[Graph], workspace: Workspace) -> tuple[float, float]:
    """Return the seconds to learn from one example, and to predict one."""
    settings = {**cell.config["training"], "epochs": 1}
    size = settings["batch_size"]
    batch = [sample[i] for i in default_rng(0).integers(len(sample), size=size)]
    with working_on(cell, workspace):
        config = {**cell.config, "training": settings}
        if "sampler" in config:  # The sample is pairs already, and needs no negatives.
            config |= {"sampler": sampler_config("ub"), "negative_share": 0.0}
        nlp = train_classifier(config, batch, None, size, workspace.gpu_id)
        examples = [Example(nlp.make_doc(graph.text), make_doc(nlp, graph)) for graph in batch]
        training = timeit(lambda: nlp.update(examples), number=2) / 2
        texts = [text for graph in batch for text in graph.text.split("\n\n", 1)]
        pairs = numpy.arange(len(texts)).reshape(-1, 2) if "sampler" in config else None
        prediction = timeit(lambda: class_scores(nlp, texts, pairs), number=1)
    return training / size, prediction / size


def _sentence_encoders(block: Any) -> Iterator[str]:
    """Yield those of the similarity samplers in a config, however deep they lie in mixtures."""
    if isinstance(block, Mapping):
        if str(block.get("@samplers")).startswith("argmine.SimilaritySampler") or "stsb" in block:
            yield block.get("encoder", DEFAULT_ENCODER)
        for value in block.values():
            yield from _sentence_encoders(value)
