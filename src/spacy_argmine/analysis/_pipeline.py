"""Loading a saved pipeline, and running batches of texts through it."""

import hashlib
import json
import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from spacy_argmine import ready
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import spoken_text
from spacy_argmine.graph import Graph, Proposition, decode, encode, get_graph, make_doc
from spacy_argmine.pipeline.recall import set_recall_bias
from spacy_argmine.ready import locate, read_meta

_LIBRARIES = ("spacy-argmine", "spacy", "onnxruntime", "thinc", "torch", "transformers")
_PROBE = Graph(
    "Walk to work. It is healthy.",
    (Proposition("p1", ((0, 12),)), Proposition("p2", ((14, 27),))),
    layers={"propositions": "gold"},
)


class Batch(NamedTuple):
    """Serialised graphs to analyse together. `size` is the length of their texts."""

    numbers: list[int]
    tasks: list[str]
    size: int

    @property
    def digest(self) -> str:
        return hashlib.sha256("\n".join(self.tasks).encode()).hexdigest()


class Prediction(NamedTuple):
    """A serialised graph and the mean confidence of its decisions, or else an error."""

    graph: str | None
    certainty: float | None = None
    error: str | None = None


# Batches with their predictions, in any order.
Finished = Generator[tuple[Batch, list[Prediction]], None, None]
Runner = Callable[["Pipeline", Iterable[Batch]], Finished]


def serialise(graph: Graph) -> str:
    return json.dumps(encode(graph))


def deserialise(data: str) -> Graph:
    return decode(json.loads(data))


def task_of(graph: Graph, keep_propositions: bool) -> Graph:
    """Return all that the pipeline sees of a document. Equal tasks are analysed once."""
    if not (keep_propositions and "propositions" in graph.layers):
        return Graph(spoken_text(graph))
    # The finder replaces propositions that have a score, as its own earlier predictions.
    return Graph(
        graph.text,
        tuple(replace(p, score=None) for p in graph.propositions),
        layers=dict.fromkeys(graph.without("claims", "relations").layers, "gold"),
        assembled=graph.assembled,
    )


@dataclass(frozen=True)
class Pipeline:
    """A saved pipeline that is not yet loaded, and the `--code` files that it needs.

    A `recall_bias` replaces the one that it was saved with.
    """

    name: str
    code: Sequence[Path] = ()
    recall_bias: float | None = None
    gpu_id: str = "-1"

    @classmethod
    def find(
        cls,
        name: str,
        code: Sequence[str | PathLike[str]] = (),
        recall_bias: float | None = None,
        gpu_id: str = "-1",
    ) -> "Pipeline":
        """Return the pipeline of this name, or raise at once if there is none."""
        pipeline = cls(name, [Path(path).resolve() for path in code], recall_bias, gpu_id)
        pipeline.folder  # noqa: B018
        return pipeline

    @cached_property
    def folder(self) -> Path:
        return locate(self.name)

    @cached_property
    def is_package(self) -> bool:
        return not (self.folder / "config.cfg").is_file()

    @cached_property
    def _meta(self) -> dict[str, Any]:
        return read_meta(self.name)

    @property
    def lang(self) -> str:
        return str(self._meta.get("lang", "en"))

    def fingerprint(self) -> str:
        """Return a digest of what may change a prediction: weights, code and libraries."""
        digest = hashlib.sha256(" ".join(map(version, _LIBRARIES)).encode())
        # Results may be written beside config.cfg, so only what spaCy loads counts.
        loaded = {"config", "meta", "tokenizer", "vocab", *self._meta.get("components", ())}
        parts = [p for p in self.folder.iterdir() if self.is_package or {p.name, p.stem} & loaded]
        own = (path for part in parts for path in (part, *part.rglob("*")))
        files = sorted(path for path in own if path.is_file() and path.suffix != ".pyc")
        for path in (*files, *self.code):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        if self.recall_bias is not None:
            digest.update(f"recall_bias={self.recall_bias}".encode())
        return digest.hexdigest()


class Predictor:
    """A loaded pipeline, which turns tasks into predictions. A text that fails fails alone."""

    def __init__(self, pipeline: Pipeline) -> None:
        # Otherwise MKL's sums, and so the scores, vary with the number of threads.
        os.environ.setdefault("MKL_CBWR", "AUTO,STRICT")
        if pipeline.gpu_id != "-1":
            from spacy_argmine.training import activate_gpu

            activate_gpu(pipeline.gpu_id, warnings.warn)
        self._nlp = ready.load(pipeline.name if pipeline.is_package else str(pipeline.folder))
        try:
            probe = get_graph(self._nlp(make_doc(self._nlp, _PROBE)))
            raw = get_graph(self._nlp(_PROBE.text))
        except ArgmineError:
            raise
        except Exception as error:
            problem = f"the pipeline does not load and run ({_describe(error)})"
            remedy = "Check that it is whole; --code adds components of your own."
            raise InputError(pipeline.name, problem, remedy) from error
        if not raw.layers and probe.layers == _PROBE.layers:
            problem = "this pipeline has no component that finds arguments"
            raise InputError(pipeline.name, problem, "Give one that `argmine train` wrote.")
        if pipeline.recall_bias is not None:
            set_recall_bias(self._nlp, pipeline.recall_bias)

    def __call__(self, tasks: Sequence[str]) -> list[Prediction]:
        # The zone frees the batch's words again, or the vocabulary would grow with every text.
        with self._nlp.memory_zone():
            try:
                return list(self._predict(tasks))
            except Exception as error:
                # A component may raise anything. It must cost only the text that caused it.
                failure = Prediction(None, error=f"the pipeline failed ({_describe(error)}).")
        return [failure] if len(tasks) == 1 else [self([task])[0] for task in tasks]

    def _predict(self, tasks: Sequence[str]) -> Iterator[Prediction]:
        graphs = map(deserialise, tasks)
        inputs = [make_doc(self._nlp, g) if g.layers else g.text for g in graphs]
        for _, doc in zip(tasks, self._nlp.pipe(inputs, batch_size=len(tasks)), strict=True):
            graph = get_graph(doc)
            yield Prediction(serialise(graph), certainty(graph))


def run_here(pipeline: Pipeline, batches: Iterable[Batch]) -> Finished:
    predict = Predictor(pipeline)
    for batch in batches:
        yield batch, predict(batch.tasks)


def certainty(graph: Graph) -> float | None:
    """Return the mean probability of the graph's propositions, links and verdicts on claims."""
    scores = [p.score for p in graph.propositions] + [link.score for link in graph.links]
    scores += [c.score if c.is_claim or c.score is None else 1 - c.score for c in graph.claims]
    known = [score for score in scores if score is not None]
    return fmean(known) if known else None


def _describe(error: Exception) -> str:
    first_line = str(error).strip().partition("\n")[0][:200]
    return f"{type(error).__name__}: {first_line}" if first_line else type(error).__name__
