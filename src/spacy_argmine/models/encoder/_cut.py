"""Views of a transformer that share its weights, such as its layers below and above a cut."""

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
    odd = hasattr(model, "embeddings_project") or getattr(model.config, "conv_kernel_size", 0) > 0
    if model.config.model_type not in CUTTABLE or odd:
        raise ArgmineError(
            f"this {model.config.model_type} encoder cannot be cut between layers: set cut to 0 to "
            "train all of it, or to 1 to freeze it"
        )
    layers = model.encoder.layer
    below = _replace(model, encoder=_replace(model.encoder, layer=layers[:at]))
    above = _replace(model, encoder=_replace(model.encoder, layer=layers[at:]), embeddings=_Given())
    return below, above


def narrowed(model: Any, length: int) -> nn.Module:
    """Return a model that gives the same output for inputs of up to `length` pieces, sooner.

    DeBERTa scores each piece against all 512 relative positions, though a short text has few.
    """
    if model.config.model_type != "deberta-v2" or not model.encoder.relative_attention:
        return model
    positions = model.encoder.get_rel_embedding()
    middle = len(positions) // 2
    if length >= middle:
        return model
    layers = nn.ModuleList()
    for layer in model.encoder.layer:
        scorer = _replace(layer.attention.self)
        scorer.pos_ebd_size = length
        layers.append(_replace(layer, attention=_replace(layer.attention, self=scorer)))
    encoder = _replace(model.encoder, layer=layers)
    encoder.get_rel_embedding = lambda: positions[middle - length : middle + length]
    return _replace(model, encoder=encoder)


class _Given(nn.Module):
    def forward(self, *, inputs_embeds: Tensor, **_: Any) -> Tensor:
        return inputs_embeds


def _replace(module: nn.Module, /, **children: nn.Module) -> Any:
    clone = copy(module)
    clone._modules = {**module._modules, **children}
    return clone
