"""The base of our trainable components."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from spacy.pipeline import TrainablePipe

from spacy_argmine.errors import InputError


class Component(TrainablePipe):
    """A `TrainablePipe` that refuses to load in part. spaCy's takes a missing `cfg` for empty."""

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> Self:
        for file in (Path(path, name) for name in ("cfg", "model") if name not in exclude):
            if not file.is_file() or not file.stat().st_size:
                remedy = "Copy the whole pipeline folder again, or train it anew."
                raise InputError(file, "this part of the pipeline is missing or empty", remedy)
        return super().from_disk(path, exclude=exclude)
