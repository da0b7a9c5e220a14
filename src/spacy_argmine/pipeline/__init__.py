"""The spaCy components. Configs and `nlp.add_pipe` reach them by their factories' names."""

from spacy_argmine.pipeline._calibration import fit_bias
from spacy_argmine.pipeline._gold import labels_in
