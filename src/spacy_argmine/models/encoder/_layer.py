"""A Thinc layer around an encoder."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

import torch
from thinc.api import Model, torch2xp
from thinc.types import Floats2d
from torch import Tensor

from spacy_argmine.models._shim import to_torch
from spacy_argmine.models.encoder._backbone import Backbone

Encode = Callable[[Model, Any, bool], list[Tensor]]


def encoder_layer(
    name: str, backbone: Backbone, encode: Encode, **attrs: Any
) -> Model[Any, list[Floats2d]]:
    """Return a layer whose output is `encode(layer, inputs, is_train)`, as Thinc's arrays.

    `encode` finds the encoder at `layer.shims[0]`, and works in torch, which gives the gradient.
    """
    forward = partial(_forward, encode)
    return Model(name, forward, init=_init, dims={"nO": None}, attrs=attrs, shims=[backbone])


def backbones_in(component: object) -> list[Backbone]:
    """Return the encoders that a component holds itself, and does not listen to."""
    model = getattr(component, "model", None)
    nodes = model.walk() if isinstance(model, Model) else ()
    return [shim for node in nodes for shim in node.shims if isinstance(shim, Backbone)]


def learns(model: Model) -> bool:
    """Return whether a model that gives vectors, or a listener to one, has use for a gradient."""
    backbones = [shim for shim in model.shims if isinstance(shim, Backbone)]
    return not getattr(model, "frozen", False) and all(backbone.learns for backbone in backbones)


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    backbone = cast(Backbone, model.shims[0])
    backbone.initialize()
    model.set_dim("nO", backbone.width)


def _forward(
    encode: Encode, model: Model, inputs: Any, is_train: bool
) -> tuple[list[Floats2d], Callable]:
    outputs = encode(model, inputs, is_train)

    def backprop(d_outputs: list[Floats2d]) -> list[Any]:
        rows = [row for row, output in enumerate(outputs) if output.requires_grad]
        gradients = [to_torch(d_outputs[row], outputs[row].device) for row in rows]
        torch.autograd.backward([outputs[row] for row in rows], gradients)
        return []

    return [cast(Floats2d, torch2xp(output.detach())) for output in outputs], backprop
