"""Running texts through the pipeline that knows their language."""

import json
import os
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from statistics import fmean
from time import monotonic
from typing import Any, NamedTuple

from spacy.language import Language

from spacy_argmine import ready
from spacy_argmine.analysis._choice import PipelineChoice
from spacy_argmine.errors import OUT_OF_MEMORY, ArgmineError, InputError, describe, lacks_memory
from spacy_argmine.formats import spoken_text
from spacy_argmine.graph import (
    Graph,
    Proposition,
    decode,
    encode,
    get_graph,
    make_doc,
    without_quotes,
)
from spacy_argmine.pipeline.recall import set_recall_bias

# The words of this much text stay in the vocabulary, which saves making the common ones anew.
_CHARACTERS_REMEMBERED = 500_000
_SECONDS_BETWEEN_LOADS = 600
_PROBE = Graph(
    "Walk to work. It is healthy.",
    (Proposition("p1", ((0, 12),)), Proposition("p2", ((14, 27),))),
    layers={"propositions": "gold"},
)


class Prediction(NamedTuple):
    """An encoded graph that lacks its text, and the mean confidence of its decisions; or an error.

    A text that was `refused` would be so again. Any other error may have been the machine's.
    """

    data: dict[str, Any] | None = None
    certainty: float | None = None
    error: str | None = None
    refused: bool = False

    def graph(self, text: str) -> Graph:
        return decode({**self.data, "text": text}) if self.data else Graph(text)


class Predictor:
    """Turns tasks into predictions. A pipeline loads when a text needs it. A text fails alone."""

    def __init__(self, choice: PipelineChoice) -> None:
        # Otherwise MKL's sums, and so the scores, vary with the number of threads.
        os.environ.setdefault("MKL_CBWR", "AUTO,STRICT")
        choice.activate_device()
        self._choice, self._loaded = choice, dict[str, Language]()
        self._characters, self._next_load, self._missing = 0, 0.0, Prediction()
        name = choice.name
        self._languages = ready.DEFAULTS if name is None else {name: ready.languages_of(name)}

    def __call__(self, tasks: Sequence[Graph]) -> list[Prediction]:
        found, left = dict[int, Prediction](), dict(enumerate(tasks))
        for name, known in self._languages.items():
            problems = {n: ready.language_problem(task.text, known) for n, task in left.items()}
            found |= {n: Prediction(error=why, refused=True) for n, why in problems.items()}
            if own := {n: left.pop(n) for n, why in problems.items() if not why}:
                found |= zip(own, self._run(name, list(own.values())), strict=True)
        return list(found.values())

    def load(self, name: str) -> Language:
        if name not in self._loaded:
            nlp = ready.load_saved(name)
            with ready.explaining_faults(name):
                probe, raw = get_graph(nlp(make_doc(nlp, _PROBE))), get_graph(nlp(_PROBE.text))
            if not raw.layers and probe.layers == _PROBE.layers:
                problem = "this pipeline has no component that finds arguments"
                raise InputError(name, problem, "Give one that `argmine train` wrote.")
            if self._choice.recall_bias is not None:
                set_recall_bias(nlp, self._choice.recall_bias)
            self._loaded[name] = nlp
        return self._loaded[name]

    def _run(self, name: str, tasks: list[Graph]) -> list[Prediction]:
        is_first = name == self._choice.names[0]
        if not is_first and monotonic() < self._next_load:
            return [self._missing] * len(tasks)
        try:
            nlp = self.load(name)
        except ArgmineError as error:
            if is_first:
                raise
            # One foreign text must not stop an English survey on a machine that is offline.
            self._missing = Prediction(error=f"the text is not English, and needs {name}. {error}")
            self._next_load = monotonic() + _SECONDS_BETWEEN_LOADS
            return [self._missing] * len(tasks)
        self._characters += sum(len(task.text) for task in tasks)
        # The zone frees the batch's words again, or the vocabulary would grow with every text.
        with nlp.memory_zone() if self._characters > _CHARACTERS_REMEMBERED else nullcontext():
            return _predict(nlp, tasks)


def serialise(graph: Graph) -> str:
    return json.dumps(encode(graph))


def task_of(graph: Graph, keep_propositions: bool) -> Graph:
    """Return all that the pipeline sees of a document. Equal tasks are analysed once."""
    if not (keep_propositions and "propositions" in graph.layers):
        return Graph(without_quotes(spoken_text(graph)))
    # The finder replaces propositions that have a score, as its own earlier predictions.
    return Graph(
        graph.text,
        tuple(replace(p, score=None) for p in graph.propositions),
        layers=dict.fromkeys(graph.without("claims", "relations").layers, "gold"),
        assembled=graph.assembled,
    )


def certainty(graph: Graph) -> float | None:
    """Return the mean probability of the graph's propositions, links and verdicts on claims."""
    scores = [p.score for p in graph.propositions] + [link.score for link in graph.links]
    scores += [c.score if c.is_claim or c.score is None else 1 - c.score for c in graph.claims]
    known = [score for score in scores if score is not None]
    return fmean(known) if known else None


def _predict(nlp: Language, tasks: list[Graph]) -> list[Prediction]:
    try:
        inputs = [make_doc(nlp, task) if task.layers else task.text for task in tasks]
        docs = zip(tasks, nlp.pipe(inputs, batch_size=len(tasks)), strict=True)
        graphs = (get_graph(doc) for _, doc in docs)
        return [Prediction({**encode(graph), "text": None}, certainty(graph)) for graph in graphs]
    except Exception as error:  # A component may raise anything.
        failure = (
            OUT_OF_MEMORY if lacks_memory(error) else f"the pipeline failed ({describe(error)})."
        )
    if len(tasks) == 1:
        return [Prediction(error=failure)]
    return [_predict(nlp, [task])[0] for task in tasks]
