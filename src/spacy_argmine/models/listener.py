"""The layer through which several heads share one transformer."""

from collections.abc import Callable
from typing import Protocol, cast

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from spacy_argmine.errors import ArgmineError


class Upstream(Protocol):
    frozen: bool

    def encode(self, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]: ...


class Listener(Model):
    """Asks the pipeline's transformer for token vectors. The pipeline sets `upstream`."""

    def __init__(self, upstream_name: str) -> None:
        super().__init__("argmine_listener", _forward)
        self.upstream_name = upstream_name
        self.upstream: Upstream | None = None

    @property
    def frozen(self) -> bool:
        return self.upstream is not None and self.upstream.frozen


@registry.architectures("argmine.TransformerListener.v1")
def build_listener(upstream: str = "*") -> Model[list[Doc], list[Floats2d]]:
    """`upstream` names an `argmine_transformer` earlier in the pipeline; "*" takes any."""
    return Listener(upstream)


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    upstream = cast(Listener, model).upstream
    if upstream is None:
        raise ArgmineError(
            "this component has no transformer to listen to: put an 'argmine_transformer' "
            "before it in the pipeline"
        )
    return upstream.encode(docs, is_train)
