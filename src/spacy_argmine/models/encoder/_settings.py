"""What a config says about an encoder."""

from dataclasses import dataclass

from thinc.api import get_torch_default_device

from spacy_argmine.errors import ArgmineError


@dataclass(frozen=True)
class Settings:
    """The arguments of `argmine.Encoder.v1`. `bfloat16_on` lists device types."""

    name: str
    depth: float = 1.0
    top_layers: int = 1
    cut: float = 0.0
    adapter_rank: int = 0
    lr_scale: float = 0.02
    bfloat16_on: tuple[str, ...] = ()
    runtime: str = "torch"
    save: str = "all"

    def __post_init__(self) -> None:
        if not 0 < self.depth <= 1 or self.top_layers < 1:
            raise ArgmineError(
                f"depth is {self.depth} and top_layers is {self.top_layers}: set depth above 0 "
                "and at most 1, and top_layers to 1 or more"
            )
        if not 0 <= self.cut <= 1 or self.adapter_rank < 0:
            raise ArgmineError(
                f"cut is {self.cut} and adapter_rank is {self.adapter_rank}: set cut from 0 to 1, "
                "and adapter_rank to 0 or more"
            )
        for key, choices in {"runtime": ("torch", "onnx-int8"), "save": ("trained", "all")}.items():
            if (value := getattr(self, key)) not in choices:
                raise ArgmineError(
                    f"{key} is {value!r}: set it to {' or '.join(map(repr, choices))}"
                )

    @property
    def runs_in_int8(self) -> bool:
        return self.runtime == "onnx-int8" and get_torch_default_device().type == "cpu"
