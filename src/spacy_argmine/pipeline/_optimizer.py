"""The optimizer that `nlp.resume_training()` returns."""

from functools import partial

from spacy.language import Language
from spacy.util import registry
from thinc.api import Optimizer


def allow_resuming(nlp: Language) -> None:
    """Have `nlp` make its optimizer from a config such as ours, whenever that was saved.

    spaCy's own method leaves the variables in `[training.optimizer]` unresolved, and fails.
    """
    nlp.create_optimizer = partial(_create_optimizer, nlp)  # type: ignore[method-assign]


def _create_optimizer(nlp: Language) -> Optimizer:
    settings = nlp.config.interpolate()["training"]["optimizer"]
    optimizer = registry.resolve({"optimizer": settings})["optimizer"]
    # A warm-up begins at 0, and `nlp.update` never moves a schedule on.
    if not optimizer.learn_rate:
        optimizer.step_schedules()
    return optimizer
