"""Which pipeline is to run, how, and what its results depend on."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.metadata import version
from os import PathLike, fspath
from pathlib import Path
from typing import Self

from spacy_argmine import ready
from spacy_argmine.errors import InputError
from spacy_argmine.formats import STDIN, classify

_LIBRARIES = "spacy-argmine spacy onnxruntime py3langid thinc torch transformers"


@dataclass(frozen=True)
class PipelineChoice:
    """A pipeline that is not yet loaded, and the `--code` files that it needs.

    With no `name`, each text goes to a ready one that knows its language. A `recall_bias`
    replaces the one that the pipeline was saved with.
    """

    name: str | None = None
    code: Sequence[Path] = ()
    recall_bias: float | None = None
    gpu_id: str = "-1"

    @classmethod
    def find(
        cls,
        name: str | PathLike[str] | None,
        code: Iterable[str | PathLike[str]] = (),
        recall_bias: float | None = None,
        gpu_id: int | str = -1,
    ) -> Self:
        """Raise at once if there is no such pipeline. The result holds in any working folder."""
        if name is not None:
            name = fspath(name)
            if (folder := ready.locate(name)) == Path(name).resolve():
                name = str(folder)
        return cls(name, [Path(path).resolve() for path in code], recall_bias, str(gpu_id))

    @property
    def names(self) -> Sequence[str]:
        """The pipelines that may run. A text goes to the first that knows its language."""
        return list(ready.DEFAULTS) if self.name is None else [self.name]

    @property
    def files(self) -> list[Path]:
        find = ready.folder_of if self.name is None else ready.locate
        return [*(path for name in self.names for path in _files_in(find(name))), *self.code]

    def activate_device(self) -> int:
        """Put this thread on the chosen device, and return its number, or -1 for the CPU."""
        if self.gpu_id == "-1":
            return -1
        from spacy_argmine.models import activate_gpu

        return activate_gpu(self.gpu_id)

    def fingerprint(self) -> str:
        """Return a digest of what may change a prediction: weights, code, libraries and device."""
        settings = [*map(version, _LIBRARIES.split()), self.recall_bias, self.activate_device()]
        digest = hashlib.sha256(repr(settings).encode())
        for path in self.files:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()


def split_arguments(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """Return the pipeline, if one is named, and the inputs of `analyze [PIPELINE] INPUT...`."""
    for late in filter(_is_part_of_a_pipeline, arguments[1:]):
        raise InputError(late, "this is a pipeline", "Give one pipeline, before the inputs.")
    first, *rest = arguments or [STDIN]
    if first in ready.NAMES or _is_part_of_a_pipeline(first):
        return first, rest
    try:
        given = classify(first) if first != STDIN else first
    except InputError as error:
        if ready.package_folder(first):
            return first, rest
        similar = get_close_matches(first, ready.NAMES, 1, 0.7)
        hint = f"Did you mean {similar[0]}? " if similar else ""
        problem = "there is no such file or folder, and no such pipeline is installed"
        raise InputError(first, problem, hint + error.remedy) from None
    # What training leaves when it fails, or the folder above a pipeline.
    if rest and isinstance(given, Path) and given.is_dir():
        inside = list(given.iterdir())
        if not inside or any(map(_is_part_of_a_pipeline, inside)):
            return first, rest
    return None, list(arguments)


def _is_part_of_a_pipeline(name: str | Path) -> bool:
    parts = (Path(name, "config.cfg"), Path(name, "vocab", "strings.json"))
    return bool(name) and (Path(name).name == "config.cfg" or any(map(os.path.isfile, parts)))


def _files_in(folder: Path) -> list[Path]:
    parts = list(folder.glob("*"))
    if folder / "config.cfg" in parts:
        # Results may be written beside it, so only what spaCy loads counts.
        components = ready.read_meta(str(folder)).get("components", ())
        loaded = {"config", "meta", "tokenizer", "vocab", *components}
        parts = [part for part in parts if {part.name, part.stem} & loaded]
    paths = (path for part in parts for path in (part, *part.rglob("*")))
    return sorted(path for path in paths if path.is_file() and path.suffix != ".pyc")
