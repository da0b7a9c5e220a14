"""A prepared folder: a file for each split, and `corpus.json` to say what they are."""

import filecmp
import json
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from spacy_argmine import formats
from spacy_argmine._atomic import atomic_path
from spacy_argmine.corpora._corpus import Corpus
from spacy_argmine.errors import InputError

MANIFEST = "corpus.json"
CREDITS = ("name", "title", "lang", "licence", "citation")

Manifest = dict[str, Any]


def read_manifest(folder: Path) -> Manifest | None:
    """None unless the folder is a prepared one: a user's own may have a `corpus.json` too."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("splits"), dict):
        return None
    return manifest if all(isinstance(manifest.get(key), str) for key in CREDITS) else None


def read_prepared(folder: Path, manifest: Manifest) -> Corpus:
    splits = {}
    for name in manifest["splits"]:
        path = folder / f"{name}.spacy"
        if not path.is_file():
            if path.with_suffix(".jsonl").is_file():
                raise InputError(folder, "it holds sentence pairs, not arguments", "Give another.")
            raise InputError(path, "this split is missing", "Run `argmine prepare` again.")
        splits[name] = list(formats.read(path))
    return Corpus(splits=splits, **{key: manifest[key] for key in CREDITS})


def check_target(folder: Path) -> None:
    if (
        folder.exists()
        and not read_manifest(folder)
        and (folder.is_file() or any(folder.iterdir()))
    ):
        problem = (
            f"this is not a prepared corpus (it has no valid {MANIFEST}), so it stays as it is"
        )
        raise InputError(folder, problem, "Move it away, or choose another folder with -o.")


def write_prepared(
    folder: Path, manifest: Manifest, writers: Mapping[str, Callable[[Path], None]]
) -> None:
    """Write the named files and the manifest, all or none. Files that a user added are kept."""
    check_target(folder)
    old_splits = (read_manifest(folder) or {}).get("splits", ())
    stale = {f"{name}{suffix}" for name in old_splits for suffix in (".spacy", ".jsonl")}
    with atomic_path(folder) as draft:
        draft.mkdir()
        for name, write in writers.items():
            write(draft / name)
        text = json.dumps(manifest, indent=2, ensure_ascii=False)
        (draft / MANIFEST).write_bytes(f"{text}\n".encode())
        for old in folder.iterdir() if folder.is_dir() else ():
            new = draft / old.name
            if new.exists():
                if filecmp.cmp(old, new, shallow=False):
                    shutil.copystat(old, new)
            elif old.is_dir() and not old.is_symlink():
                shutil.copytree(old, new, symlinks=True)
            elif old.name not in stale:
                shutil.copy2(old, new, follow_symlinks=False)
