"""Knowing that a catalogue corpus is already prepared, without its source at hand.

A stamp is an empty file beside the folder, and its name says it all. `spacy project` hashes the
contents of `corpus/`, so an upgrade that changes no corpus then causes no retraining.
"""

import hashlib
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from spacy_argmine.corpora._prepared import MANIFEST

_PACKAGE = Path(__file__).parents[1]


def is_current(folder: Path, seed: int) -> bool:
    """Whether this code, with this seed, wrote exactly what the folder holds."""
    with suppress(OSError):
        return _stamp(folder, seed).is_file()
    return False


def mark_current(folder: Path, seed: int) -> None:
    for earlier in folder.parent.glob(f".{folder.name}.*stamp"):
        earlier.unlink(missing_ok=True)
    _stamp(folder, seed).touch()


def _stamp(folder: Path, seed: int) -> Path:
    files = [folder / MANIFEST, *folder.glob("*.spacy"), *folder.glob("*.jsonl")]
    state = hashlib.sha256(f"{seed} {_code()} {_digest(files)}".encode()).hexdigest()
    return folder.with_name(f".{folder.name}.{state[:32]}.stamp")


@cache
def _code() -> str:
    """Hash all that decides the output: the catalogue, readers, starter texts and tokenizer."""
    paths = (p for name in ("corpora", "formats", "graph") for p in (_PACKAGE / name).rglob("*"))
    files = [path for path in paths if path.suffix in (".py", ".yml", ".jsonl")]
    return f"{_digest(files)} spacy {version('spacy')}"


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(bytes(Path(path.name)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
