"""Writing corpora as prepared folders."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sized
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from spacy_argmine import formats
from spacy_argmine.corpora._corpus import MAIN_SPLITS, Corpus
from spacy_argmine.corpora._load import build, load, source_files
from spacy_argmine.corpora._prepared import CREDITS, Manifest, read_manifest, write_prepared
from spacy_argmine.corpora._relabel import relabel
from spacy_argmine.corpora._stamp import is_current, mark_current
from spacy_argmine.corpora.catalogue import Entry, read_stsb
from spacy_argmine.formats import Report


def prepare_corpus(
    found: Entry | str | Path,
    folder: Path,
    *,
    seed: int,
    report: Report,
    offline: bool,
    lang: str | None,
    labels: Mapping[str, str],
    claim_labels: Collection[str],
    **reading: Any,
) -> tuple[Manifest, bool]:
    """The folder's manifest, and whether it had to be written. `reading` is for own files."""
    if not isinstance(found, Entry):
        corpus = load(
            found, seed=seed, report=report, labels=labels, claim_labels=claim_labels, **reading
        )
        corpus = replace(corpus, name=folder.name, lang=lang or corpus.lang)
        return _write_corpus(corpus, folder), True

    as_published = not labels and not claim_labels
    if as_published and is_current(folder, seed) and (manifest := read_manifest(folder)):
        return manifest, False
    if found.name == "stsb":
        manifest = _write_pairs(found, folder, report, offline)
    else:
        corpus = build(found, seed, report, offline)
        splits = relabel(corpus.splits, labels, claim_labels, corpus.name, report)
        manifest = _write_corpus(replace(corpus, splits=splits), folder)
    if as_published:
        mark_current(folder, seed)
    return manifest, True


def _write_pairs(entry: Entry, folder: Path, report: Report, offline: bool) -> Manifest:
    with source_files(entry, report, offline) as files:
        rows = read_stsb(files)
    manifest = _describe(entry, rows)
    writers = {f"{name}.jsonl": partial(_write_rows, rows[name]) for name in rows}
    write_prepared(folder, manifest, writers)
    return manifest


def _write_corpus(corpus: Corpus, folder: Path) -> Manifest:
    graphs = [graph for name in MAIN_SPLITS for graph in corpus.splits[name]]
    manifest = _describe(corpus, corpus.splits) | {
        "propositions": _tally(p.label for g in graphs for p in g.propositions if p.fragments),
        "relations": _tally(pair.label for graph in graphs for pair in graph.pairs),
    }
    writers = {
        f"{name}.spacy": partial(formats.write, graphs, lang=corpus.lang)
        for name, graphs in corpus.splits.items()
    }
    write_prepared(folder, manifest, writers)
    return manifest


def _describe(corpus: Corpus | Entry, splits: Mapping[str, Sized]) -> Manifest:
    sizes = {name: len(items) for name, items in splits.items()}
    return {**{key: getattr(corpus, key) for key in CREDITS}, "splits": sizes}


def _tally(labels: Iterable[str]) -> dict[str, int]:
    return dict(Counter(sorted(labels)).most_common())


def _write_rows(rows: Iterable[Mapping[str, Any]], path: Path) -> None:
    path.write_bytes("".join(f"{json.dumps(row)}\n" for row in rows).encode())
