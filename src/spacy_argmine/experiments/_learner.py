"""Training one registered architecture as both papers do: by epochs, on single examples.

A grid trains hundreds of models and saves none, so this leaves out the pipeline around them.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

import numpy
from spacy.util import fix_random_seed, minibatch, registry
from thinc.api import Model, set_dropout_rate

from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments._schema import Training
from spacy_argmine.models import Query
from spacy_argmine.pipeline._classifier import cross_entropy

_QUERIES_AT_ONCE = 512
_SAMPLE = 128


class Item(NamedTuple):
    """A query for one row of scores, and the column that is right."""

    query: Query
    answer: int


class Workload(NamedTuple):
    """Typical items of a training cell, and how many it has in an epoch, in dev and in tests."""

    sample: Sequence[Item]
    epoch: int
    dev: int
    test: int


class Learner:
    def __init__(self, config: Mapping[str, Any], classes: int, sample: Sequence[Item]) -> None:
        """`config` is a training cell's. `sample` gives the network its input's scale."""
        fix_random_seed(config["seed"])
        self.settings = Training(**config["training"])
        resolved = registry.resolve({"model": config["model"], "sgd": self.settings.optimizer})
        self._model: Model = resolved["model"]
        self._optimizer, self._classes = resolved["sgd"], numpy.eye(classes, dtype=bool)
        self._rng = numpy.random.default_rng(config["seed"])
        self._model.set_dim("nO", classes)
        spread = sample[:: math.ceil(len(sample) / _SAMPLE)]
        self._model.initialize(X=[item.query for item in spread])
        set_dropout_rate(self._model, self.settings.dropout)

    def fit(
        self, draw_epoch: Callable[[], Sequence[Item]], score_dev: Callable[[], float]
    ) -> dict[str, Any]:
        """Train until the epochs, the steps or the patience run out. Returns the history."""
        size, patience = self.settings.batch_size, self.settings.patience
        epochs: list[dict[str, float]] = []
        steps, best, weights = 0, 0, None
        while len(epochs) < self.settings.epochs and steps != self.settings.max_steps:
            items = draw_epoch()
            order = self._rng.permutation(len(items))
            left = self.settings.max_steps and self.settings.max_steps - steps
            batches = [order[start : start + size] for start in range(0, len(order), size)][:left]
            losses = [self.update([items[i] for i in batch]) for batch in batches]
            steps += len(batches)
            epochs.append({"examples": sum(map(len, batches)), "loss": float(numpy.mean(losses))})
            alone = len(epochs) == 1 and steps == self.settings.max_steps
            if patience and not alone:
                epochs[-1]["dev"] = score_dev()
                # A tie goes to the later one, since a small set starts with a run of equal scores.
                if epochs[-1]["dev"] >= epochs[best]["dev"]:
                    best, weights = len(epochs) - 1, deepcopy(self._weights())
                elif len(epochs) - 1 - best >= patience:
                    break
        if weights is not None and best < len(epochs) - 1:
            for array, value in zip(self._weights(), weights, strict=True):
                array[...] = value
        return {"steps": steps, "epochs": epochs, "kept": best + 1 if weights else len(epochs)}

    def update(self, batch: Sequence[Item]) -> float:
        ops = self._model.ops
        scores, backprop = self._model.begin_update([item.query for item in batch])
        allowed = self._classes[[item.answer for item in batch]]
        loss, gradient = cross_entropy(ops.to_numpy(scores), allowed)
        if not math.isfinite(loss):
            raise ArgmineError("the loss is no longer a number. Lower the learning rate.")
        backprop(ops.asarray2f(gradient / len(batch)))
        self._model.finish_update(self._optimizer)
        self._optimizer.step_schedules()
        return loss / len(batch)

    def scores(self, queries: Iterable[Query]) -> numpy.ndarray:
        rows = [numpy.empty((0, len(self._classes)), dtype="float32")]
        for batch in minibatch(queries, _QUERIES_AT_ONCE):
            rows.append(self._model.ops.to_numpy(self._model.predict(batch)))
        return numpy.concatenate(rows)

    def _weights(self) -> list[Any]:
        """The arrays that training changes in place, Thinc's and torch's."""
        nodes = list(self._model.walk())
        modules = (shim._model for node in nodes for shim in node.shims)
        return [
            *(node.get_param(name) for node in nodes for name in node.param_names),
            *(p.detach() for module in modules for p in module.parameters() if p.requires_grad),
        ]
