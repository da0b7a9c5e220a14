"""Knowing that a catalogue corpus is already prepared, without its source at hand.

A stamp lies beside the folder, so an upgrade that changes no file changes no checksum of it.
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
        return _stamp_path(folder).read_bytes() == _stamp(folder, seed)
    return False


def mark_current(folder: Path, seed: int) -> None:
    _stamp_path(folder).write_bytes(_stamp(folder, seed))


def _stamp_path(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.stamp")


def _stamp(folder: Path, seed: int) -> bytes:
    files = [folder / MANIFEST, *folder.glob("*.spacy"), *folder.glob("*.jsonl")]
    return f"seed {seed}\ncode {_code()}\nfiles {_digest(files)}\n".encode()


@cache
def _code() -> str:
    """All that decides the output: the catalogue's hashes, readers, starter texts, tokenizer."""
    folders = (_PACKAGE / name for name in ("corpora", "formats", "graph"))
    files = [p for folder in folders for p in folder.rglob("*") if p.suffix in (".py", ".yml")]
    return f"{_digest(files)} spacy {version('spacy')}"


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(bytes(Path(path.name)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
