"""The networks that score sentences, tokens and pairs: one architecture a module."""

from spacy_argmine.models.heads._head import (
    add_output,
    has_weights,
    make_head_rate,
    regroup_outputs,
)
