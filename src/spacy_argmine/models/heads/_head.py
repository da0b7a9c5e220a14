"""A torch module on top of a Thinc encoder. It is built once the data has given its sizes."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

import safetensors.torch
import torch
from spacy.language import Language
from spacy.util import minibatch, registry
from thinc.api import Model, get_torch_default_device, torch2xp
from thinc.types import Floats2d
from torch import Tensor

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models._query import Lesson, Query
from spacy_argmine.models._shim import TorchShim, dump_weights, to_torch
from spacy_argmine.models.encoder import learns
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import Network
from spacy_argmine.models.listener import read_within, stock_listeners_in

Head = Model[list[Query], Floats2d]
Build = Callable[[int, int], Network]

_UNLIKELY = -4.0


def build_head(
    name: str,
    encoder: Model,
    build: Build,
    *,
    encodes_queries: bool = False,
    units_at_once: int | None = None,
) -> Head:
    """Return a Thinc model that scores queries with the network that `build(n_in, n_out)` makes.

    `encoder` reads the queries' Docs, or with `encodes_queries` the queries themselves.
    A head that reads each unit alone can bound its memory with `units_at_once`.
    """
    return Model(
        name,
        partial(_forward_in_parts, units_at_once) if units_at_once else _forward,
        init=partial(_init, units_at_once),
        dims={"nO": None},
        layers=[encoder],
        shims=[_HeadShim(build)],
        attrs={"dropout_rate": 0.0, "encodes_queries": encodes_queries},
    )


def has_weights(model: Model) -> bool:
    """Return whether a head has been initialized or loaded."""
    return model.has_dim("nO") is True and all(shim._model is not None for shim in model.shims)


def add_output(model: Head) -> None:
    """Give a trained head one more column, which starts out unlikely, and keep the others."""
    kept = len(cast(_HeadShim, model.shims[0])._model.output.bias)
    regroup_outputs(model, [*([row] for row in range(kept)), []])


def regroup_outputs(model: Head, groups: list[list[int]]) -> None:
    """Give a trained head's last layer a row for each group of its rows. An empty one is unlikely.

    A group's chances add up. The nearest that a linear layer comes is their logits' mean.
    """
    old = cast(_HeadShim, model.shims[0])
    weight, bias = old._model.output.weight.data, old._model.output.bias.data
    model.set_dim("nO", model.get_dim("nO") + len(groups) - len(bias), force=True)
    # A new shim, since an optimizer's moments for the old one have the old shape.
    model.shims[0] = new = _HeadShim(old.build)
    new._model = _rebuilt(old, model.get_dim("nO"))
    output = new._model.output
    for row, group in enumerate(groups):
        output.weight.data[row] = weight[group].mean(0) if group else 0.0
        output.bias.data[row] = bias[group].mean() + math.log(len(group)) if group else _UNLIKELY


@registry.callbacks("argmine.HeadRate.v1")
def make_head_rate(factor: float) -> Callable[[Language, dict[str, Any]], None]:
    """For `training.before_update`: have our heads learn at `factor` times the optimizer's rate.

    A stock `transformer` takes that rate as it is, and needs a far lower one than a new head.
    """
    return partial(_set_rate, factor)


def _set_rate(factor: float, nlp: Language, _: dict[str, Any]) -> None:
    for _name, pipe in nlp.pipeline:
        for shim in getattr(getattr(pipe, "model", None), "shims", ()):
            if isinstance(shim, _HeadShim):
                shim.lr_scale = factor


class _HeadShim(TorchShim):
    """Leaves its network in the mode of its last pass, so that threads can predict at once."""

    def __init__(self, build: Build) -> None:
        super().__init__(None, serialize_model=_save, deserialize_model=partial(_restore, build))
        self.build = build

    def run(self, rows: Tensor, layout: Layout, is_train: bool) -> Tensor:
        if is_train != self._model.training:
            for layer in self._model.children():
                layer.train(is_train)
            self._model.training = is_train  # Last, so that no other thread predicts too early.
        with torch.set_grad_enabled(is_train):
            return self._model(rows, layout)


def _inputs(model: Head, queries: list[Query]) -> list[Any]:
    return queries if model.attrs["encodes_queries"] else [query.doc for query in queries]


def _one_unit_each(queries: list[Query]) -> list[Query]:
    return [Query.of_texts([text], q.pairs) for q in queries for text in q.derive(Query.texts)]


def _init(units_at_once: int | None, model: Head, X: list[Query], Y: Any = None) -> None:
    """Build the network. A trained one keeps all but its output layer, which labels decide."""
    shim, encoder = cast(_HeadShim, model.shims[0]), model.layers[0]
    if units_at_once:
        X = _one_unit_each(X)
        X = X[:: 1 + len(X) // units_at_once]
    if shim._model is None:
        # One pair shows the width, and a long document has hundreds of thousands.
        X = [replace(query, pairs=query.pairs[:1]) for query in X]
        encoder.initialize(X=_inputs(model, X))
        sample = to_torch(model.ops.flatten(encoder.predict(_inputs(model, X)))).float()
        shim._model = shim.build(sample.shape[1], model.get_dim("nO"))
        shim._model.fit_scale(sample.cpu())
        shim._model.to(get_torch_default_device()).eval()
    else:
        shim._model = _rebuilt(shim, model.get_dim("nO"))


def _rebuilt(shim: _HeadShim, n_out: int) -> Network:
    network = shim.build(int(shim._model.sizes[0]), n_out)
    weights = shim._model.state_dict().items()
    kept = {name: weight for name, weight in weights if not name.startswith(("output.", "sizes"))}
    network.load_state_dict(kept, strict=False)
    return network.to(get_torch_default_device()).eval()


def _forward_in_parts(
    size: int, model: Head, queries: list[Query], is_train: bool
) -> tuple[Floats2d, Callable]:
    units = _one_unit_each(queries)
    if is_train and units:
        return _forward(model, units, is_train)
    scores = [_forward(model, part, is_train)[0] for part in minibatch(units, size)]
    none = model.ops.alloc2f(0, model.get_dim("nO"))
    return model.ops.xp.concatenate([none, *scores]), lambda _: []


def _forward(model: Head, queries: list[Query], is_train: bool) -> tuple[Floats2d, Callable]:
    shim, encoder = cast(_HeadShim, model.shims[0]), model.layers[0]
    if shim._model is None:
        raise ArgmineError(f"{model.name} has no weights yet: call nlp.initialize() first")
    if isinstance(queries, Lesson) and stock_listeners_in(encoder):
        vectors, backprop_encoder = read_within(encoder, queries.batch, _inputs(model, queries))
    else:
        vectors, backprop_encoder = encoder(_inputs(model, queries), is_train)
    tunes = is_train and learns(encoder)
    joined = vectors[0] if len(vectors) == 1 else model.ops.flatten(vectors)
    rows = to_torch(joined, shim.device).float().requires_grad_(tunes)
    lengths = [len(v) for v in vectors]
    shim._model.dropout.p = model.attrs["dropout_rate"]
    layout = Layout(queries, lengths, shim.device)
    scores = shim.run(rows, layout, is_train)

    def backprop(d_scores: Floats2d) -> list[Query]:
        scores.backward(to_torch(d_scores, scores.device))
        if tunes:
            d_rows = cast(Floats2d, torch2xp(cast(Tensor, rows.grad)))
            backprop_encoder(model.ops.unflatten(d_rows, model.ops.asarray1i(lengths)))
        return []

    return cast(Floats2d, torch2xp(scores)), backprop


def _save(network: Network | None) -> bytes:
    return b"" if network is None else dump_weights(network.state_dict())


def _restore(build: Build, _: Any, data: bytes, device: torch.device) -> Network | None:
    if not data:
        return None
    saved = safetensors.torch.load(data)
    network = build(*saved["sizes"].tolist())
    if saved.keys() != network.state_dict().keys():
        raise ArgmineError(
            "a head's weights do not fit its architecture. If an earlier release trained the "
            "pipeline, rewrite it with `argmine migrate PIPELINE -o NEW`."
        )
    network.load_state_dict(saved)
    return network.to(device).eval()
