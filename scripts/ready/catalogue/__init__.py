"""The corpora that only the ready models learn from.

everyday/ holds model-written, model-labelled texts, in the markup of docs/reference/labelling.md.
polis.jsonl holds model-made labels for Polis statements, as offsets; the statements are downloaded.
"""

from pathlib import Path

from scripts.ready.catalogue import gum, polis
from scripts.ready.catalogue.splits import split_by_hash
from spacy_argmine import corpora
from spacy_argmine.corpora import CATALOGUE, Corpus, Splits, read_entries, read_marked
from spacy_argmine.formats import Report

HERE = Path(__file__).parent


def read_everyday(folder: Path = HERE / "everyday") -> Splits:
    paths = sorted(folder.glob("*.yml"))
    return split_by_hash(graph for path in paths for graph in read_marked(path))


_READERS = {"everyday": lambda *_: read_everyday(), "gum": gum.read, "polis": polis.read}
ENTRIES = CATALOGUE | read_entries(HERE / "entries.yml", _READERS)


def load(name: str) -> Corpus:
    """Load one of these corpora, or one of the package's."""
    return corpora.load(name) if name in CATALOGUE else corpora.build(ENTRIES[name], 0, Report())
