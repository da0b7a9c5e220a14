"""A torch module on top of a Thinc encoder. It is built once the data has given its sizes."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

import safetensors.torch
import torch
from spacy.util import minibatch
from thinc.api import ArgsKwargs, Model, PyTorchShim, get_torch_default_device, torch2xp, xp2torch
from thinc.types import Floats2d

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models._layout import Layout
from spacy_argmine.models._modules import Network
from spacy_argmine.models._query import Query

Head = Model[list[Query], Floats2d]
Build = Callable[[int, int], Network]


def build_head(
    name: str,
    encoder: Model,
    build: Build,
    *,
    encodes_queries: bool = False,
    frozen: bool = False,
    units_at_once: int | None = None,
) -> Head:
    """`encoder` reads the queries' Docs, or with `encodes_queries` the queries themselves.

    A head that reads each unit alone can bound its memory with `units_at_once`.
    """
    forward = partial(_forward, frozen)
    shim = PyTorchShim(None, serialize_model=_save, deserialize_model=partial(_restore, build))
    return Model(
        name,
        partial(_forward_in_parts, forward, units_at_once) if units_at_once else forward,
        init=partial(_init, build, units_at_once),
        dims={"nO": None},
        layers=[encoder],
        shims=[shim],
        attrs={"dropout_rate": 0.0, "encodes_queries": encodes_queries},
    )


def _inputs(model: Head, queries: list[Query]) -> list[Any]:
    return queries if model.attrs["encodes_queries"] else [query.doc for query in queries]


def _one_unit_each(queries: list[Query]) -> list[Query]:
    return [Query(query.doc, [unit], query.pairs) for query in queries for unit in query.units]


def _init(
    build: Build, units_at_once: int | None, model: Head, X: list[Query], Y: Any = None
) -> None:
    """Build the network. A trained one keeps all but its output layer, which labels decide."""
    shim, encoder = model.shims[0], model.layers[0]
    if shim._model is None:
        if units_at_once:
            X = _one_unit_each(X)
            X = X[:: 1 + len(X) // units_at_once]
        encoder.initialize(X=_inputs(model, X))
        sample = xp2torch(model.ops.flatten(encoder.predict(_inputs(model, X)))).float()
        shim._model = build(sample.shape[1], model.get_dim("nO"))
        shim._model.fit_scale(sample.cpu())
    else:
        network = build(int(shim._model.sizes[0]), model.get_dim("nO"))
        kept = shim._model.state_dict().items()
        network.load_state_dict(
            {k: v for k, v in kept if not k.startswith(("output.", "sizes"))}, strict=False
        )
        shim._model = network
    shim._model.to(get_torch_default_device())


def _forward_in_parts(
    forward: Callable, size: int, model: Head, queries: list[Query], is_train: bool
) -> tuple[Floats2d, Callable]:
    units = _one_unit_each(queries)
    if is_train and units:
        return forward(model, units, is_train)
    scores = [forward(model, part, is_train)[0] for part in minibatch(units, size)]
    none = model.ops.alloc2f(0, model.get_dim("nO"))
    return model.ops.xp.concatenate([none, *scores]), lambda _: []


def _forward(
    frozen: bool, model: Head, queries: list[Query], is_train: bool
) -> tuple[Floats2d, Callable]:
    shim, encoder = cast(PyTorchShim, model.shims[0]), model.layers[0]
    if shim._model is None:
        raise ArgmineError(f"{model.name} has no weights yet: call nlp.initialize() first")
    vectors, backprop_encoder = encoder(_inputs(model, queries), is_train)
    learns = is_train and not (frozen or getattr(encoder, "frozen", False))
    joined = vectors[0] if len(vectors) == 1 else model.ops.flatten(vectors)
    rows = xp2torch(joined, requires_grad=learns, device=shim.device).float()
    lengths = [len(v) for v in vectors]
    shim._model.dropout.p = model.attrs["dropout_rate"]
    layout = Layout(queries, lengths, shim.device)
    scores, backward = shim(ArgsKwargs((rows, layout), {}), is_train)

    def backprop(d_scores: Floats2d) -> list[Query]:
        backward(ArgsKwargs((scores,), {"grad_tensors": xp2torch(d_scores, device=shim.device)}))
        if learns:
            d_rows = cast(Floats2d, torch2xp(cast(torch.Tensor, rows.grad)))
            backprop_encoder(model.ops.unflatten(d_rows, model.ops.asarray1i(lengths)))
        return []

    return cast(Floats2d, torch2xp(scores)), backprop


def _save(network: Network | None) -> bytes:
    if network is None:
        return b""
    # Copies, because on a GPU an LSTM's weights share one buffer, which safetensors refuses.
    return safetensors.torch.save({k: v.cpu().clone() for k, v in network.state_dict().items()})


def _restore(build: Build, _: Any, data: bytes, device: torch.device) -> Network | None:
    if not data:
        return None
    state = safetensors.torch.load(data)
    network = build(*state["sizes"].tolist())
    network.load_state_dict(state)
    return network.to(device)
