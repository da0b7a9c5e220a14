"""The registered functions that the shipped configs use under stock `spacy train`."""

from collections.abc import Callable, Iterator
from functools import partial

import spacy
from spacy.language import Language
from spacy.training import Example
from spacy.util import registry, resolve_dot_names

from spacy_argmine.graph import segment
from spacy_argmine.training._examples import read_examples


@registry.readers("argmine.Corpus.v1")
def make_reader(path: str | None) -> Callable[[Language], Iterator[Example]]:
    """Whole documents from a DocBin or a folder of them; or from several, with commas between."""
    return partial(read_examples, path)


@registry.callbacks("argmine.Calibrate.v1")
def make_calibrate() -> Callable[[Language], Language]:
    """For `training.before_to_disk`: fit the thresholds and scores on the dev corpus."""
    return calibrate


@registry.callbacks("argmine.StartFrom.v1")
def make_start_from(pipeline: str) -> Callable[[Language], Language]:
    """For `initialize.before_init`: begin with the weights of a pipeline of the same config."""
    return partial(_start_from, pipeline)


def calibrate(nlp: Language) -> Language:
    config = nlp.config.interpolate()
    (read_dev,) = resolve_dot_names(config, [config["training"]["dev_corpus"]])
    examples = [Example(segment(nlp, eg.predicted), eg.reference) for eg in read_dev(nlp)]
    for name, pipe in nlp.pipeline:
        if hasattr(pipe, "calibrate") and name not in config["training"]["frozen_components"]:
            pipe.calibrate(examples)
    return nlp


def _start_from(pipeline: str, nlp: Language) -> Language:
    for name, trained in spacy.load(pipeline).pipeline:
        if name in nlp.pipe_names and hasattr(trained, "to_bytes"):
            pipe: spacy.pipeline.TrainablePipe = nlp.get_pipe(name)
            pipe.from_bytes(trained.to_bytes(exclude=["vocab"]), exclude=["vocab"])
    return nlp
