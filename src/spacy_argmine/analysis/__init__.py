"""A resumable run of a pipeline over many texts. Users reach it as `spacy_argmine.analyze`.

Documents wait on disk (`_store`) while an `Analysis` sends each distinct text (`_batches`) through
a pipeline (`_predictor`), here or on Ray (`_runners`).
"""

from spacy_argmine.analysis._analysis import NOT_ANALYSED, Analysis, Counts
from spacy_argmine.analysis._analyze import analyze, as_list, mine
from spacy_argmine.analysis._choice import PipelineChoice, split_arguments
from spacy_argmine.analysis._output import choose_writer, protect_inputs
from spacy_argmine.analysis._predictor import Prediction, Predictor, certainty, serialise, task_of
from spacy_argmine.analysis._store import Store

__all__: list[str] = []
