"""spaCy's training loop, with the best weights kept in memory and a way to go on after a stop."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, TextIO

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example, loop
from spacy.util import fix_random_seed, registry, resolve_dot_names
from tqdm import tqdm

from spacy_argmine.errors import ArgmineError
from spacy_argmine.pipeline.transformer import encoding_once
from spacy_argmine.training import hooks
from spacy_argmine.training._progress import Progress

Evaluate = Callable[[], tuple[float, dict[str, Any]]]
ScoreDev = Callable[[Language], dict[str, float]]

_NOT_SCORED = -math.inf
_LOOP_SETTINGS = (
    "accumulate_gradient",
    "annotating_components",
    "before_update",
    "dropout",
    "eval_frequency",
    "max_steps",
    "patience",
)


def run_loop(
    nlp: Language,
    checkpoint: Path | None,
    log: TextIO,
    *,
    calibrate: bool,
    score_dev: ScoreDev | None = None,
) -> Language:
    """Train an initialized pipeline as `spacy train` would, and leave it with its best weights."""
    config = nlp.config.interpolate()
    if config["training"]["seed"] is not None:
        fix_random_seed(config["training"]["seed"])
    settings = registry.resolve(config["training"], schema=ConfigSchemaTraining)
    names = [settings["train_corpus"], settings["dev_corpus"]]
    read_train, read_dev = resolve_dot_names(config, names)
    has_dev = next(iter(read_dev(nlp)), None) is not None
    progress = Progress(nlp, settings, checkpoint, log)

    # One evaluation, at the very end, would have nothing to choose between.
    only_once = 0 < settings["max_steps"] <= settings["eval_frequency"]
    chooses = bool(has_dev or score_dev) and not only_once
    settings["patience"] = settings["patience"] if chooses else 0
    evaluate = loop.create_evaluation_callback(nlp, read_dev, settings["score_weights"])
    if score_dev:
        evaluate = partial(_weighted, score_dev, nlp, settings["score_weights"])
    evaluate = encoding_once(nlp)(evaluate)
    batches = loop.create_train_batches(
        nlp, read_train, settings["batcher"], settings["max_epochs"]
    )
    steps = loop.train_while_improving(
        nlp,
        settings["optimizer"],
        _emptied(batches, progress.resumed_at),
        _evaluations(evaluate if chooses else None, settings["eval_frequency"], progress).__next__,
        exclude=settings["frozen_components"],
        **{key: settings[key] for key in _LOOP_SETTINGS},
    )
    last = _follow(nlp, settings, (info for _, info, _ in steps), progress, log)
    if progress.history and progress.history[-1]["step"] < last["step"]:
        last["score"], last["other_scores"] = evaluate()
        progress.record(last)
    progress.finish(last["step"])

    if calibrate and has_dev:
        hooks.calibrate(nlp)
    if settings["before_to_disk"] is hooks.calibrate:
        return nlp
    return loop.create_before_to_disk_callback(settings["before_to_disk"])(nlp)


def _weighted(
    score_dev: ScoreDev, nlp: Language, weights: dict[str, float | None]
) -> tuple[float, dict[str, Any]]:
    scores = score_dev(nlp)
    total = sum(value * (weights.get(key) or 0.0) for key, value in scores.items())
    return total, scores


def _emptied(
    batches: Iterable[tuple[int, list[Example]]], done: int
) -> Iterator[tuple[int, list[Example]]]:
    """Empty the batches that an earlier run learned, so that only the schedules go through them."""
    for step, (epoch, batch) in enumerate(batches):
        state = random.getstate()
        yield epoch, batch if step > done else []
        # spaCy shuffles with the global generator, which even an import may draw from.
        random.setstate(state)


def _evaluations(
    evaluate: Evaluate | None, frequency: int, progress: Progress
) -> Iterator[tuple[float, dict[str, Any]]]:
    """Yield each evaluation. Neither the untrained model nor a resumed step is scored."""
    known = {entry["step"]: entry["score"] for entry in progress.history}
    for step in count(0, frequency):
        needed = step > max(progress.resumed_at, 0)
        yield evaluate() if evaluate and needed else (known.get(step, _NOT_SCORED), {})


def _follow(
    nlp: Language,
    settings: dict[str, Any],
    steps: Iterable[dict[str, Any]],
    progress: Progress,
    log: TextIO,
) -> dict[str, Any]:
    """Take the steps, and tell the logger and `progress` of each. Returns the last."""
    with nlp.select_pipes(disable=settings["frozen_components"]):
        log_step, finalize = settings["logger"](nlp, log, log)
        learners = [name for name, pipe in nlp.pipeline if getattr(pipe, "is_trainable", False)]
    # The console logger draws its own bar only after its first row.
    bar = tqdm(desc="Training", total=settings["max_steps"], file=log, leave=False, disable=None)
    try:
        for info in steps:
            if not all(map(math.isfinite, info["losses"].values())):
                raise ArgmineError("the loss is no longer a number. Lower the learning rate.")
            if info["other_scores"]:
                bar.close()
                info["losses"] = dict.fromkeys(learners, 0.0) | info["losses"]
                progress.record(info)
            progress.step_taken(info["step"])
            if info["step"] > progress.resumed_at:
                log_step(info if info["other_scores"] else None)
            bar.update()
    finally:
        bar.close()
        finalize()
    return info
