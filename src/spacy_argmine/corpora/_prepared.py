"""A prepared folder: a file for each split, and `corpus.json` to say what they are."""

import filecmp
import json
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spacy_argmine import formats
from spacy_argmine._atomic import atomic_path
from spacy_argmine.corpora._corpus import MAIN_SPLITS, Corpus
from spacy_argmine.corpora.catalogue import Entry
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
    """Read the corpus in a prepared folder."""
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
    """Refuse a folder that holds anything but a prepared corpus."""
    is_taken = folder.is_file() or (folder.is_dir() and any(folder.iterdir()))
    if is_taken and not read_manifest(folder):
        problem = (
            f"this is not a prepared corpus (it has no valid {MANIFEST}), so it stays as it is"
        )
        raise InputError(folder, problem, "Move it away, or choose another folder with -o.")


def write_corpus(corpus: Corpus, folder: Path) -> Manifest:
    """Write a DocBin for each split."""
    graphs = [graph for name in MAIN_SPLITS for graph in corpus.splits.get(name, ())]
    manifest = _describe(corpus, corpus.splits) | {
        "propositions": _tally(p.label for g in graphs for p in g.propositions if p.fragments),
        "relations": _tally(pair.label for graph in graphs for pair in graph.pairs),
    }
    with _replacing(folder, manifest) as draft:
        for name, part in corpus.splits.items():
            formats.write(part, draft / f"{name}.spacy", lang=corpus.lang)
    return manifest


def write_rows(entry: Entry, splits: Mapping[str, list[Any]], folder: Path) -> Manifest:
    """Write a JSONL file for each split of a corpus that holds no graphs."""
    manifest = _describe(entry, splits)
    with _replacing(folder, manifest) as draft:
        for name, rows in splits.items():
            lines = "".join(f"{json.dumps(row)}\n" for row in rows)
            (draft / f"{name}.jsonl").write_bytes(lines.encode())
    return manifest


def _describe(corpus: Corpus | Entry, splits: Mapping[str, Sized]) -> Manifest:
    sizes = {name: len(items) for name, items in splits.items()}
    return {**{key: getattr(corpus, key) for key in CREDITS}, "splits": sizes}


def _tally(labels: Iterable[str]) -> dict[str, int]:
    return dict(Counter(sorted(labels)).most_common())


@contextmanager
def _replacing(folder: Path, manifest: Manifest) -> Iterator[Path]:
    """Yield a draft to write the splits in, which then replaces `folder`.

    Files that a user added are kept, and so are the times of those that did not change.
    """
    check_target(folder)
    old_splits = (read_manifest(folder) or {}).get("splits", ())
    stale = {name + ending for name in old_splits for ending in (".spacy", ".jsonl")}
    with atomic_path(folder) as draft:
        draft.mkdir()
        yield draft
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
