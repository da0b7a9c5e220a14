"""What a training run has reached: its evaluations, its best weights, and its checkpoint."""

import json
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TextIO

import numpy
import torch
from spacy.language import Language
from spacy.training.loop import update_meta
from thinc.api import Model, get_current_ops, get_torch_default_device
from torch import Tensor, nn

from spacy_argmine._atomic import atomic_path
from spacy_argmine.models import backbones_in, to_torch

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
        self.pipes: dict[str, Any] = {
            name: pipe
            for name, pipe in nlp.pipeline
            if getattr(pipe, "is_trainable", False) and name not in settings["frozen_components"]
        }
        # An encoder from `--start-from` is still open for prediction.
        for backbone in (b for pipe in self.pipes.values() for b in backbones_in(pipe)):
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
        for name, pipe in self.pipes.items():
            score = self._own_score(name, info)
            if name not in self._best or score >= self._best[name][0]:
                with self._nlp.use_params(self._optimizer.averages):
                    self._best[name] = score, [w.clone() for w in _weights(pipe.model).values()]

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
        for name, (_, best) in self._best.items():
            for live, values in zip(_weights(self.pipes[name].model).values(), best, strict=True):
                live.copy_(values)
        self._nlp.meta["history"] = self.history

    def _own_score(self, name: str, info: dict[str, Any]) -> float:
        weights = self._settings["score_weights"]
        keys = self._nlp.get_pipe_meta(name).default_score_weights or ()
        own = [key for key in keys if weights.get(key)]
        if not own or any(getattr(pipe, "listeners", ()) for pipe in self.pipes.values()):
            return float(info["score"])
        return float(sum(weights[key] * info["other_scores"].get(key, 0.0) for key in own))

    def _all_weights(self) -> list[tuple[Any, Tensor]]:
        """Keys differ between runs, but their order does not."""
        return [each for pipe in self.pipes.values() for each in _weights(pipe.model).items()]

    def _save(self, step: int, *, goes_on: bool) -> None:
        if self._path is None:
            return
        tables = {kind: getattr(self._optimizer, kind) or {} for kind in _MOMENTS if goes_on}
        arrays = []
        for key, weight in self._all_weights():
            own = {kind: table[key] for kind, table in tables.items() if key in table}
            moments = {kind: (to_torch(x), isinstance(x, Tensor)) for kind, x in own.items()}
            arrays.append((weight, self._optimizer.nr_update.get(key, 0), moments))
        facts = {
            "step": step,
            "history": self.history,
            "performance": self._nlp.meta["performance"],
            "numpy": numpy.random.get_state(),
        }
        state = {
            # As JSON, since a safe `torch.load` takes none of NumPy's types.
            "json": json.dumps(facts, default=lambda value: value.tolist()),
            "best": self._best,
            "arrays": arrays,
            "random": torch.get_rng_state(),
        }
        with atomic_path(self._path) as draft, draft.open("wb") as file:
            torch.save(state, file)
        self._saved_at = time.monotonic()

    def _resume(self) -> None:
        saved, self._saved = self._saved, {}
        device, ops = get_torch_default_device(), get_current_ops()
        for (key, live), each in zip(self._all_weights(), saved["arrays"], strict=True):
            weight, self._optimizer.nr_update[key], moments = each
            live.copy_(weight)
            for kind, (values, in_torch) in moments.items():
                table = getattr(self._optimizer, kind)
                table[key] = values.to(device) if in_torch else ops.asarray(values.numpy())
        torch.set_rng_state(saved["random"])
        numpy.random.set_state(tuple(saved["numpy"]))


def _weights(model: Model) -> dict[tuple[int, str], Tensor]:
    """Return a view of each array that training may change, by its key in the optimizer."""
    found = {}
    for node in model.walk():
        for name in filter(node.has_param, node.param_names):
            found[node.id, name] = to_torch(node.get_param(name))
        for shim in (shim for shim in node.shims if isinstance(shim._model, nn.Module)):
            if learned := [x for x in shim._model.named_parameters() if x[1].requires_grad]:
                buffers = [x for x in shim._model.named_buffers() if x[1].is_floating_point()]
                found |= {(shim.id, name): array.detach() for name, array in learned + buffers}
    return found


def _read(path: Path | None, log: TextIO) -> dict[str, Any]:
    if path is None or not path.exists():
        return {}
    try:
        saved = torch.load(path, map_location="cpu", weights_only=True)
        saved |= json.loads(saved["json"])
    except Exception:  # Each kind of damage raises an error of its own.
        print(f"{path} is damaged or of an earlier release, so training starts again.", file=log)
        return {}
    print(f"Going on from step {saved['step']:,} of an earlier run.", file=log)
    return saved
