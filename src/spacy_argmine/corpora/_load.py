"""One way in for every corpus: the catalogue's, a registered one, a prepared folder, own files."""

from collections.abc import Collection, Mapping
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from spacy_argmine import formats
from spacy_argmine.corpora._assets import unpacked
from spacy_argmine.corpora._corpus import UNLABELLED, Corpus, Splits
from spacy_argmine.corpora._own import corpus_name, read_own
from spacy_argmine.corpora._prepared import read_manifest, read_prepared
from spacy_argmine.corpora._registry import build_registered, registered_names
from spacy_argmine.corpora._relabel import relabel
from spacy_argmine.corpora._splits import complete
from spacy_argmine.corpora._stamp import is_current
from spacy_argmine.corpora.catalogue import CATALOGUE, Entry
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Report
from spacy_argmine.graph import Graph

PREPARED = Path("corpus")

# An entry of the catalogue, a registered name, or a path.
Located = Entry | str | Path


def load(
    name_or_path: str | PathLike[str],
    *,
    seed: int = 0,
    format: str | None = None,
    report: Report | None = None,
    skip_broken: bool = False,
    labels: Mapping[str, str] | None = None,
    claim_labels: Collection[str] | None = None,
    divide: bool = True,
    **options: Any,
) -> Corpus:
    """Load a corpus by name, from a prepared folder, or from annotation files in any format.

    Args:
        name_or_path: `"mtc"` is always the catalogue's, and `"./mtc"` a path.
        seed: Decides the splits that the corpus lacks. Those that it has are kept.
        format, skip_broken, **options: As in `formats.read`.
        report: Is told whatever is left out.
        labels: New names for proposition and relation labels.
        claim_labels: The labels of the propositions that are claims.
        divide: If false, annotation files that name no splits all stay in `train`.

    Raises:
        UnavailableError: A corpus of the catalogue cannot be had.
    """
    report = report or Report()
    found = locate(name_or_path)
    if isinstance(found, Entry):
        folder = PREPARED / found.name
        if is_current(folder, seed) and (manifest := read_manifest(folder)):
            corpus = read_prepared(folder, manifest)
        else:
            corpus = build(found, seed, report)
    elif isinstance(found, str):
        corpus = build_registered(found)
        corpus = replace(corpus, splits=_usable(corpus.splits, found, seed, report))
    elif manifest := read_manifest(found):
        corpus = read_prepared(found, manifest)
    else:
        read = partial(
            formats.read, format=format, report=report, skip_broken=skip_broken, **options
        )
        splits = _usable(read_own(found, read, report), str(found), seed, report, divide)
        corpus = Corpus(corpus_name(found), splits, title=corpus_name(found))
    return relabel(corpus, report, labels, claim_labels)


def locate(name_or_path: str | PathLike[str]) -> Located:
    """Find what a name or path stands for. The string `./mtc` is a path; `mtc` never."""
    name, path = str(name_or_path), Path(name_or_path)
    if not isinstance(name_or_path, str) and path.exists():
        return path
    if name in CATALOGUE:
        return CATALOGUE[name]
    if name in registered_names():
        return name
    if name and path.exists():
        return path
    if name.casefold() in CATALOGUE:
        return CATALOGUE[name.casefold()]
    if path.name in CATALOGUE:
        remedy = f"`argmine prepare {path.name} -o {path.parent}` makes it."
    else:
        remedy = f"Give a path, or one of {', '.join([*CATALOGUE, *registered_names()])}."
    raise InputError(name, "there is no such corpus, file or folder", remedy)


def build(entry: Entry, seed: int, report: Report, offline: bool = False) -> Corpus:
    """Read and split a corpus of the catalogue, from its source."""
    if entry.read is None:
        raise ArgmineError(
            f"{entry.name} holds sentence pairs, not arguments. Give another corpus."
        )
    with unpacked(entry.source, offline, report) if entry.source else nullcontext(Path()) as folder:
        given = entry.read(folder, report)
    unlabelled = {UNLABELLED: given.pop(UNLABELLED)} if UNLABELLED in given else {}
    splits = _usable(given, entry.name, seed, report) | unlabelled
    return Corpus(entry.name, splits, entry.title, entry.lang, entry.licence, entry.citation)


def _usable(given: Splits, name: str, seed: int, report: Report, divide: bool = True) -> Splits:
    """Return train, dev and test, with only annotated documents, and with none on two sides."""
    annotated: Splits = {split: [] for split in given}
    for split, graphs in given.items():
        for graph in graphs:
            if fault := _why_unusable(graph):
                report.add("dropped", fault, name, detail=graph.id or "")
            else:
                annotated[split].append(graph)
    if not any(annotated.values()):
        count = sum(map(len, given.values()))
        remedy = "Annotate some; predictions that nobody has corrected do not count."
        raise InputError(name, f"none of its {count:,} documents is annotated", remedy)
    if not divide and annotated.keys() == {"train"}:
        return annotated
    try:
        splits, leaking = complete(annotated, seed)
    except ArgmineError as error:
        raise ArgmineError(f"{name}: {error}") from None
    for graph in leaking:
        kind = "document whose text or group is also held out"
        report.add("dropped", kind, name, detail=graph.id or "")
    return splits


def _why_unusable(graph: Graph) -> str | None:
    if not graph.text.strip():
        return "document without text"
    if not graph.layers:
        return "document without annotation"
    return None if "gold" in graph.layers.values() else "document with predictions only"
