"""Reading a user's own files, in the splits that their folders name."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from spacy_argmine import formats
from spacy_argmine.corpora._assets import scratch_called
from spacy_argmine.corpora._corpus import Splits
from spacy_argmine.formats import Allowance, Report, archive_suffix, unpack
from spacy_argmine.graph import Graph

_SPELLINGS = {
    "train": "train|training",
    "dev": "dev|devel|development|val|valid|validation",
    "test": "test|testing",
}
# Only files of many documents can be a split: `test-scores.ann` is an essay.
_COLLECTIONS = (".spacy", ".jsonl")

_Read = Callable[[Path], Iterable[Graph]]


def corpus_name(source: str | Path) -> str:
    """Return the name of a folder, or of a file without its suffix."""
    path = Path(source)
    name = path.resolve().name if path.name in ("", "..") else path.name
    suffix = archive_suffix(name) or path.suffix
    return name if path.is_dir() or not suffix else name[: -len(suffix)]


def read_own(path: Path, read: _Read, report: Report) -> Splits:
    """Read the documents under `path` by split. All are `train` where it names no splits."""
    splits = None
    if path.is_dir():
        splits = _read_splits(path, read, report)
    elif path.is_file() and archive_suffix(path.name):
        with scratch_called(str(path), report) as folder:
            unpack(path, folder, str(path), Allowance.of(path))
            splits = _read_splits(folder, read, report)
    return splits or {"train": list(read(path))}


def _read_splits(folder: Path, read: _Read, report: Report) -> Splits | None:
    """Read the splits in a folder, or in the one folder that it wraps, if there are any."""
    entries = sorted(p for p in folder.iterdir() if not p.name.startswith((".", "__MACOSX")))
    named = {path: name for path in entries if (name := _split_name(path))}
    # People leave an archive beside the folder that they unpacked it to.
    twins = [p for p in named if p.is_file() and p.with_name(corpus_name(p)) in named]
    if "train" not in named.values() or len(set(named.values())) < 2:
        for path in named:
            if named[path] != "train":
                report.add("ignored", "split without a train beside it; all is split anew", path)
        folders = [path for path in entries if path.is_dir()]
        wraps = len(folders) == 1 and not any(map(_has_annotations, set(entries) - set(folders)))
        return _read_splits(folders[0], read, report) if wraps else None

    splits: Splits = {}
    for path in entries:
        if path in twins:
            report.add("ignored", "file beside the folder of the same split", path)
        elif named.get(path, "train") != "train" and path.is_dir() and not _has_annotations(path):
            report.add("ignored", "split without annotations", path)
        elif path in named:
            splits.setdefault(named[path], []).extend(read(path))
        elif _has_annotations(path):
            report.add("dropped", "annotations outside train, dev and test", path)
    return splits


def _has_annotations(path: Path) -> bool:
    return path.exists() and formats.detect(path) is not None


def _split_name(path: Path) -> str | None:
    if not (path.is_dir() or path.suffix.lower() in _COLLECTIONS or archive_suffix(path.name)):
        return None
    name = corpus_name(path).casefold()
    if further := re.fullmatch(r"test[-_ ]([\w-]+)", name):
        return f"test-{further[1]}"
    return next((split for split, names in _SPELLINGS.items() if re.fullmatch(names, name)), None)
