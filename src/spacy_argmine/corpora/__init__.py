"""Public corpora and users' own, split by document and ready for training."""

from spacy_argmine.corpora._assets import UnavailableError
from spacy_argmine.corpora._corpus import Corpus
from spacy_argmine.corpora._load import load
from spacy_argmine.corpora._registry import register
from spacy_argmine.corpora._splits import folds, split

__all__ = ["Corpus", "UnavailableError", "folds", "load", "register", "split"]
