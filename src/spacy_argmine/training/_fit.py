"""The one way to train: spaCy's loop, which keeps the best weights and resumes after a stop."""

import hashlib
import io
import math
import random
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any, TextIO

import spacy
from confection import Config
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.tokens import DocBin
from spacy.training import Example, loop
from spacy.training.initialize import init_nlp
from spacy.util import fix_random_seed, registry, resolve_dot_names
from tqdm import tqdm

from spacy_argmine._atomic import scratch_folder
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, make_doc
from spacy_argmine.pipeline.transformer import encoding_once
from spacy_argmine.training import hooks
from spacy_argmine.training._progress import Progress

Evaluate = Callable[[], tuple[float, dict[str, Any]]]
ScoreDev = Callable[[Language], dict[str, float]]

_LOOP_SETTINGS = "accumulate_gradient annotating_components before_update dropout max_steps"


def fit(
    config: Config,
    splits: Mapping[str, Sequence[Graph]],
    *,
    cache: Path | None = None,
    checkpoints: Path | None = None,
    gpu_id: int = -1,
    log: TextIO | None = None,
    calibrate: bool = True,
    score_dev: ScoreDev | None = None,
) -> Language:
    """Train the config's components on spaCy's loop, and return the pipeline unsaved.

    Args:
        config: A training config, with its variables unresolved. Its corpora must read
            `${paths.train}` and `${paths.dev}`. It is not changed.
        splits: `train` is learned from. `dev` chooses the best weights and the thresholds;
            without it, the last weights are kept and nothing is calibrated.
        cache: A folder for the frozen encoder's output, which later runs can share. By default
            it is a temporary one that lasts as long as the pipeline.
        checkpoints: A folder to save progress in. The same call goes on from there.
        gpu_id: What `activate_gpu` returned.
        log: Where the config's logger prints. By default, nowhere.
        calibrate: Whether to call `calibrate(dev examples)` on each component that has it.
        score_dev: Returns the pipeline's scores, in the place of `nlp.evaluate` on `dev`.

    Returns:
        The pipeline. `meta["history"]` has the step, epoch, losses and score of each evaluation.
    """
    given, config, log, dev = config, config.copy(), log or io.StringIO(), splits.get("dev", ())
    run = repr([config.to_str(), splits["train"], dev]).encode(errors="replace")
    checkpoint = checkpoints and checkpoints / f"{hashlib.sha256(run).hexdigest()[:16]}.checkpoint"
    with ExitStack() as stack:
        scratch = stack.enter_context(scratch_folder())
        graphs = {}
        for split in ("train", "dev"):
            config["paths"][split] = path = str(scratch / f"{split}.spacy")
            graphs[path] = splits.get(split, ())
            # Our own reader needs no DocBin, which is slow to fill.
            if config.get("corpora", {}).get(split, {}).get("@readers") != "argmine.Corpus.v1":
                blank = spacy.blank(config["nlp"]["lang"])
                DocBin(docs=(make_doc(blank, graph) for graph in graphs[path])).to_disk(path)
        if "cache" in config["paths"]:
            config["paths"]["cache"] = str(cache or scratch / "cache")
        with hooks.in_memory(graphs):
            nlp = init_nlp(config, use_gpu=gpu_id)
            has_dev = any(graph.text for graph in dev)
            finish = _train(nlp, checkpoint, log, has_dev, score_dev)
            if calibrate and has_dev:
                hooks.calibrate(nlp)
            if finish is not hooks.calibrate:
                nlp = loop.create_before_to_disk_callback(finish)(nlp)
        if cache is None:
            weakref.finalize(nlp, stack.pop_all().close)
    nlp.config["paths"].update(given["paths"])
    return nlp


def _train(
    nlp: Language, checkpoint: Path | None, log: TextIO, has_dev: bool, score_dev: ScoreDev | None
) -> Any:
    """Train as `spacy train` would, and keep the best weights. Returns `before_to_disk`."""
    config = nlp.config.interpolate()
    if config["training"]["seed"] is not None:
        fix_random_seed(config["training"]["seed"])
    settings = registry.resolve(config["training"], schema=ConfigSchemaTraining)
    train, dev = resolve_dot_names(config, [settings["train_corpus"], settings["dev_corpus"]])
    weights, frequency = settings["score_weights"], settings["eval_frequency"]

    @encoding_once(nlp)
    def evaluate() -> tuple[float, dict[str, Any]]:
        if score_dev is None:
            return loop.create_evaluation_callback(nlp, dev, weights)()
        scores = score_dev(nlp)
        return sum(value * (weights.get(key) or 0.0) for key, value in scores.items()), scores

    # One evaluation, at the very end, would have nothing to choose between.
    chooses = bool(has_dev or score_dev) and not 0 < settings["max_steps"] <= frequency
    progress = Progress(nlp, settings, checkpoint, log)
    batches = loop.create_train_batches(nlp, train, settings["batcher"], settings["max_epochs"])
    steps = loop.train_while_improving(
        nlp,
        settings["optimizer"],
        _emptied(batches, progress.resumed_at),
        _evaluations(evaluate if chooses else None, frequency, progress).__next__,
        eval_frequency=frequency,
        patience=settings["patience"] if chooses else 0,
        exclude=settings["frozen_components"],
        **{key: settings[key] for key in _LOOP_SETTINGS.split()},
    )
    with nlp.select_pipes(disable=settings["frozen_components"]):
        # The console logger begins with the head of a table, whose rows are the evaluations.
        logger = settings["logger"](nlp, log if chooses else io.StringIO(), log)
    # That logger draws its own bar only after its first row.
    bar = tqdm(desc="Training", total=settings["max_steps"], file=log, leave=False, disable=None)
    last = _follow((info for _, info, _ in steps), progress, bar, *logger)
    if progress.history and progress.history[-1]["step"] < last["step"]:
        last["score"], last["other_scores"] = evaluate()
        progress.record(last)
    progress.finish(last["step"])
    return settings["before_to_disk"]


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
        yield evaluate() if evaluate and needed else (known.get(step, -math.inf), {})


def _follow(
    steps: Iterable[dict[str, Any]],
    progress: Progress,
    bar: tqdm,
    log_step: Callable[[dict[str, Any] | None], None],
    finalize: Callable[[], None],
) -> dict[str, Any]:
    """Take the steps, and tell the logger and `progress` of each. Returns the last."""
    try:
        for info in steps:
            if not all(map(math.isfinite, info["losses"].values())):
                raise ArgmineError("the loss is no longer a number. Lower the learning rate.")
            if info["other_scores"]:
                bar.close()
                info["losses"] = dict.fromkeys(progress.pipes, 0.0) | info["losses"]
                progress.record(info)
            progress.step_taken(info["step"])
            if info["step"] > progress.resumed_at:
                log_step(info if info["other_scores"] else None)
            bar.update()
    finally:
        bar.close()
        finalize()
    return info
