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
from spacy_argmine.corpora._prepared import CREDITS, read_manifest, read_prepared, stamp
from spacy_argmine.corpora._registry import build_registered, registered_names
from spacy_argmine.corpora._relabel import relabel
from spacy_argmine.corpora._splits import complete
from spacy_argmine.corpora.catalogue import CATALOGUE, STSB, Entry
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Report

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
        manifest = stamp(folder, seed).is_file() and read_manifest(folder)
        corpus = read_prepared(folder, manifest) if manifest else build(found, seed, report)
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
    if entry.name == STSB:
        raise ArgmineError(f"{STSB} holds sentence pairs, not arguments. Give another corpus.")
    corpus = as_published(entry, report, offline)
    bare = {UNLABELLED: corpus.splits.pop(UNLABELLED)} if UNLABELLED in corpus.splits else {}
    return replace(corpus, splits=_usable(corpus.splits, entry.name, seed, report) | bare)


def as_published(entry: Entry, report: Report, offline: bool) -> Corpus:
    with unpacked(entry.source, offline, report) if entry.source else nullcontext(Path()) as folder:
        return Corpus(splits=entry.read(folder, report), **{k: getattr(entry, k) for k in CREDITS})


def _usable(given: Splits, name: str, seed: int, report: Report, divide: bool = True) -> Splits:
    """Return train, dev and test, with only annotated documents, and with none on two sides."""
    annotated: Splits = {split: [] for split in given}
    for split, graphs in given.items():
        for graph in graphs:
            if graph.text.strip() and "gold" in graph.layers.values():
                annotated[split].append(graph)
            else:
                fault = "with predictions only" if graph.layers else "without annotation"
                kind = f"document {fault if graph.text.strip() else 'without text'}"
                report.add("dropped", kind, name, detail=graph.id or "")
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
