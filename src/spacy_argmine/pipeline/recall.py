"""`recall_bias`: the one setting that trades precision for recall."""

import math
from numbers import Real
from typing import TYPE_CHECKING

from spacy_argmine.errors import ArgmineError

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["set_recall_bias"]


def set_recall_bias(nlp: "Language", value: float) -> None:
    """Set it on every component that has it, and in the config, so that it is saved."""
    value = checked(value)
    pipes = {name: pipe for name, pipe in nlp.components if hasattr(pipe, "recall_bias")}
    if not pipes:
        raise ArgmineError(
            f"none of the components {nlp.component_names} has a recall_bias. "
            "Leave it out, or use a pipeline that `argmine train` wrote."
        )
    for name, pipe in pipes.items():
        pipe.recall_bias = value
        if "recall_bias" in (config := nlp.get_pipe_config(name)):
            config["recall_bias"] = value


def checked(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ArgmineError(
            f"the recall bias is {value!r}. Give a finite number, such as 2 to find more "
            "or -2 to make fewer mistakes. 0 is neutral."
        )
    return float(value)
