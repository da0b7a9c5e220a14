"""Reading any input: finding its files, telling their formats, and running the readers."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats._archives import archive_suffix
from spacy_argmine.formats._registry import Format, choose, readers
from spacy_argmine.formats._report import Report
from spacy_argmine.formats._source import Reading, Source
from spacy_argmine.formats._walk import walk
from spacy_argmine.graph import Graph

_ABOUT_THE_CORPUS = re.compile(r"(readme|licen[cs]e|copying)(\.\w+)?|.*\.(conf|dtd)", re.I)


def read(
    path: str | PathLike[str],
    *,
    format: str | None = None,
    report: Report | None = None,
    skip_broken: bool = False,
    **options: Any,
) -> Iterator[Graph]:
    """The graphs of a file, a folder tree or an archive, one at a time.

    The format follows from each file unless `format` names one. Whatever is dropped or repaired
    goes to `report`. A broken file raises `InputError`, or with `skip_broken` is counted there.
    `options` go to the readers that take them.
    """
    path = Path(path)
    formats = [choose(format, readers(), "read")] if format else list(readers().values())
    options = checked_options(options, formats)
    reading = Reading(report or Report(), skip_broken)
    with walk(path, reading) as sources:
        if path.is_dir() or archive_suffix(path.name):
            found = _assign(sources, formats, forced=bool(format))
        else:
            sources, found = _assign_one(sources[0], formats, forced=bool(format))
        if not found:
            names = ", ".join(f"{f.name} ({' '.join(f.suffixes)})" for f in formats)
            remedy = f"The formats are {names}; --from names the one to use."
            raise InputError(path, "no annotations in a known format were found", remedy)
        yield from _read_all(sources, found, reading, options)


def detect(path: str | PathLike[str]) -> str | None:
    """The format of a file, or of most files in a folder or archive. None: not annotations."""
    formats = list(readers().values())
    with walk(Path(path), Reading(skip_broken=True)) as sources:
        names = Counter(f.name for source in sources if (f := _recognise(source, formats)))
    return max(names, key=names.__getitem__, default=None)


def checked_options(options: Mapping[str, Any], formats: Sequence[Format]) -> dict[str, Any]:
    options = {name: value for name, value in options.items() if value is not None}
    known = {name for format in formats for name in format.options}
    for name in options.keys() - known:
        offer = f"Use {', '.join(sorted(known))}." if known else "Leave it out."
        raise ArgmineError(f"The reader has no option {name!r}. {offer}")
    return options


def _candidates(source: Source, formats: Sequence[Format]) -> list[Format]:
    name = source.path.name
    fitting = (format for format in formats if format.suffix_of(name))
    return sorted(fitting, key=lambda format: -len(format.suffix_of(name)))


def _recognise(source: Source, formats: Sequence[Format]) -> Format | None:
    for format in _candidates(source, formats):
        with suppress(InputError, OSError):
            if format.sniff is None or format.sniff(source.quietly()):
                return format
    return None


def _assign(
    sources: Sequence[Source], formats: Sequence[Format], forced: bool
) -> dict[Source, Format]:
    """The format of each file of a folder that has one."""
    found = {source: format for source in sources if (format := _recognise(source, formats))}
    if forced and not found:
        return {source: formats[0] for source in sources if _candidates(source, formats)}
    in_use = list({format.name: format for format in found.values()}.values()) or formats
    for source in sources:
        # A file that is cut short may no longer look like its neighbours: let their reader say so.
        if source not in found and (fitting := _candidates(source, in_use)) and _is_broken(source):
            found[source] = fitting[0]
    return found


def _assign_one(
    source: Source, formats: Sequence[Format], forced: bool
) -> tuple[list[Source], dict[Source, Format]]:
    """The format of the one file that the user named, or of the annotations beside that text."""
    if format := _recognise(source, formats):
        return [source], {source: format}
    for format in formats:
        if format.text_suffix == source.path.suffix.lower():
            for annotations in filter(None, map(source.sibling, format.suffixes)):
                return [annotations], {annotations: format}
    fitting = formats if forced else _candidates(source, formats)
    if forced or (fitting and _is_broken(source)):
        return [source], {source: fitting[0]}
    return [source], {}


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
            if source in found:
                yield from _read_file(source, found[source], options)
            elif path in texts or _ABOUT_THE_CORPUS.fullmatch(path.name):
                continue
            elif (path.parent, path.suffix.lower()) in standoff:
                source.repaired("text without annotation file, read as not annotated")
                yield Graph(source.text(), id=source.id)
            else:
                reading.report.add("ignored", "file in no format that is read", source.name)


def _read_file(source: Source, format: Format, options: Mapping[str, Any]) -> Iterator[Graph]:
    assert format.read is not None
    own = format.options if options else ()
    yield from format.read(source, **{name: options[name] for name in own if name in options})
