"""The layer through which several heads share one transformer."""

from collections.abc import Callable
from typing import Any, cast

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from spacy_argmine.errors import ArgmineError


class Listener(Model):
    """Asks the pipeline's transformer for token vectors. The pipeline sets it as `upstream`."""

    def __init__(self, upstream_name: str, grad_factor: float = 1.0) -> None:
        super().__init__("argmine_listener", _forward)
        self.upstream_name, self.grad_factor = upstream_name, grad_factor
        self.upstream: Any = None

    @property
    def frozen(self) -> bool:
        return self.upstream is not None and self.upstream.frozen


@registry.architectures("argmine.TransformerListener.v1")
def build_listener(
    upstream: str = "*", grad_factor: float = 1.0
) -> Model[list[Doc], list[Floats2d]]:
    """Return a listener to the earlier `argmine_transformer` named `upstream`; "*" takes any.

    `grad_factor` weighs this head against the others in what the encoder learns.
    """
    return Listener(upstream, grad_factor)


def listeners_in(model: object) -> list[Listener]:
    """Return the listeners among the layers of a component's model."""
    nodes = model.walk() if isinstance(model, Model) else ()
    return [node for node in nodes if isinstance(node, Listener)]


def stock_listeners_in(model: Model) -> list[Model]:
    """Return its listeners to spaCy's own `tok2vec` or `transformer`."""
    return [node for node in model.walk() if hasattr(node, "verify_inputs")]


def read_within(
    tok2vec: Model, batch: list[Doc], docs: list[Doc]
) -> tuple[list[Floats2d], Callable]:
    """Return the vectors of some of an update's Docs, and the callback for their gradient.

    A stock listener must be given the whole batch, and must get a gradient back for all of it.
    """
    if not {*docs} <= {*batch}:
        raise ArgmineError("a stock listener cannot read sampled pairs: use the pair model")
    vectors, backprop = tok2vec.begin_update(batch)
    rows = {doc: row for row, doc in enumerate(batch)}

    def collect(d_vectors: list[Floats2d]) -> list[Doc]:
        totals = [0 * each for each in vectors]
        for doc, gradient in zip(docs, d_vectors, strict=True):
            totals[rows[doc]] += gradient
        return backprop(totals)

    return [vectors[rows[doc]] for doc in docs], collect


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    listener = cast(Listener, model)
    if listener.upstream is None:
        raise ArgmineError(
            "this component has no transformer to listen to: put an 'argmine_transformer' "
            "before it in the pipeline"
        )
    vectors, collect = listener.upstream.encode(docs, is_train)
    return vectors, lambda d_vectors: collect([d * listener.grad_factor for d in d_vectors])
