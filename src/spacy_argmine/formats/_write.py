"""Writing graphs to a file, or to a folder with files for each document."""

import json
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import chain, count, islice
from os import PathLike
from pathlib import Path
from typing import Any

from spacy_argmine._atomic import atomic_path, scratch_folder
from spacy_argmine.errors import InputError
from spacy_argmine.formats._read import read
from spacy_argmine.formats._registry import Format, by_suffix, choose, writers
from spacy_argmine.formats._report import Report, features_of
from spacy_argmine.formats._source import Target
from spacy_argmine.graph import Graph

_FOLDER = re.compile(r"(?!__MACOSX$).+(?<!\.txt)(?<!\.ann)(?<!\.json)(?<!\.conf)", re.I)
# Their `loses` says it all, so `losses` need not run their writers.
_FORETOLD = ("jsonl", "docbin", "prodigy")
_MANIFEST = ".argmine-checksums"
_UNSAFE = re.compile(
    r'[\x00-\x1f\x7f<>:"\\|?*]|^[. ]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)$)', re.I
)


def write(
    graphs: Iterable[Graph],
    path: str | PathLike[str],
    *,
    format: str | Format | None = None,
    report: Report | None = None,
    lang: str = "en",
) -> None:
    """Write every graph to a file or a folder. A failure leaves what was there as it was.

    Args:
        graphs: What to write.
        path: Its suffix names the format; a path without one is a brat folder.
        format: The format, where the suffix does not tell.
        report: Is told what the format cannot hold.
        lang: The tokenizer's language, for the formats that store tokens.
    """
    path = Path(path)
    chosen = format if isinstance(format, Format) else writer_for(path, format)
    check_target(path, chosen)
    with atomic_path(path) as draft:
        target = Target(draft, str(path), lang, report or Report())
        graphs = _noting_losses(graphs, chosen, target)
        if chosen.write:
            chosen.write(graphs, target)
        elif is_folder(path, chosen):
            _write_folder(graphs, chosen, target)
            # The user may have gone on working in the folder meanwhile.
            check_target(path, chosen)
        else:
            _write_single(graphs, chosen, target)


def losses(graphs: Iterable[Graph], format: Format) -> Counter[str]:
    """Count the documents that would lose something, by kind. Nothing written is kept."""
    with scratch_folder() as folder:
        target = Target(folder / "draft", format.name, "xx")
        graphs = _noting_losses(graphs, format, target)
        if format.write and format.name not in _FORETOLD:
            format.write(graphs, target)
        else:
            deque(_files(graphs, format, target) if format.render else graphs, maxlen=0)
    return Counter(note.kind for note in target._report)


def writer_for(path: Path, name: str | None = None, views: Iterable[Format] = ()) -> Format:
    """The format of this `name`, or else of the path's suffix. It may be one of the `views`."""
    formats = writers(views=True)
    formats |= {view.name: view for view in views if view.name not in formats}
    if name:
        return choose(name, formats, "written")
    if fitting := by_suffix(path.name, formats.values()):
        return fitting[0]
    if not path.suffix or path.is_dir():
        return formats["brat"]
    known = ", ".join(f"{format.suffixes[0]} ({format.name})" for format in formats.values())
    remedy = f"End the name in {known}, or name the format with --to."
    raise InputError(path, f"no format is written as {path.suffix!r}", remedy)


def is_folder(path: Path, format: Format) -> bool:
    return not format.write and (path.is_dir() or not format.suffix_of(path.name))


def check_target(path: Path, format: Format) -> None:
    """Raise an error if writing to `path` could not work, or would replace the user's files."""
    if not is_folder(path, format):
        if path.is_dir():
            remedy = f"Give a file name, such as {path / ('graphs' + format.suffixes[0])}."
            raise InputError(path, f"this is a folder, and {format.name} is one file", remedy)
    elif path.is_file():
        raise InputError(path, f"this is a file, and {format.name} needs a folder", "Give another.")
    elif path.is_dir() and not _is_as_we_left_it(path):
        problem = "the folder holds files that argmine did not write, or that were edited since"
        raise InputError(path, problem, "Give a new or empty folder.")


def _is_as_we_left_it(folder: Path) -> bool:
    written = {}
    with suppress(OSError, ValueError):
        written = dict(json.loads((folder / _MANIFEST).read_bytes()))
    files = (path for path in folder.rglob("*") if not path.is_dir() and path != folder / _MANIFEST)
    return all(
        (checksum := written.get(path.relative_to(folder).as_posix()))
        and checksum == sha256(path.read_bytes()).hexdigest()
        for path in files
    )


def _noting_losses(graphs: Iterable[Graph], format: Format, target: Target) -> Iterator[Graph]:
    for graph in graphs:
        target._noted.clear()
        for feature in features_of(graph, format.loses):
            target.lost(feature, graph)
        yield graph


def _files(graphs: Iterable[Graph], format: Format, target: Target) -> Iterator[tuple[str, str]]:
    """The name and text of each file of each document."""
    assert format.render is not None
    stems: set[str] = set()
    for number, graph in enumerate(graphs, 1):
        stem = _unused_stem(graph.id or f"document-{number}", stems)
        if graph.id and stem != graph.id and format.text_suffix:
            target.lost("document ids that repeat or are no file names", graph)
        for suffix, text in format.render(graph, target).items():
            yield stem + suffix, text


def _write_folder(graphs: Iterable[Graph], format: Format, target: Target) -> None:
    def save(name: str, text: str) -> None:
        path = target.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        checksums[name] = sha256(text.encode()).hexdigest()

    target.path.mkdir()
    checksums: dict[str, str] = {}
    for name, text in _files(graphs, format, target):
        save(name, text)
    if format.configure:
        for name, text in format.configure(target.path).items():
            save(name, text)
    (target.path / _MANIFEST).write_text(json.dumps(checksums), encoding="utf-8")


def _unused_stem(id_: str, taken: set[str]) -> str:
    """A relative path that is valid, and distinct from the others, on every file system."""
    parts = [
        _UNSAFE.sub("_", part.encode()[:120].decode(errors="ignore")) for part in id_.split("/")
    ]
    # A web address names no folders, and a folder with a suffix could take the name of a file.
    is_path = len(parts) <= 6 and all(_FOLDER.fullmatch(part) for part in parts[:-1]) and parts[-1]
    base = "/".join(parts) if is_path else "_".join(parts)[-60:].lstrip(".")
    stems = chain([base], (f"{base}-{n}" for n in count(len(taken) + 1)))
    stem = next(stem for stem in stems if stem.casefold() not in taken)
    taken.add(stem.casefold())
    return stem


def _write_single(graphs: Iterable[Graph], format: Format, target: Target) -> None:
    first = list(islice(graphs, 2))
    files = format.render(first[0], target) if format.render and len(first) == 1 else {}
    if len(files) != 1:
        problem = f"{format.name} has files for each document, and these do not fit in one file"
        remedy = f"Give a folder, with --to {format.name}."
        raise InputError(target.name, problem, remedy)
    target.path.write_bytes("".join(files.values()).encode())


def convert(
    input: Path, output: Path, report: Report, to: Format, lang: str, **options: Any
) -> int:
    """Write all that `read` finds with these `options`. Returns their number."""
    # Standoff annotations and maps have their text beside them.
    is_its_text = output.suffix.lower() == ".txt" and input.name.startswith(f"{output.stem}.")
    places = [input, input.with_name(output.name)] if is_its_text else [input]
    if output.exists() and any(output.resolve().is_relative_to(p.resolve()) for p in places):
        problem = "this is part of the input, and would be both read and replaced"
        raise InputError(output, problem, "Give an output elsewhere.")
    if input.exists() and input.resolve().is_relative_to(output.resolve()):
        problem = "this folder holds the input, which would be replaced"
        raise InputError(output, problem, "Give an output elsewhere.")
    graphs, numbers = read(input, report=report, **options), count()
    if (first := next(graphs, None)) is None:
        raise InputError(input, "no document could be read", "Nothing was written.")
    counted = (graph for graph, _ in zip(chain([first], graphs), numbers, strict=False))
    write(counted, output, format=to, report=report, lang=lang)
    return next(numbers)
