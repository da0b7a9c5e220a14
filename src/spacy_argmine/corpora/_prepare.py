"""Preparing corpora: from names and paths to folders of DocBins."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from spacy_argmine._privacy import as_private_as
from spacy_argmine.corpora._assets import UnavailableError
from spacy_argmine.corpora._load import PREPARED, Located, as_published, build, load, locate
from spacy_argmine.corpora._own import corpus_name
from spacy_argmine.corpora._prepared import (
    Manifest,
    check_target,
    read_manifest,
    stamp,
    write_corpus,
)
from spacy_argmine.corpora._registry import check_name
from spacy_argmine.corpora._relabel import relabel
from spacy_argmine.corpora.catalogue import AUTO, CATALOGUE, STSB, Entry
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Report


class Prepared(NamedTuple):
    """What became of one corpus. `manifest` is its `corpus.json`, or None if `folder` has none.

    `written` is False if it was up to date, or if it could not be had, as `error` then explains.
    """

    folder: Path
    manifest: Manifest | None
    written: bool
    report: Report
    error: UnavailableError | None = None


def prepare(
    corpora: Iterable[str],
    output: str | PathLike[str] = PREPARED,
    *,
    name: str | None = None,
    lang: str | None = None,
    seed: int = 0,
    offline: bool = False,
    labels: Mapping[str, str] | None = None,
    claim_labels: Collection[str] | None = None,
    on_start: Callable[[Entry], None] = lambda entry: None,
    on_done: Callable[[Prepared], None] = lambda prepared: None,
    **reading: Any,
) -> list[Prepared]:
    """Fetch, verify and split corpora, write each to `output/NAME`, and say what became of each.

    `corpora` are names, paths or `auto`; only a corpus of `auto` may be unavailable without an
    error. `name` and `lang` are those of your own corpus, and `offline` forbids downloads.
    `on_start` gets each catalogue entry before its data is touched, and `on_done` each result.
    The other arguments are those of `load`.
    """
    words = split_commas(corpora)
    named = [locate(word) for word in words if word != "auto"]
    automatic = [CATALOGUE[word] for word in AUTO if "auto" in words]
    relabelling: dict[str, Any] = {"labels": labels, "claim_labels": claim_labels}
    results = []
    for folder, found in _folders([*automatic, *named], Path(output), name, lang).items():
        if isinstance(found, Entry):
            on_start(found)
            try:
                result = _prepare_entry(found, folder, seed, offline, relabelling)
            except UnavailableError as error:
                if found in named:
                    raise
                result = Prepared(folder, read_manifest(folder), False, Report(), error)
        else:
            report = Report()
            corpus = load(found, seed=seed, report=report, **relabelling, **reading)
            corpus = replace(corpus, name=folder.name, lang=lang or corpus.lang)
            with as_private_as([found], folder):
                result = Prepared(folder, write_corpus(corpus, folder), True, report)
        on_done(result)
        results.append(result)
    return results


def _prepare_entry(
    entry: Entry, folder: Path, seed: int, offline: bool, relabelling: Mapping[str, Any]
) -> Prepared:
    report, unchanged = Report(), not any(relabelling.values())
    if unchanged and stamp(folder, seed).is_file():
        return Prepared(folder, read_manifest(folder), False, report)
    if entry.name == STSB:
        corpus = as_published(entry, report, offline)
    else:
        corpus = relabel(build(entry, seed, report, offline), report, **relabelling)
    manifest = write_corpus(corpus, folder, of_rows=entry.name == STSB)
    for earlier in folder.parent.glob(f".{folder.name}.*stamp"):
        earlier.unlink(missing_ok=True)
    if unchanged:
        stamp(folder, seed).touch()
    return Prepared(folder, manifest, True, report)


def split_commas(arguments: Iterable[str]) -> list[str]:
    """Return the names in arguments such as `a,b`. A path that exists is always one name."""
    lists = ([a] if Path(a).exists() else map(str.strip, a.split(",")) for a in arguments)
    return [name for names in lists for name in names if name]


def _folders(
    corpora: list[Located], output: Path, name: str | None, lang: str | None
) -> dict[Path, Located]:
    """Give each corpus its folder, so that a mistake shows before any work is done."""
    wanted = [corpus for i, corpus in enumerate(corpora) if corpus not in corpora[:i]]
    if not wanted:
        raise ArgmineError("No corpus is named. `argmine prepare` lists the catalogue.")
    if name is not None and sum(isinstance(corpus, Path) for corpus in wanted) != 1:
        raise ArgmineError("--name names your own corpus, so give exactly one path with it.")
    if lang is not None and all(isinstance(corpus, Entry) for corpus in wanted):
        raise ArgmineError("--lang is for your own corpus. The catalogue's have their language.")
    if output.is_file():
        raise InputError(output, "this is a file", "Give -o a folder.")

    folders: dict[Path, Located] = {}
    for corpus in wanted:
        folder = output / _name(corpus, name)
        if any(folder.name.casefold() == other.name.casefold() for other in folders):
            raise ArgmineError(f"Two corpora would be {folder}. Prepare one apart, with --name.")
        if isinstance(corpus, Path) and corpus.resolve().is_relative_to(folder.resolve()):
            raise InputError(corpus, "preparing it would overwrite it", "Give -o or --name.")
        check_target(folder)
        folders[folder] = corpus
    return folders


def _name(corpus: Located, chosen: str | None) -> str:
    if not isinstance(corpus, Path):
        return corpus if isinstance(corpus, str) else corpus.name
    name = corpus_name(corpus) if chosen is None else chosen
    try:
        check_name(name)
    except ArgmineError as error:
        raise InputError(corpus, str(error), "--name sets it.") from None
    return name
