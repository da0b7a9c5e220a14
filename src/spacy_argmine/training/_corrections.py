"""Learning from a few corrected documents, without forgetting what the start knew.

The heads and any adapters learn, and half of each batch replays the start's own answers on the
model-written texts of replay.jsonl. Nothing is held out, so the start's thresholds are kept.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import srsly
from confection import Config
from spacy.language import Language

from spacy_argmine._wording import counted
from spacy_argmine.corpora import Splits
from spacy_argmine.graph import UNTYPED, Graph, Layer, get_graph
from spacy_argmine.pipeline import labels_in
from spacy_argmine.training._config import override
from spacy_argmine.training._trainer import Trainer

FEW_DOCUMENTS = 100

_REPLAYED = 200
_LEARN_RATE = 0.002
_ADAPTERS_SCALE = 0.05  # At the rate of a full training, a few documents can make links worse.
_STEPS_PER_ROOT = 22
_LEAST_STEPS = 50
_MODELS_OWN_BATCHERS = ("argmine.PairBatcher.v1", "argmine.SentenceBatcher.v1")
_LABELLED: dict[str, Layer] = {"propositions": "types", "relations": "relations"}


@dataclass
class CorrectionTrainer(Trainer):
    """A `Trainer` for few documents. The user's `overrides` come before its own settings."""

    overrides: Mapping[str, Any] = field(default_factory=dict)

    def _learn(self, splits: Splits) -> Language:
        own = splits["train"] + splits["dev"]
        self.notify(f"Learning from {counted(len(own), 'document')}, close to {self.start_from}")
        added, replayed = self._reconcile_labels(own)
        repeated = own * max(1, round(len(replayed) / len(own)))
        nlp = self._fit(self._gentle_config(len(own)), {"train": repeated + replayed}, labels=added)
        self._restore_settings(nlp, own)
        return nlp

    @cached_property
    def _answers(self) -> list[Graph]:
        """The start's graphs of shipped texts. Unlike gold ones, they suit any labels."""
        texts = islice(srsly.read_jsonl(Path(__file__).with_name("replay.jsonl")), _REPLAYED)
        return [as_gold(get_graph(doc)) for doc in self.start.pipe(texts)]

    def _reconcile_labels(self, own: Sequence[Graph]) -> tuple[dict[str, list[str]], list[Graph]]:
        """Return the labels to add to each component, and the replay that agrees with them."""
        added, replayed = {}, self._answers
        for name, pipe in self.start.pipeline:
            if not (layer := _LABELLED.get(getattr(pipe, "layer", ""))):
                continue
            known = set(getattr(pipe, "labels", ())) - {UNTYPED}
            used = labels_in(own, layer) - {UNTYPED}
            if not (new := sorted(used - known)):
                continue
            # One strange label is an addition. Several, and none that is known, are a new scheme.
            if known and (known & used or len(new) == 1):
                added[name], outcome = new, "added to"
            else:
                replayed, outcome = [graph.without(layer) for graph in replayed], "in place of"
            self.notify(
                f"New {layer}: {', '.join(new)}, {outcome} {', '.join(sorted(known)) or 'none'}. "
                "Where they mean the same, --label YOURS=ITS learns from fewer documents."
            )
        return added, replayed

    def _gentle_config(self, count: int) -> Config:
        config = self.config.copy()
        steps = max(_LEAST_STEPS, round(_STEPS_PER_ROOT * math.sqrt(count)))
        config["training"].update(max_steps=steps, eval_frequency=steps, max_epochs=0)
        config["training"]["optimizer"]["learn_rate"] = {
            "@schedules": "warmup_linear.v1",
            "initial_rate": _LEARN_RATE,
            "warmup_steps": 10,
            "total_steps": "${training.max_steps}",
        }
        # Others deal by length, which would keep the corrections and the replay apart.
        if config["training"]["batcher"]["@batchers"] not in _MODELS_OWN_BATCHERS:
            config["training"]["batcher"] = {"@batchers": "argmine.DocumentBatcher.v1", "size": 8}
        for settings in config["components"].values():
            if settings.get("factory") == "argmine_transformer":
                encoder = settings["model"].get("encoder", {})
                if encoder.get("adapter_rank"):
                    encoder["lr_scale"] = _ADAPTERS_SCALE
                else:  # So few documents would make an encoder that trains whole forget.
                    settings["frozen"] = True
        return override(config, self.overrides, str(self.start_from))

    def _restore_settings(self, nlp: Language, own: Sequence[Graph]) -> None:
        """Give back the start's recipe, for later training, and its floor on links."""
        nlp.config["training"] = self.config.copy()["training"]
        for name, pipe in self.start.pipeline:
            if "frozen" in (settings := nlp.get_pipe_config(name)):
                own_recipe = self.config.copy()["components"][name]
                settings.update(frozen=own_recipe["frozen"], model=own_recipe["model"])
            if floor := getattr(pipe, "cfg", {}).get("min_links"):
                # A floor above a corrected map would put back the links that were deleted.
                maps = (g for g in own if "relations" in g.layers and len(g.extents) > 1)
                shares = (len(g.pairs) / (len(g.extents) - 1) for g in maps)
                nlp.get_pipe(name).cfg["min_links"] = min(floor, *shares, 1.0)  # type: ignore[attr-defined]


def as_gold(graph: Graph) -> Graph:
    """Return a predicted graph as annotation that a pipeline can learn from."""
    claims = tuple(claim._replace(score=None) for claim in graph.claims if claim.is_claim)
    return replace(graph, claims=claims, layers=dict.fromkeys(graph.layers, "gold"))
