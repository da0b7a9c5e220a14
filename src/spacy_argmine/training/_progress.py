"""What a training run has reached: its evaluations, its best weights, and its checkpoint."""

import json
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TextIO

import numpy
import torch
from spacy.language import Language
from spacy.training.loop import update_meta
from thinc.api import Model, get_current_ops
from torch import Tensor, nn

from spacy_argmine._atomic import atomic_path
from spacy_argmine.models import TorchShim, backbones_in, to_torch

_SECONDS_BETWEEN_SAVES = 120
_MOMENTS = ("mom1", "mom2", "averages")


class Progress:
    """Keep the best weights of a run, and save all that it needs to go on in the file `path`.

    Components that share no trainable encoder are independent, so each keeps its own best.
    """

    def __init__(
        self, nlp: Language, settings: Mapping[str, Any], path: Path | None, log: TextIO
    ) -> None:
        self._nlp, self._settings, self._path = nlp, settings, path
        self._optimizer = settings["optimizer"]
        self._pipes: dict[str, Any] = {
            name: pipe
            for name, pipe in nlp.pipeline
            if getattr(pipe, "is_trainable", False) and name not in settings["frozen_components"]
        }
        # An encoder from `--start-from` is still open for prediction.
        for backbone in (b for pipe in self._pipes.values() for b in backbones_in(pipe)):
            backbone.resume_training()
        self._saved, self._saved_at = _read(path, log), time.monotonic()
        self.resumed_at: int = self._saved.get("step", -1)
        self.history: list[dict[str, Any]] = self._saved.get("history", [])
        self._best: dict[str, tuple[float, list[Tensor]]] = self._saved.get("best", {})
        nlp.meta["performance"] = self._saved.get("performance", {})

    def record(self, info: dict[str, Any]) -> None:
        """Note an evaluation, and keep the weights that it finds best so far."""
        if all(info["score"] >= entry["score"] for entry in self.history):
            update_meta(dict(self._settings), self._nlp, info)
        self.history.append({key: info[key] for key in ("step", "epoch", "losses", "score")})
        for name, pipe in self._pipes.items():
            score = self._own_score(name, info)
            if name not in self._best or score >= self._best[name][0]:
                with self._nlp.use_params(self._optimizer.averages):
                    self._best[name] = score, [each.clone() for each in _weights(pipe.model)]

    def step_taken(self, step: int) -> None:
        """Take up the checkpoint at its step. After it, save on evaluation and now and then."""
        evaluated = bool(self.history) and self.history[-1]["step"] == step
        if step == self.resumed_at:
            self._resume()
        elif step > self.resumed_at and (
            evaluated or time.monotonic() > self._saved_at + _SECONDS_BETWEEN_SAVES
        ):
            self._save(step, goes_on=True)

    def finish(self, step: int) -> None:
        """Put the best weights back. The checkpoint stays, so a finished fold is not redone."""
        self._save(step, goes_on=False)
        self._load({name: weights for name, (_, weights) in self._best.items()})
        self._nlp.meta["history"] = self.history

    def _own_score(self, name: str, info: dict[str, Any]) -> float:
        weights = self._settings["score_weights"]
        keys = self._nlp.get_pipe_meta(name).default_score_weights or ()
        own = [key for key in keys if weights.get(key)]
        if not own or any(getattr(pipe, "listeners", ()) for pipe in self._pipes.values()):
            return float(info["score"])
        return float(sum(weights[key] * info["other_scores"].get(key, 0.0) for key in own))

    def _load(self, weights: Mapping[str, list[Tensor]]) -> None:
        for name, kept in weights.items():
            for live, values in zip(_weights(self._pipes[name].model), kept, strict=True):
                live.copy_(values)

    def _save(self, step: int, *, goes_on: bool) -> None:
        if self._path is None:
            return
        facts = {
            "step": step,
            "history": self.history,
            "performance": self._nlp.meta["performance"],
            "numpy": numpy.random.get_state(),
        }
        state = {
            # As JSON, since a safe `torch.load` takes none of NumPy's types.
            "facts": json.dumps(facts, default=lambda value: value.tolist()),
            "best": self._best,
            "weights": {name: list(_weights(pipe.model)) for name, pipe in self._pipes.items()},
            "fused": [each.state_dict() for each in self._fused()] if goes_on else [],
            "moments": self._moments() if goes_on else [],
            "random": torch.get_rng_state(),
        }
        with atomic_path(self._path) as draft, draft.open("wb") as file:
            torch.save(state, file)
        self._saved_at = time.monotonic()

    def _resume(self) -> None:
        saved, self._saved = self._saved, {}
        self._load(saved["weights"])
        for fused, state in zip(self._fused(), saved["fused"], strict=False):
            fused.load_state_dict(state)
        keys, ops = self._parameter_keys(), get_current_ops()
        for place, updates, moments in saved["moments"]:
            self._optimizer.nr_update[keys[place]] = updates
            for kind, values in moments.items():
                getattr(self._optimizer, kind)[keys[place]] = ops.asarray(values.numpy())
        torch.set_rng_state(saved["random"])
        numpy.random.set_state(tuple(saved["numpy"]))

    def _fused(self) -> list[torch.optim.Optimizer]:
        shims = (shim for pipe in self._pipes.values() for shim in _shims(pipe.model))
        return [shim.fused(self._optimizer) for shim in shims if isinstance(shim, TorchShim)]

    def _moments(self) -> list[Any]:
        """Return what Thinc's optimizer holds for the parameters that it updates itself."""
        tables = {kind: getattr(self._optimizer, kind) or {} for kind in _MOMENTS}
        return [
            (place, updates, {kind: to_torch(t[key]) for kind, t in tables.items() if key in t})
            for place, key in enumerate(self._parameter_keys())
            if (updates := self._optimizer.nr_update.get(key))
        ]

    def _parameter_keys(self) -> list[tuple[int, str]]:
        """Return each parameter's key in the optimizer. Ids differ between runs, but not order."""
        models = [pipe.model for pipe in self._pipes.values()]
        shims = [shim for model in models for shim in _shims(model)]
        return [
            *(
                (node.id, name)
                for model in models
                for node in model.walk()
                for name in node.param_names
            ),
            *((shim.id, name) for shim in shims for name, _ in shim._model.named_parameters()),
        ]


def _shims(model: Model) -> Iterator[Any]:
    """Yield the shims that hold torch weights which learn."""
    for shim in (shim for node in model.walk() for shim in node.shims):
        module = shim._model
        if isinstance(module, nn.Module) and any(w.requires_grad for w in module.parameters()):
            yield shim


def _weights(model: Model) -> Iterator[Tensor]:
    """Yield a view of each array that training may change, Thinc's and torch's alike."""
    for node in model.walk():
        yield from (to_torch(node.get_param(n)) for n in node.param_names if node.has_param(n))
    for shim in _shims(model):
        yield from (weight.detach() for weight in shim._model.parameters() if weight.requires_grad)
        yield from (buffer for buffer in shim._model.buffers() if buffer.is_floating_point())


def _read(path: Path | None, log: TextIO) -> dict[str, Any]:
    if path is None or not path.exists():
        return {}
    try:
        saved = torch.load(path, map_location="cpu", weights_only=True)
        saved |= json.loads(saved["facts"])
    except Exception:  # Each kind of damage raises an error of its own.
        print(f"{path} is damaged, so training starts again.", file=log)
        return {}
    print(f"Going on from step {saved['step']:,} of an earlier run.", file=log)
    return saved
