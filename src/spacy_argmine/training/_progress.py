"""What a training run has reached: its evaluations, its best weights, and its checkpoint."""

import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TextIO

import numpy
import srsly
import torch
from spacy.language import Language
from spacy.training.loop import update_meta
from thinc.api import get_current_ops

from spacy_argmine._atomic import atomic_path
from spacy_argmine.models import backbones_in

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
        self._saved, self._saved_at = _read(path, log), time.monotonic()
        self.resumed_at: int = self._saved.get("step", -1)
        self.history: list[dict[str, Any]] = self._saved.get("history", [])
        self._best: dict[str, dict[str, Any]] = self._saved.get("best", {})
        nlp.meta["performance"] = self._saved.get("performance", {})

    def record(self, info: dict[str, Any]) -> None:
        """Note an evaluation, and keep the weights that it finds best so far."""
        if all(info["score"] >= entry["score"] for entry in self.history):
            update_meta(dict(self._settings), self._nlp, info)
        self.history.append({key: info[key] for key in ("step", "epoch", "losses", "score")})
        for name in self._pipes:
            score = self._own_score(name, info)
            if name not in self._best or score >= self._best[name]["score"]:
                with self._nlp.use_params(self._optimizer.averages):
                    self._best[name] = {"score": score, "weights": self._weights([name])[name]}

    def step_taken(self, step: int) -> None:
        """Take up the checkpoint at its step. After it, save on evaluation and now and then."""
        evaluated = bool(self.history) and self.history[-1]["step"] == step
        if step == self.resumed_at:
            self._resume()
        elif step > self.resumed_at and (
            evaluated or time.monotonic() > self._saved_at + _SECONDS_BETWEEN_SAVES
        ):
            self._save(step, self._optimizer_state())

    def finish(self, step: int) -> None:
        """Put the best weights back. The checkpoint stays, so a finished fold is not redone."""
        self._save(step, [])
        now = self._weights(self._best)
        self._load({n: b["weights"] for n, b in self._best.items() if b["weights"] != now[n]})
        self._nlp.meta["history"] = self.history

    def _own_score(self, name: str, info: dict[str, Any]) -> float:
        weights = self._settings["score_weights"]
        keys = self._nlp.get_pipe_meta(name).default_score_weights or ()
        own = [key for key in keys if weights.get(key)]
        if not own or any(getattr(pipe, "listeners", ()) for pipe in self._pipes.values()):
            return float(info["score"])
        return float(sum(weights[key] * info["other_scores"].get(key, 0.0) for key in own))

    def _weights(self, names: Iterable[str]) -> dict[str, bytes]:
        return {name: self._pipes[name].to_bytes(exclude=["vocab"]) for name in names}

    def _load(self, weights: Mapping[str, bytes]) -> None:
        for name, data in weights.items():
            self._pipes[name].from_bytes(data, exclude=["vocab"])

    def _save(self, step: int, optimizer: list[Any]) -> None:
        if self._path is None:
            return
        state = {
            "step": step,
            "history": self.history,
            "performance": self._nlp.meta["performance"],
            "best": self._best,
            "weights": self._weights(self._pipes),
            "optimizer": optimizer,
            "random": [torch.get_rng_state().numpy(), numpy.random.get_state()],
        }
        with atomic_path(self._path) as draft:
            srsly.write_msgpack(draft, state)
        self._saved_at = time.monotonic()

    def _resume(self) -> None:
        saved, self._saved = self._saved, {}
        # No update has run yet, so an encoder from `--start-from` is still open for prediction.
        for backbone in (b for pipe in self._pipes.values() for b in backbones_in(pipe)):
            backbone.resume_training()
        self._load(saved["weights"])
        keys, ops = self._parameter_keys(), get_current_ops()
        for place, updates, moments in saved["optimizer"]:
            self._optimizer.nr_update[keys[place]] = updates
            for kind, array in moments.items():
                getattr(self._optimizer, kind)[keys[place]] = ops.asarray(array.copy())
        torch.set_rng_state(torch.tensor(saved["random"][0]))
        numpy.random.set_state(tuple(saved["random"][1]))

    def _optimizer_state(self) -> list[Any]:
        tables = {kind: getattr(self._optimizer, kind) or {} for kind in _MOMENTS}
        to_numpy = get_current_ops().to_numpy
        return [
            (place, updates, {kind: to_numpy(t[key]) for kind, t in tables.items() if key in t})
            for place, key in enumerate(self._parameter_keys())
            if (updates := self._optimizer.nr_update.get(key))
        ]

    def _parameter_keys(self) -> list[tuple[int, str]]:
        """Return each parameter's key in the optimizer. Ids differ between runs, but not order."""
        nodes = [node for pipe in self._pipes.values() for node in pipe.model.walk()]
        shims = [s for node in nodes for s in node.shims if isinstance(s._model, torch.nn.Module)]
        return [
            *((node.id, name) for node in nodes for name in node.param_names),
            *((shim.id, name) for shim in shims for name, _ in shim._model.named_parameters()),
        ]


def _read(path: Path | None, log: TextIO) -> dict[str, Any]:
    if path is None or not path.exists():
        return {}
    try:
        saved: Any = srsly.read_msgpack(path)
        print(f"Going on from step {saved['step']:,} of an earlier run.", file=log)
    except (ValueError, TypeError, KeyError):
        print(f"{path} is damaged, so training starts again.", file=log)
        return {}
    return saved
