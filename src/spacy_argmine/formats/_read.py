"""Reading any input: finding its files, telling their formats, and running the readers."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats._archives import archive_suffix
from spacy_argmine.formats._registry import Format, by_suffix, choose, readers
from spacy_argmine.formats._report import Report
from spacy_argmine.formats._source import Reading, Source
from spacy_argmine.formats._walk import walk
from spacy_argmine.formats.annotations._unread import UNREAD
from spacy_argmine.graph import Graph

_ABOUT_THE_CORPUS = re.compile(r"(readme|licen[cs]e|copying)(\.\w+)?|.*\.(conf|dtd)", re.I)


def read(
    path: str | PathLike[str],
    *,
    format: str | None = None,
    report: Report | None = None,
    skip_broken: bool = False,
    texts_only: bool = False,
    **options: Any,
) -> Iterator[Graph]:
    """Read the graphs of a file, a folder tree or an archive, one at a time.

    Args:
        path: What to read.
        format: Read only this format. By default it follows from each file.
        report: Is told whatever is dropped or repaired.
        skip_broken: Count a broken file or document in `report`, and raise no `InputError`.
        texts_only: Ask for no choice between layers or annotators, as only the texts are
            wanted. The graphs may then lack their annotations.
        **options: For the readers that take them, such as `layer` and `annotator`.
    """
    path = Path(path)
    formats = [choose(format, readers(), "read")] if format else list(readers().values())
    options = checked_options(options, formats)
    reading = Reading(report or Report(), skip_broken, texts_only)
    with walk(path, reading) as sources:
        if is_one_file := not (path.is_dir() or archive_suffix(path.name)):
            sources = [_annotations_of(sources[0], formats)]
        found = _recognised(sources, formats) or _recognised(sources, UNREAD)
        if format and not found:
            named = (s for s in sources if is_one_file or by_suffix(s.path.name, formats))
            found = dict.fromkeys(named, formats[0])
        # A file that is cut short may no longer look like its neighbours. Their reader says why.
        in_use = [known for known in formats if known in found.values()] or formats
        for source in sources:
            fitting = by_suffix(source.path.name, in_use)
            if source not in found and fitting and _is_broken(source):
                found[source] = fitting[0]
        if not found:
            names = ", ".join(f"{f.name} ({' '.join(f.suffixes)})" for f in formats)
            remedy = f"The formats are {names}; --from names the one to use."
            raise InputError(path, "no annotations in a known format were found", remedy)
        yield from _read_all(sources, found, reading, options)


def detect(path: str | PathLike[str]) -> str | None:
    """The format of a file, or of most files in a folder or archive. None: not annotations."""
    with walk(Path(path), Reading(skip_broken=True)) as sources:
        found = _recognised(sources, readers().values()) or _recognised(sources, UNREAD)
    names = Counter(format.name for format in found.values())
    return max(names, key=names.__getitem__, default=None)


def checked_options(options: Mapping[str, Any], formats: Sequence[Format]) -> dict[str, Any]:
    """The options that are not None. One that none of the formats takes is an error."""
    options = {name: value for name, value in options.items() if value is not None}
    known = {name for format in formats for name in format.options}
    for name in options.keys() - known:
        offer = f"Use {', '.join(sorted(known))}." if known else "Leave it out."
        raise ArgmineError(f"The reader has no option {name!r}. {offer}")
    return options


def _recognised(sources: Iterable[Source], formats: Collection[Format]) -> dict[Source, Format]:
    """The format of each file that looks like one."""
    found = {}
    for source in sources:
        for format in by_suffix(source.path.name, formats):
            with suppress(InputError, OSError):
                if format.sniff is None or format.sniff(source.quietly()):
                    found[source] = format
                    break
    return found


def _annotations_of(source: Source, formats: Sequence[Format]) -> Source:
    """The file that the user named, or the annotations beside it if it is their text."""
    standoff = [format for format in formats if format.text_suffix == source.path.suffix.lower()]
    beside = (source.sibling(suffix) for format in standoff for suffix in format.suffixes)
    annotations = next(filter(None, beside), None)
    return annotations if annotations and not _recognised([source], formats) else source


def _is_broken(source: Source) -> bool:
    quiet = source.quietly()
    parsers = {".json": quiet.json, ".xml": quiet.xml, ".jsonl": lambda: next(quiet.json_lines())}
    try:
        if parse := parsers.get(source.path.suffix.lower()):
            parse()
    except (InputError, StopIteration):
        return True
    return False


def _read_all(
    sources: Sequence[Source],
    found: Mapping[Source, Format],
    reading: Reading,
    options: Mapping[str, Any],
) -> Iterator[Graph]:
    for source, format in found.items():
        source._read_as(format.name, format.suffix_of(source.path.name))
        reading.report.files[format.name] += 1
    texts = {text.path for source in found if (text := source.sibling(".txt"))}
    standoff = {(source.path.parent, format.text_suffix) for source, format in found.items()}
    for source in sources:
        path = source.path
        with source.record():
            if (reader := found.get(source)) and reader.read:
                own = reader.options & options.keys()
                yield from reader.read(source, **{name: options[name] for name in own})
            elif path in texts or _ABOUT_THE_CORPUS.fullmatch(path.name):
                continue
            elif (path.parent, path.suffix.lower()) in standoff:
                source.repaired("text without annotation file, read as not annotated")
                yield Graph(source.text(), id=source.id)
            else:
                reading.report.add("ignored", "file in no format that is read", source.name)
