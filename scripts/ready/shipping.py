"""Putting a trained pipeline in the package."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import spacy
from thinc.api import Model

from spacy_argmine._atomic import atomic_path
from spacy_argmine.models import Backbone
from spacy_argmine.training import read_config


def ship(
    source: Path,
    target: Path,
    card: str,
    settings: Mapping[str, Any] | None = None,
    meta: Mapping[str, Any] | None = None,
) -> None:
    """Copy a pipeline to `target`, in half precision and without its corpora's words.

    `target` is usually `ready.folder_of(name)`. `settings` change its config, by dotted key, and
    `meta` is added to its meta.json.
    """
    nlp = spacy.load(source)
    for _, pipe in nlp.pipeline:
        if isinstance(model := getattr(pipe, "model", None), Model):
            _round_to_half(model)
    nlp.meta.update(meta or {}, name=target.name)
    with atomic_path(target) as draft:
        nlp.to_disk(draft)
        config = draft / "config.cfg"
        read_config(config, settings or {}).to_disk(config, interpolate=False)
        shutil.rmtree(draft / "vocab")
        spacy.blank(nlp.lang).vocab.to_disk(draft / "vocab")
        (draft / "README.md").write_text(card, encoding="utf-8")


def _round_to_half(model: Model) -> None:
    """A weight that half precision holds exactly is saved so."""
    for shim in (shim for node in model.walk() for shim in node.shims):
        if isinstance(shim, Backbone):
            shim.initialize()  # Loading merged the adapters, and this parts them again.
        for weight in (w for w in shim._model.parameters() if w.requires_grad):
            weight.data = weight.data.half().float()
