"""A resumable run of a pipeline over many texts. Users reach it as `spacy_argmine.analyze`.

Documents wait on disk (`_spool`) while an `Analysis` sends each distinct text through the
pipeline, here (`_pipeline`) or on Ray (`_ray`), and saves finished batches (`_checkpoint`).
"""

from spacy_argmine.analysis._analysis import NOT_ANALYSED, Analysis, Counts
from spacy_argmine.analysis._analyze import analyze, as_list, mine
from spacy_argmine.analysis._names import DEFAULT_PIPELINE, split_arguments
from spacy_argmine.analysis._output import choose_writer
from spacy_argmine.analysis._pipeline import (
    Pipeline,
    Prediction,
    Predictor,
    certainty,
    deserialise,
    serialise,
    task_of,
)
from spacy_argmine.analysis._store import Store

__all__: list[str] = []
