"""The registered functions that the shipped configs use under stock `spacy train`."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Corpus, Example
from spacy.util import load_config, registry, resolve_dot_names

from spacy_argmine import ready
from spacy_argmine.corpora import split_commas
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.graph import Graph, get_graph, make_doc, segment
from spacy_argmine.models import regroup_outputs
from spacy_argmine.pipeline import labels_in
from spacy_argmine.pipeline.transformer import encoding_once

_held: ContextVar[Mapping[str, Callable[[Language], list[Example]]]] = ContextVar("corpora")


@registry.readers("argmine.Corpus.v1")
def make_reader(path: str | None) -> Callable[[Language], Iterator[Example]]:
    """Return a reader of a DocBin or a folder of them; or of several, with commas between."""
    return partial(_read, path)


@registry.callbacks("argmine.Calibrate.v1")
def make_calibrate() -> Callable[[Language], Language]:
    """For `training.before_to_disk`: fit the thresholds and scores on the dev corpus."""
    return calibrate


@registry.callbacks("argmine.StartFrom.v1")
def make_start_from(
    pipeline: str,
    labels: dict[str, list[str]] | None = None,
    if_backbone: str | None = None,
    relations: dict[str, list[str]] | None = None,
) -> Callable[[Language], Language]:
    """For `initialize.before_init`: begin with the weights of a pipeline of the same config.

    `labels` are added to its components, by name. Other new labels replace a component's own.
    With `if_backbone`, a pipeline that has another `vars.backbone` is passed over. `relations`
    says which labels of its pair model each label of the training data starts from.
    """
    return partial(_start_from, pipeline, labels or {}, if_backbone, relations or {})


@registry.callbacks("argmine.SetSteps.v1")
def make_set_steps(
    epochs: float | None = None, min_steps: int = 0, evaluations: int = 5
) -> Callable[[Language], Language]:
    """For `initialize.after_init`: fill in `training.max_steps` and `eval_frequency` where 0.

    A schedule needs the number of steps, and only the data can turn `epochs` into that. Dev is
    scored up to `evaluations` times, and always at the last step.
    """
    if evaluations < 1 or (epochs or 0) < 0:
        raise ArgmineError(f"epochs is {epochs} and evaluations {evaluations}. Give more than 0.")
    return partial(_set_steps, epochs, min_steps, evaluations)


@contextmanager
def in_memory(corpora: Mapping[str, Sequence[Graph]]) -> Iterator[None]:
    """Have these paths read as their graphs. spaCy reads a corpus many times in one run."""
    token = _held.set({path: cache(partial(_examples, graphs)) for path, graphs in corpora.items()})
    try:
        yield
    finally:
        _held.reset(token)


def _read(path: str | None, nlp: Language) -> Iterator[Example]:
    if not path:
        raise ArgmineError("the config names no corpus: give --paths.train and --paths.dev")
    if held := _held.get({}).get(path):
        return iter(held(nlp))
    parts = split_commas([path])
    for part in parts:
        if not Path(part).exists():
            remedy = "Run `argmine prepare`, or set --paths.train and --paths.dev."
            raise InputError(part, "no such corpus file", remedy)
    return (example for part in parts for example in Corpus(part)(nlp))


def _examples(graphs: Sequence[Graph], nlp: Language) -> list[Example]:
    return [Example(nlp.make_doc(g.text), make_doc(nlp, g)) for g in graphs if g.text]


def calibrate(nlp: Language) -> Language:
    """Fit each component's thresholds and scores on the config's dev corpus."""
    config = nlp.config.interpolate()
    (read_dev,) = resolve_dot_names(config, [config["training"]["dev_corpus"]])
    examples = [Example(segment(nlp, eg.predicted), eg.reference) for eg in read_dev(nlp)]
    with encoding_once(nlp):
        for name, pipe in nlp.pipeline:
            if hasattr(pipe, "calibrate") and name not in config["training"]["frozen_components"]:
                pipe.calibrate(examples)
    return nlp


def _set_steps(epochs: float | None, min_steps: int, evaluations: int, nlp: Language) -> Language:
    training = nlp.config["training"]
    config = nlp.config.interpolate()
    steps, frequency = (config["training"][key] for key in ("max_steps", "eval_frequency"))
    if not steps:
        if not (examples := _training_examples(nlp)):
            return nlp
        batcher = registry.resolve({"batcher": config["training"]["batcher"]})["batcher"]
        count = getattr(batcher, "count_batches", lambda given: sum(1 for _ in batcher(given)))
        epoch = count(examples)
        if epochs := epochs or max(config["training"]["max_epochs"], 0):
            steps = max(epochs * epoch, min_steps)
            frequency = frequency or math.ceil(steps / evaluations)
            steps = math.ceil(steps / frequency) * frequency
        frequency = frequency or epoch
    # spaCy scores dev only at multiples of the frequency, so it must divide the steps.
    divisors = (n for n in range(math.ceil(steps / evaluations), steps + 1) if steps % n == 0)
    training.update(max_steps=steps, eval_frequency=frequency or next(divisors))
    return nlp


def _start_from(
    pipeline: str,
    labels: dict[str, list[str]],
    if_backbone: str | None,
    relations: dict[str, list[str]],
    nlp: Language,
) -> Language:
    variables = load_config(ready.config_path(pipeline)).get("vars", {})
    if if_backbone and if_backbone != variables.get("backbone"):
        return nlp
    for name, trained in ready.load_saved(pipeline).pipeline:
        if name in nlp.pipe_names and hasattr(trained, "to_bytes"):
            pipe: Any = nlp.get_pipe(name)
            pipe.from_bytes(trained.to_bytes(exclude=["vocab"]), exclude=["vocab"])
            for label in labels.get(name, ()):
                pipe.add_label(label)
            if relations and pipe.model.name == "pair_relation_model":
                _relabel(pipe, relations, _training_examples(nlp))
    return nlp


def _relabel(pipe: Any, sources: dict[str, list[str]], examples: list[Example]) -> None:
    """Give a pair model the examples' labels, if any of them has `sources` among its own."""
    labels = sorted(labels_in((get_graph(eg.reference) for eg in examples), "relations"))
    own = {label: column for column, label in enumerate(pipe.labels, start=1)}
    groups = [[own[old] for old in sources.get(label, [label]) if old in own] for label in labels]
    if any(groups):
        regroup_outputs(pipe.model, [[0], *groups])
        pipe.cfg.update(labels=labels, bias={})


def _training_examples(nlp: Language) -> list[Example]:
    config = nlp.config.interpolate()
    (read,) = resolve_dot_names(config, [config["training"]["train_corpus"]])
    try:
        return list(read(nlp))
    except ArgmineError:  # `nlp.initialize` was given examples, for a loop of the caller's.
        return []
