"""The encoder that the heads share."""

import threading
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.pipeline import Tok2Vec
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer
from thinc.types import Floats2d
from tqdm import tqdm

from spacy_argmine.models import (
    Backbone,
    Settings,
    backbones_in,
    build_windowed_transformer,
    learns,
)
from spacy_argmine.models.listener import Listener, listeners_in
from spacy_argmine.pipeline._component import Component

_DOCS_AT_ONCE = 32
_KEPT_TOKENS = 150_000  # Under half a gigabyte for a base-sized encoder.


class _Call(threading.local):
    """One call's vectors on their way to the heads. Each thread has its own."""

    def __init__(self) -> None:
        self.vectors: dict[Doc, Floats2d] = {}
        self.gradients: dict[Doc, Floats2d] = {}
        self.backprops: list[tuple[list[Doc], Callable]] = []
        self.kept: dict[Doc, Floats2d] | None = None
        self.room = 0

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return type(self), ()

    def keep(self, vectors: dict[Doc, Floats2d]) -> None:
        """Hold these past the end of the call, if that is asked for and there is room."""
        if self.kept is not None and self.room > 0:
            self.kept |= vectors
            self.room -= sum(map(len, vectors))

    def end(self) -> None:
        """Send the heads' summed gradient back through the encoder, and forget the vectors."""
        gradients, backprops = self.gradients, self.backprops
        self.vectors, self.gradients, self.backprops = {}, {}, []
        for docs, backprop in backprops:
            backprop([gradients[doc] for doc in docs])


class Transformer(Component, Tok2Vec):
    """Encodes each batch once for all the heads that listen to it.

    The vectors last until the last head has read them, and never go on the Doc. A head that asks
    at any other time has its Docs encoded there and then.
    """

    def __init__(self, vocab: Vocab, model: Model, name: str, *, frozen: bool) -> None:
        super().__init__(vocab, model, name)
        self.frozen = frozen
        self._call = _Call()

    @property
    def frozen(self) -> bool:
        """Whether the encoder stays as it is in training."""
        return self._frozen or not learns(self.model)

    @frozen.setter
    def frozen(self, value: bool) -> None:
        self._frozen = value
        for backbone in backbones_in(self):
            backbone.freeze(value)

    @property
    def is_trainable(self) -> bool:
        return not self.frozen

    def add_listener(self, listener: Any, component_name: str) -> None:
        listener.upstream = self
        super().add_listener(listener, component_name)

    def find_listeners(self, component: Any) -> None:
        for listener in listeners_in(getattr(component, "model", None)):
            if listener.upstream_name in ("*", self.name):
                self.add_listener(listener, component.name)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        cache: str | None = None,
    ) -> None:
        """Load the weights. The output of the frozen layers is kept in the folder `cache`.

        The cache serves this training run and later ones; a saved pipeline does not use it.
        """
        self._call = _Call()
        for backbone in backbones_in(self):
            backbone.cache_root = cache or backbone.cache_root
        self.model.initialize()
        if self.frozen and any(backbone.cache_root for backbone in backbones_in(self)):
            docs = [eg.predicted for eg in get_examples()]
            bar = tqdm(docs, "Encoding", unit="doc", delay=2, disable=None)
            for batch in minibatch(bar, _DOCS_AT_ONCE):
                self.model.predict(batch)

    def predict(self, docs: Iterable[Doc]) -> list[Floats2d]:
        """Return the vectors of each Doc's tokens."""
        self._call.end()
        return self.model.predict(list(docs))

    def set_annotations(self, docs: Iterable[Doc], scores: list[Floats2d]) -> None:
        if self.listeners:
            self._call.vectors = dict(zip(docs, scores, strict=True))
            self._call.keep(self._call.vectors)

    def encode(self, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
        """Return the vectors of `docs`, and a callback that collects a listener's gradient."""
        call, tunes = self._call, is_train and not self.frozen
        held = ChainMap(call.vectors, call.kept or {})
        known = call.gradients if tunes else held
        # A component in between may have merged tokens.
        missing = [d for d in dict.fromkeys(docs) if d not in known or len(known[d]) != len(d)]
        new: dict[Doc, Floats2d] = {}
        if missing:
            vectors, backprop = self.model(missing, is_train=tunes)
            new = dict(zip(missing, vectors, strict=True))
            call.keep(new)
            if is_train:
                call.vectors.update(new)
            if tunes:
                call.gradients.update({doc: 0 * rows for doc, rows in new.items()})
                call.backprops.append((missing, backprop))

        def collect(d_vectors: list[Floats2d]) -> list[Doc]:
            for doc, gradient in zip(docs, d_vectors, strict=True):
                call.gradients[doc] += gradient
            return []

        return [new[doc] if doc in new else held[doc] for doc in docs], collect

    def release(self, listener: Listener) -> None:
        """Note that a listener is done with the batch. After the last one, the call ends."""
        if listener not in self.listeners[:-1] and self._call.kept is None:
            self._call.end()

    @contextmanager
    def keeping_vectors(self) -> Iterator[None]:
        """Keep vectors until the block ends, so that a head can run again: the latest, and more."""
        self._call.kept, self._call.room = {}, _KEPT_TOKENS
        try:
            yield
        finally:
            self._call.kept = None
            self._call.end()

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Begin a batch. The heads ask for its vectors, and its gradient follows theirs."""
        self._call.end()
        if sgd:
            self.finish_update(sgd)
        return {} if losses is None else losses

    def finish_update(self, sgd: Optimizer) -> None:
        self._call.end()
        self.model.finish_update(sgd)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._call = _Call()
        return super().from_bytes(bytes_data, exclude=exclude)

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> Self:
        self._call = _Call()
        return super().from_disk(path, exclude=exclude)


@contextmanager
def encoding_once(nlp: Language) -> Iterator[None]:
    """Within it a Doc is encoded once, however often the heads score it. Nothing may learn."""
    with ExitStack() as stack:
        for _, pipe in nlp.pipeline:
            if isinstance(pipe, Transformer):
                stack.enter_context(pipe.keeping_vectors())
        yield


def save_alone(model: Model, path: Path) -> None:
    """Write a transformer's model to one file, with the settings that a config would hold."""
    settings = asdict(model.shims[0].settings)  # type: ignore[attr-defined]
    srsly.write_msgpack(path, {"settings": settings, "model": model.to_bytes()})


def load_alone(vocab: Vocab, path: Path) -> Transformer:
    """Return a frozen transformer from what `save_alone` wrote."""
    saved: Any = srsly.read_msgpack(path)
    model = build_windowed_transformer(Backbone(Settings(**saved["settings"])))
    return Transformer(vocab, model.from_bytes(saved["model"]), path.name, frozen=True)
