"""Prepare corpus/ready-maps, for the pair model: python -m scripts.ready_maps CORPORA

It holds some of the model-labelled maps that the ready miners learned from: texts that we wrote,
and real ones from the two sources that are small to fetch. A source that cannot be had is left
out. Nothing is done unless CORPORA, the project's variable, has `auto`.
"""

import re
import sys
from dataclasses import replace
from pathlib import Path

from scripts.ready import catalogue, texts
from scripts.ready.catalogue.splits import split_by_hash
from scripts.ready.maps import data
from spacy_argmine.corpora import Corpus, UnavailableError, split_commas, write_corpus
from spacy_argmine.graph import Graph

FOLDER = Path("corpus/ready-maps")
SOURCES = ("cdcp", "polis")
# One text in so many is taken, which is what `make` has time for. Essays have the most pairs.
GENRES = {"abstract": 1, "short": 2, "essay": 4}

_BEFORE_HEADING = re.compile(r"(?<=\.) (?=[A-Z][A-Za-z]+: )")


def written() -> list[Graph]:
    graphs = data.written("genres")
    parts = ([g for g in graphs if g.meta["genre"] == name][::n] for name, n in GENRES.items())
    # Journals set an abstract's sections as paragraphs, and its links then cross them.
    return [replace(g, text=_BEFORE_HEADING.sub("\n", g.text)) for part in parts for g in part]


def prepare(folder: Path) -> None:
    graphs, entries = written(), []
    for source in SOURCES:
        try:
            graphs += [graph for graph in texts.labelled_maps(source) if len(graph.extents) > 1]
            entries.append(catalogue.ENTRIES[source])
        except UnavailableError as error:
            print(f"{error}\n  Going on without its maps.")
    # The hash is the one that splits polis. There is no test, as it would be no evidence.
    splits = split_by_hash(graphs) | {"test": []}
    corpus = Corpus(
        folder.name,
        splits,
        title="Real comments and model-written texts (model-labelled)",
        licence="; ".join([*(f"{e.name}: {e.licence}" for e in entries), "our texts: MIT"]),
        citation="; ".join([*(e.citation for e in entries), "spacy-argmine's model-made maps"]),
    )
    write_corpus(corpus, folder)
    print(f"Wrote {folder} (train {len(splits['train'])}, dev {len(splits['dev'])}).")


def named(argument: str) -> list[str]:
    return split_commas([argument.strip('"')])  # On Windows, spaCy passes the quotes on.


if __name__ == "__main__" and "auto" in named(sys.argv[1]):
    prepare(FOLDER)
