"""The encoder that the heads share: frozen and cached, or fine-tuned by all of them."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, cast

import torch
from spacy.attrs import ORTH, SPACY
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer
from thinc.types import Floats2d
from tqdm import tqdm

from spacy_argmine.models._backbone import Backbone
from spacy_argmine.models._cache import VectorCache
from spacy_argmine.models._onnx_backbone import OnnxBackbone, refuse_training
from spacy_argmine.models.listener import Listener
from spacy_argmine.pipeline._gold import gold_of
from spacy_argmine.sampling import is_pair

_DOCS_AT_ONCE = 32


class Transformer(TrainablePipe):
    """Holds the token vectors of the current batch only, so Docs stay small.

    A head that asks for any other Doc has it encoded there and then.
    """

    def __init__(self, vocab: Vocab, model: Model, name: str, *, frozen: bool) -> None:
        self.vocab, self.model, self.name = vocab, model, name
        self.cfg: dict[str, Any] = {}
        self.frozen = frozen
        self.listener_map: dict[str, list[Listener]] = {}
        self._cache: VectorCache | None = None
        self._batch: dict[str, Floats2d] = {}
        self._gradients: dict[str, Floats2d] = {}
        self._backprops: list[tuple[list[str], Callable]] = []

    @property
    def is_trainable(self) -> bool:
        return not self.frozen

    @property
    def listeners(self) -> list[Listener]:
        return [listener for group in self.listener_map.values() for listener in group]

    @property
    def listening_components(self) -> list[str]:
        return list(self.listener_map)

    def add_listener(self, listener: Listener, component_name: str) -> None:
        listener.upstream = self
        self.listener_map.setdefault(component_name, []).append(listener)

    def remove_listener(self, listener: Listener, component_name: str) -> bool:
        if listener not in (group := self.listener_map.get(component_name, [])):
            return False
        group.remove(listener)
        if not group:
            del self.listener_map[component_name]
        return True

    def find_listeners(self, component: Any) -> None:
        model = getattr(component, "model", None)
        for node in model.walk() if isinstance(model, Model) else ():
            if isinstance(node, Listener) and node.upstream_name in ("*", self.name):
                self.add_listener(node, component.name)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        cache: str | None = None,
    ) -> None:
        """Load the weights. A frozen encoder keeps its output in the folder `cache`.

        The cache serves this training run and later ones; a saved pipeline does not use it.
        """
        if not self.frozen and any(isinstance(s, OnnxBackbone) for s in self.model.shims):
            refuse_training()
        self.model.initialize()
        self._batch, self._cache = {}, None
        if self.frozen and cache is not None:
            weights = [s.fingerprint() for s in self.model.shims if isinstance(s, Backbone)]
            self._cache = VectorCache(Path(cache), [weights, self.model.attrs])
            docs = [eg.predicted for eg in get_examples() if _key(eg.predicted) not in self._cache]
            with tqdm(total=len(docs), desc="Encoding", unit="doc", disable=not docs) as progress:
                for start in range(0, len(docs), _DOCS_AT_ONCE):
                    progress.update(len(self.predict(docs[start : start + _DOCS_AT_ONCE])))

    def predict(self, docs: Iterable[Doc]) -> list[Floats2d]:
        self._end_batch()
        return self.encode(list(docs), is_train=False)[0]

    def set_annotations(self, docs: Iterable[Doc], scores: list[Floats2d]) -> None:
        self._batch = dict(zip(map(_key, docs), scores, strict=True))

    def encode(self, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
        """The vectors of `docs`, and a callback that collects a listener's gradient."""
        keys = [_key(doc) for doc in docs]
        missing = {key: doc for key, doc in zip(keys, docs, strict=True) if key not in self._batch}
        found = self._compute(missing, is_train) if missing else {}
        if is_train:
            self._batch.update(found)

        def collect(d_vectors: list[Floats2d]) -> list[Doc]:
            for key, gradient in zip(keys, d_vectors, strict=True):
                self._gradients[key] = self._gradients.get(key, 0.0) + gradient
            return []

        return [found[key] if key in found else self._batch[key] for key in keys], collect

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Encode the batch. Its gradient follows once every head has had its turn."""
        self._end_batch()
        if sgd:
            self.finish_update(sgd)
        docs = [eg.predicted for eg in examples if not is_pair(gold_of(eg))]
        self.encode(docs, is_train=True)
        return {} if losses is None else losses

    def finish_update(self, sgd: Optimizer) -> None:
        # `nlp.update` comes here before the heads have run, and they still need the batch.
        if self._gradients:
            self._end_batch()
        self.model.finish_update(sgd)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "Transformer":
        self._batch, self._cache = {}, None
        return super().from_bytes(bytes_data, exclude=exclude)

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> "Transformer":
        self._batch, self._cache = {}, None
        return super().from_disk(path, exclude=exclude)

    def _end_batch(self) -> None:
        for keys, backprop in self._backprops:
            if any(key in self._gradients for key in keys):
                backprop([self._gradients.get(key, 0 * self._batch[key]) for key in keys])
        self._batch, self._gradients, self._backprops = {}, {}, []

    def _compute(self, docs: dict[str, Doc], is_train: bool) -> dict[str, Floats2d]:
        ops = self.model.ops
        if self._cache is None:
            learns = is_train and not self.frozen
            vectors, backprop = self.model(list(docs.values()), is_train=learns)
            if learns:
                self._backprops.append((list(docs), backprop))
            return dict(zip(docs, vectors, strict=True))
        stored = {key: self._cache.get(key) for key in docs}
        if new := [key for key, vectors in stored.items() if vectors is None]:
            for key, vectors in zip(new, self.model.predict([docs[k] for k in new]), strict=True):
                stored[key] = self._cache.put(key, ops.to_numpy(vectors))
        # numpy takes several times as long to widen half-precision numbers.
        widened = {key: torch.from_numpy(half).float().numpy() for key, half in stored.items()}
        return {key: ops.asarray2f(cast(Floats2d, vectors)) for key, vectors in widened.items()}


def _key(doc: Doc) -> str:
    return hashlib.sha256(doc.to_array([ORTH, SPACY]).tobytes()).hexdigest()[:32]
