"""A prepared folder: a file for each split, and `corpus.json` to say what they are."""

import hashlib
import json
import os
import shutil
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from spacy_argmine import formats
from spacy_argmine._atomic import atomic_path
from spacy_argmine.corpora._corpus import MAIN_SPLITS, Corpus
from spacy_argmine.errors import InputError

MANIFEST = "corpus.json"
CREDITS = ("name", "title", "lang", "licence", "citation")

Manifest = dict[str, Any]


def read_manifest(folder: Path) -> Manifest | None:
    """Return the folder's `corpus.json`, or None if it has none that `prepare` wrote."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("splits"), dict):
        return None
    return manifest if all(isinstance(manifest.get(key), str) for key in CREDITS) else None


def read_prepared(folder: Path, manifest: Manifest) -> Corpus:
    paths = {name: folder / f"{name}.spacy" for name in manifest["splits"]}
    for path in (path for path in paths.values() if not path.is_file()):
        if path.with_suffix(".jsonl").is_file():
            raise InputError(folder, "it holds sentence pairs, not arguments", "Give another.")
        raise InputError(path, "this split is missing", "Run `argmine prepare` again.")
    splits = {name: list(formats.read(path)) for name, path in paths.items()}
    return Corpus(splits=splits, **{key: manifest[key] for key in CREDITS})


def check_target(folder: Path) -> None:
    if (folder.is_file() or any(folder.glob("*"))) and not read_manifest(folder):
        problem = f"this is not a prepared corpus (it has no valid {MANIFEST}), so it stays"
        raise InputError(folder, problem, "Move it away, or choose another folder with -o.")


def write_corpus(corpus: Corpus, folder: Path, *, of_rows: bool = False) -> Manifest:
    """Write a DocBin for each split or, if the splits hold plain rows, a JSONL file."""
    check_target(folder)
    manifest = {key: getattr(corpus, key) for key in CREDITS}
    manifest["splits"] = {name: len(part) for name, part in corpus.splits.items()}
    if not of_rows:
        graphs = [graph for name in MAIN_SPLITS for graph in corpus.splits.get(name, ())]
        types = (p.label for graph in graphs for p in graph.propositions if p.fragments)
        relations = (pair.label for graph in graphs for pair in graph.pairs)
        for kind, labels in (("propositions", types), ("relations", relations)):
            manifest[kind] = dict(Counter(sorted(labels)).most_common())
    with atomic_path(folder) as draft:
        draft.mkdir()
        for name, part in corpus.splits.items():
            if of_rows:
                lines = "".join(f"{json.dumps(row)}\n" for row in part)
                (draft / f"{name}.jsonl").write_bytes(lines.encode())
            else:
                formats.write(part, draft / f"{name}.spacy", lang=corpus.lang)
        text = json.dumps(manifest, indent=2, ensure_ascii=False)
        (draft / MANIFEST).write_bytes(f"{text}\n".encode())
        if earlier := read_manifest(folder):
            _carry_over(folder, earlier, draft)
    return manifest


def _carry_over(folder: Path, earlier: Manifest, draft: Path) -> None:
    """Keep the files that a user added."""
    stale = {name + ending for name in earlier["splits"] for ending in (".spacy", ".jsonl")}
    ours = stale | {new.name for new in draft.iterdir()}
    for old in (path for path in folder.iterdir() if path.name not in ours):
        if old.is_dir() and not old.is_symlink():
            shutil.copytree(old, draft / old.name, symlinks=True)
        else:
            shutil.copy2(old, draft / old.name, follow_symlinks=False)


def stamp(folder: Path, seed: int) -> Path:
    """Return the empty file that exists if this code and seed wrote just what the folder holds.

    Its name says it all. `spacy project` hashes the contents of `corpus/`, so an upgrade that
    changes no corpus causes no retraining.
    """
    files = [*folder.glob(MANIFEST), *folder.glob("*.spacy"), *folder.glob("*.jsonl")]
    files = [path for path in files if os.access(path, os.R_OK) and path.is_file()]
    state = hashlib.sha256(f"{seed} {_code()} {_digest(files)}".encode()).hexdigest()
    return folder.with_name(f".{folder.name}.{state[:32]}.stamp")


@cache
def _code() -> str:
    """Hash all that decides the output: the catalogue, readers, starter texts and tokenizer."""
    package = Path(__file__).parents[1]
    paths = (p for name in ("corpora", "formats", "graph") for p in (package / name).rglob("*"))
    return f"{_digest(p for p in paths if p.suffix in ('.py', '.yml'))} spacy {version('spacy')}"


def _digest(files: Iterable[Path]) -> str:
    hashes = (bytes(Path(p.name)) + hashlib.sha256(p.read_bytes()).digest() for p in sorted(files))
    return hashlib.sha256(b"".join(hashes)).hexdigest()
