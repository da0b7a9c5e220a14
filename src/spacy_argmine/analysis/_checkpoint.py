"""The finished batches of a run, in a file beside its output, from which it resumes."""

import json
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Self

from spacy_argmine.analysis._predictor import Prediction
from spacy_argmine.analysis._spool import Batch
from spacy_argmine.analysis._store import Store
from spacy_argmine.errors import InputError


class Checkpoint:
    """Predictions without their texts, filed under the pipeline's fingerprint and a whole batch.

    So whatever changed since, in the inputs, the options or the pipeline, is not found again.
    The file goes when the `with` block ends without an error, unless it is to `keep`.
    """

    def __init__(self, output: Path, fingerprint: str, keep: bool = False) -> None:
        self._fingerprint, self._keep = fingerprint, keep
        self._path = output.resolve().with_name(f".{output.resolve().name}.resume")

    def __enter__(self) -> Self:
        self.store = Store(self._path, exclusive=True)
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        keep = self._keep or error is not None
        with closing(self.store), suppress(InputError):
            keep = keep and self.store.count() > 0
        if not keep:
            self._path.unlink(missing_ok=True)

    def load(self, batch: Batch) -> list[Prediction]:
        found = self.store.get(self._fingerprint, ["".join(batch.keys)])
        return [Prediction(*values) for data in found.values() for values in json.loads(data)]

    def save(self, batch: Batch, predictions: Sequence[Prediction]) -> None:
        if all(prediction.data or prediction.refused for prediction in predictions):
            data = json.dumps(predictions, separators=(",", ":")).encode()
            self.store.put(self._fingerprint, {"".join(batch.keys): data})
