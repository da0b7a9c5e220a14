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
    visited: set[Path] = set()

    def file(path: Path, name: str, inner: str) -> Source:
        return Source(path, legible(name), legible(inner.removesuffix(path.suffix)), reading)

    def folder(top: Path, name: str, prefix: str, within: list[Allowance]) -> Iterator[Source]:
        if top.resolve() in visited:
            return
        visited.add(top.resolve())
        for path in _entries(top):
            shown, inner = f"{name}/{path.name}", prefix + path.name
            if path.is_dir():
                yield from folder(path, shown, f"{inner}/", within)
            elif not path.is_file():
                reading.report.add("ignored", "not a plain file", shown)
            elif not (suffix := archive_suffix(path.name)):
                yield file(path, shown, inner)
            elif path.with_name(path.name[: -len(suffix)]).is_dir():
                reading.report.add("ignored", "archive beside its unpacked folder", shown)
            else:
                with file(path, shown, inner).record():
                    yield from archive(path, shown, f"{inner[: -len(suffix)]}/", within)

    def archive(path: Path, name: str, prefix: str, within: list[Allowance]) -> Iterator[Source]:
        """`within` has the allowance of each archive around this one."""
        if len(within) >= MAX_NESTING:
            problem = f"archives are nested more than {MAX_NESTING} deep"
            raise InputError(name, problem, "Unpack the outer ones yourself.")
        allowance = within[0] if within else Allowance.of(path)
        top = cleanup.enter_context(scratch_folder())
        for link in unpack(path, top, name, allowance):
            reading.report.add("ignored", "not a plain file", legible(f"{name}/{link}"))
        # A packed folder gives the same ids as the folder itself.
        if len(entries := _entries(top)) == 1 and entries[0].is_dir():
            top, name = entries[0], f"{name}/{entries[0].name}"
        return folder(top, name, prefix, [*within, allowance])

    with ExitStack() as cleanup:
        if path.is_dir() or archive_suffix(path.name):
            yield list((folder if path.is_dir() else archive)(path, str(path), "", []))
        else:
            yield [file(path, str(path), path.name)]


def _entries(folder: Path) -> list[Path]:
    paths = (p for p in folder.iterdir() if not p.name.startswith(".") and p.name != "__MACOSX")
    return sorted(paths, key=lambda path: (_natural(path.name), path.name))


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())
