"""From what a user asks `prepare` for, to corpora and their folders. Mistakes show before work."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from spacy_argmine.corpora._load import locate
from spacy_argmine.corpora._own import corpus_name
from spacy_argmine.corpora._prepared import check_target
from spacy_argmine.corpora._registry import check_name
from spacy_argmine.corpora.catalogue import AUTO, CATALOGUE, Entry
from spacy_argmine.errors import ArgmineError, InputError


class Job(NamedTuple):
    """An `optional` corpus was asked for only through `auto`."""

    corpus: Entry | str | Path
    folder: Path
    optional: bool


def plan(arguments: Iterable[str], output: Path, name: str | None, lang: str | None) -> list[Job]:
    words = [word for argument in arguments for word in _words(argument)]
    named = [locate(word) for word in words if word != "auto"]
    automatic = [CATALOGUE[word] for word in AUTO] if "auto" in words else []
    wanted = list(dict.fromkeys([*automatic, *named]))
    if not wanted:
        raise ArgmineError("No corpus is named. `argmine prepare` lists the catalogue.")
    if name is not None and sum(isinstance(corpus, Path) for corpus in wanted) != 1:
        raise ArgmineError("--name names your own corpus, so give exactly one path with it.")
    if lang is not None and all(isinstance(corpus, Entry) for corpus in wanted):
        raise ArgmineError("--lang is for your own corpus. The catalogue's have their language.")
    if output.is_file():
        raise InputError(output, "this is a file", "Give -o a folder.")

    jobs: dict[str, Job] = {}
    for corpus in wanted:
        folder = output / _name(corpus, name)
        if folder.name.casefold() in jobs:
            raise ArgmineError(f"Two corpora would be {folder}. Prepare one apart, with --name.")
        if isinstance(corpus, Path) and corpus.resolve().is_relative_to(folder.resolve()):
            raise InputError(corpus, "preparing it would overwrite it", "Give -o or --name.")
        check_target(folder)
        jobs[folder.name.casefold()] = Job(corpus, folder, corpus not in named)
    return list(jobs.values())


def _words(argument: str) -> list[str]:
    """A comma separates names, unless it is part of a path that exists."""
    if "," in argument and Path(argument).exists():
        return [argument]
    return [word for word in map(str.strip, argument.split(",")) if word]


def _name(corpus: Entry | str | Path, chosen: str | None) -> str:
    if not isinstance(corpus, Path):
        return corpus if isinstance(corpus, str) else corpus.name
    name = corpus_name(corpus) if chosen is None else chosen
    try:
        check_name(name)
    except ArgmineError as error:
        raise InputError(corpus, str(error), "--name sets it.") from None
    return name
