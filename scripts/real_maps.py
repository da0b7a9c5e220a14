"""Prepare corpus/real-maps, for the pair model: python -m scripts.real_maps CORPORA

It holds our model-made maps of real texts, from the two sources that are small to fetch. One that
cannot be had is left out. Nothing is done unless CORPORA, the project's variable, has `auto`.
"""

import sys
from pathlib import Path

from scripts.ready import catalogue, texts
from scripts.ready.catalogue.splits import split_by_hash
from spacy_argmine.corpora import Corpus, UnavailableError, split_commas, write_corpus
from spacy_argmine.graph import Graph, decode

FOLDER = Path("corpus/real-maps")
SOURCES = ("cdcp", "polis")


def maps_of(source: str) -> list[Graph]:
    """Return the source's maps that have a pair. Of cdcp, only train's texts have a map."""
    rows = texts.read_rows(texts.DATA / "maps.jsonl.xz")
    own = (row for row in rows if row["id"].startswith(f"{source}:"))
    graphs = (decode({**row, "text": texts.text_of(row["id"])}) for row in own)
    return [graph for graph in graphs if len(graph.extents) > 1]


def prepare(folder: Path) -> None:
    graphs, entries = [], []
    for source in SOURCES:
        try:
            graphs += maps_of(source)
            entries.append(catalogue.ENTRIES[source])
        except UnavailableError as error:
            print(f"{error}\n  Going on without its maps.")
    if not graphs:
        return
    # The hash is the one that splits polis. There is no test, as it would be no evidence.
    splits = split_by_hash(graphs) | {"test": []}
    corpus = Corpus(
        folder.name,
        splits,
        title="Real comments (model-labelled)",
        licence="; ".join(f"{entry.name}: {entry.licence}" for entry in entries),
        citation="; ".join(entry.citation for entry in entries) + "; their maps are model-labelled",
    )
    write_corpus(corpus, folder)
    print(f"Wrote {folder} (train {len(splits['train'])}, dev {len(splits['dev'])}).")


def named(argument: str) -> list[str]:
    return split_commas([argument.strip('"')])  # On Windows, spaCy passes the quotes on.


if __name__ == "__main__" and "auto" in named(sys.argv[1]):
    prepare(FOLDER)
