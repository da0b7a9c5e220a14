"""One training run: spaCy's loop, with the best checkpoint kept in memory and then calibrated."""

import math
import sys
from collections.abc import Mapping, Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import spacy
from confection import Config
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.tokens import DocBin
from spacy.training import loop
from spacy.training.initialize import init_nlp
from spacy.util import registry, resolve_dot_names
from tqdm import tqdm

from spacy_argmine.graph import Graph, make_doc
from spacy_argmine.training._examples import reading_once
from spacy_argmine.training.hooks import calibrate

_CHECKPOINTS = 5


def fit(
    config: Config, splits: Mapping[str, Sequence[Graph]], scratch: Path, gpu_id: int
) -> Language:
    """Train on `splits["train"]`. Every choice is made on `splits["dev"]`."""
    config, blank = config.copy(), spacy.blank(config["nlp"]["lang"])
    for split in ("train", "dev"):
        config["paths"][split] = str(scratch / f"{split}.spacy")
        DocBin(docs=(make_doc(blank, g) for g in splits[split])).to_disk(config["paths"][split])
    with reading_once():
        nlp = init_nlp(config, use_gpu=gpu_id)
        _set_length(nlp)
        _train(nlp)
        return calibrate(nlp)


def _set_length(nlp: Language) -> None:
    """Turn `vars.epochs` into steps, since the learning rate falls to zero at the last step."""
    config = nlp.config.interpolate()
    if not (epochs := config.get("vars", {}).get("epochs")):
        return
    (read,) = resolve_dot_names(config, [config["training"]["train_corpus"]])
    batcher = registry.resolve({"batcher": config["training"]["batcher"]})["batcher"]
    steps = max(epochs * sum(1 for _ in batcher(list(read(nlp)))), config["vars"]["min_steps"])
    nlp.config["training"]["eval_frequency"] = frequency = math.ceil(steps / _CHECKPOINTS)
    nlp.config["training"]["max_steps"] = frequency * _CHECKPOINTS


def _train(nlp: Language) -> None:
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"], schema=ConfigSchemaTraining)
    read_train, read_dev = resolve_dot_names(
        config, [settings[f"{s}_corpus"] for s in ("train", "dev")]
    )
    evaluate = loop.create_evaluation_callback(nlp, read_dev, settings["score_weights"])
    # spaCy scores the untrained model too, which only costs time.
    evaluations = chain([lambda: (0.0, {})], repeat(evaluate))
    steps = loop.train_while_improving(
        nlp,
        settings["optimizer"],
        loop.create_train_batches(nlp, read_train, settings["batcher"], settings["max_epochs"]),
        lambda: next(evaluations)(),
        exclude=settings["frozen_components"],
        **{key: settings[key] for key in _LOOP_SETTINGS},
    )
    best = _BestWeights(nlp, settings["score_weights"])
    pace = 0.1 if sys.stderr.isatty() else 15
    total = settings["max_steps"] + 1 if settings["max_steps"] else None
    with tqdm(
        steps, "Training", total, unit="step", mininterval=pace, maxinterval=pace
    ) as progress:
        for _, info, _ in progress:
            if scores := info["other_scores"]:
                best.offer(scores)
                progress.set_postfix(
                    {key: f"{scores[key]:.3f}" for key in best.keys & scores.keys()}
                )
    best.restore()


_LOOP_SETTINGS = (
    "accumulate_gradient",
    "annotating_components",
    "before_update",
    "dropout",
    "eval_frequency",
    "max_steps",
    "patience",
)


class _BestWeights:
    """Heads on a frozen encoder are independent, so each keeps its own best checkpoint."""

    def __init__(self, nlp: Language, weights: Mapping[str, float | None]) -> None:
        self._nlp, self._weights = nlp, {key: w for key, w in weights.items() if w}
        self.keys = self._weights.keys()
        learners = {name: p for name, p in nlp.pipeline if getattr(p, "is_trainable", False)}
        shared = any(getattr(pipe, "listeners", ()) for pipe in learners.values())
        self._groups = [tuple(learners)] if shared else [(name,) for name in learners]
        self._models = {name: pipe.model for name, pipe in learners.items()}  # type: ignore[attr-defined]
        self._best: dict[tuple[str, ...], tuple[float, list[bytes]]] = {}

    def offer(self, scores: Mapping[str, Any]) -> None:
        for group in self._groups:
            metas = map(self._nlp.get_pipe_meta, group)
            keys = {key for meta in metas for key in meta.default_score_weights or ()}
            score = sum(self._weights.get(key, 0.0) * scores.get(key, 0.0) for key in keys)
            if group not in self._best or score >= self._best[group][0]:
                self._best[group] = score, [self._models[name].to_bytes() for name in group]

    def restore(self) -> None:
        for group, (_, weights) in self._best.items():
            for name, data in zip(group, weights, strict=True):
                self._models[name].from_bytes(data)
