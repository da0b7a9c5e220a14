"""Public corpora and users' own, split by document and ready for training."""

from spacy_argmine.corpora._assets import UnavailableError
from spacy_argmine.corpora._corpus import MAIN_SPLITS, UNLABELLED, Corpus, Splits
from spacy_argmine.corpora._load import PREPARED, build, load
from spacy_argmine.corpora._own import corpus_name
from spacy_argmine.corpora._prepare import Prepared, prepare, split_commas
from spacy_argmine.corpora._prepared import read_manifest, read_prepared, write_corpus
from spacy_argmine.corpora._registry import register, registered_names
from spacy_argmine.corpora._splits import folds, split
from spacy_argmine.corpora._starter import marked_graph, read_marked, read_starter
from spacy_argmine.corpora.catalogue import CATALOGUE, Entry, read_entries, read_rows

__all__ = ["Corpus", "UnavailableError", "folds", "load", "prepare", "register", "split"]
