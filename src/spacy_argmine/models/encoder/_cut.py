"""A transformer as two models: its layers below a cut, and those above it."""

from copy import copy
from typing import Any

from torch import Tensor, nn

from spacy_argmine.errors import ArgmineError

# The families that consist of `embeddings` and `encoder.layer`.
CUTTABLE = {"bert", "camembert", "deberta-v2", "electra", "mpnet", "roberta", "xlm-roberta"}


def split(model: Any, at: int) -> tuple[nn.Module, nn.Module]:
    """Return the first `at` layers and the rest, both sharing the model's weights.

    The second takes the output of the first as its `inputs_embeds`.
    """
    odd = hasattr(model, "embeddings_project") or getattr(model.config, "conv_kernel_size", 0)
    if model.config.model_type not in CUTTABLE or odd:
        raise ArgmineError(
            f"this {model.config.model_type} encoder cannot be cut between layers: set cut to 0 to "
            "train all of it, or to 1 to freeze it"
        )
    layers = model.encoder.layer
    below = _replace(model, encoder=_replace(model.encoder, layer=layers[:at]))
    above = _replace(model, encoder=_replace(model.encoder, layer=layers[at:]), embeddings=_Given())
    return below, above


class _Given(nn.Module):
    def forward(self, *, inputs_embeds: Tensor, **_: Any) -> Tensor:
        return inputs_embeds


def _replace(module: nn.Module, **children: nn.Module) -> nn.Module:
    clone = copy(module)
    clone._modules = {**module._modules, **children}
    return clone
