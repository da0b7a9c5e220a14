"""Low-rank adapters: trained through peft, and merged into the weights for prediction."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

_SCALE = 2
_DOWN, _UP = ".lora_A.default.weight", ".lora_B.default.weight"


def add_adapters(model: nn.Module, rank: int) -> None:
    """Freeze the model, and give an adapter to each linear layer that was trainable."""
    from peft import LoraConfig, inject_adapter_in_model
    from transformers.pytorch_utils import Conv1D

    linear = {
        name: isinstance(module, Conv1D)
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear | Conv1D) and module.weight.requires_grad
    }
    config = LoraConfig(
        r=rank,
        lora_alpha=_SCALE * rank,
        target_modules=list(linear),
        fan_in_fan_out=any(linear.values()),
    )
    inject_adapter_in_model(config, model)
    module: Any
    for module in model.modules():
        # So few weights hardly overfit, and on a CPU dropout is dear.
        if isinstance(module, nn.Dropout):
            module.p = 0.0
        if hasattr(module, "cast_input_dtype_enabled"):
            module.cast_input_dtype_enabled = False  # Autocast would only cast it back.


@torch.no_grad()
def merge_adapters(model: nn.Module, adapters: Mapping[str, Tensor]) -> None:
    """Add saved adapters to a model's own weights. Unlike peft, this costs no start-up time."""
    for name in (key.removesuffix(_DOWN) for key in adapters if key.endswith(_DOWN)):
        change = _SCALE * adapters[name + _UP].float() @ adapters[name + _DOWN].float()
        transposed = not isinstance(model.get_submodule(name), nn.Linear)
        model.get_parameter(f"{name}.weight").add_(change.T if transposed else change)


def without_adapters(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Return the checkpoint's own weights, under the names that it gave them."""
    return {k.replace(".base_layer.", "."): v for k, v in weights.items() if ".lora_" not in k}
