"""Training and evaluating pipelines: spaCy's loop, calibration, scores and export."""

from spacy_argmine.corpora import split_commas
from spacy_argmine.training._card import caveat, percent_with_interval
from spacy_argmine.training._config import override, read_config, shipped_configs
from spacy_argmine.training._corrections import CorrectionTrainer, as_gold
from spacy_argmine.training._evaluate import evaluate
from spacy_argmine.training._fit import fit
from spacy_argmine.training._migration import migrate
from spacy_argmine.training._pools import survey_pools
from spacy_argmine.training._seen import count_seen
from spacy_argmine.training._train import TrainingResult, train
from spacy_argmine.training._trainer import Trainer

__all__ = ["TrainingResult", "evaluate", "migrate", "train"]
