"""Listing the files of an input: a file, a folder tree, or an archive."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from spacy_argmine._atomic import scratch_folder
from spacy_argmine.errors import InputError
from spacy_argmine.formats._archives import MAX_NESTING, Allowance, archive_suffix, unpack
from spacy_argmine.formats._source import Reading, Source, legible


@contextmanager
def walk(path: Path, reading: Reading) -> Iterator[list[Source]]:
    """The files under `path`, in natural order. Archives stay unpacked while the block lasts."""
    if not path.exists():
        raise InputError(path, "there is no such file or folder", "Check the path.")
    with ExitStack() as cleanup:
        walker = _Walker(reading, cleanup)
        if path.is_dir():
            yield list(walker.folder(path, str(path), ""))
        elif archive_suffix(path.name):
            yield list(walker.archive(path, str(path), ""))
        else:
            yield [walker.file(path, str(path), path.name)]


class _Walker:
    def __init__(self, reading: Reading, cleanup: ExitStack) -> None:
        self.reading, self.cleanup = reading, cleanup
        self.visited: set[Path] = set()
        self.open_archives: list[Allowance] = []

    def file(self, path: Path, name: str, inner: str) -> Source:
        return Source(path, legible(name), legible(inner.removesuffix(path.suffix)), self.reading)

    def folder(self, folder: Path, name: str, prefix: str) -> Iterator[Source]:
        if folder.resolve() in self.visited:
            return
        self.visited.add(folder.resolve())
        for path in _entries(folder):
            shown, inner = f"{name}/{path.name}", prefix + path.name
            if path.is_dir():
                yield from self.folder(path, shown, f"{inner}/")
            elif not path.is_file():
                self.reading.report.add("ignored", "not a plain file", shown)
            elif suffix := archive_suffix(path.name):
                # People leave an archive beside the folder that they unpacked it to.
                if path.with_name(path.name[: -len(suffix)]).is_dir():
                    self.reading.report.add("ignored", "archive beside its unpacked folder", shown)
                    continue
                with self.file(path, shown, inner).record():
                    yield from self.archive(path, shown, f"{inner[: -len(suffix)]}/")
            else:
                yield self.file(path, shown, inner)

    def archive(self, path: Path, name: str, prefix: str) -> Iterator[Source]:
        if len(self.open_archives) >= MAX_NESTING:
            problem = f"archives are nested more than {MAX_NESTING} deep"
            raise InputError(name, problem, "Unpack the outer ones yourself.")
        allowance = self.open_archives[-1] if self.open_archives else Allowance.of(path)
        folder = self.cleanup.enter_context(scratch_folder())
        for link in unpack(path, folder, name, allowance):
            self.reading.report.add("ignored", "not a plain file", legible(f"{name}/{link}"))
        # A packed folder gives the same ids as the folder itself.
        if len(entries := _entries(folder)) == 1 and entries[0].is_dir():
            folder, name = entries[0], f"{name}/{entries[0].name}"
        self.open_archives.append(allowance)
        try:
            yield from self.folder(folder, name, prefix)
        finally:
            self.open_archives.pop()


def _entries(folder: Path) -> list[Path]:
    paths = (p for p in folder.iterdir() if not p.name.startswith(".") and p.name != "__MACOSX")
    return sorted(paths, key=lambda path: (_natural(path.name), path.name))


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())
