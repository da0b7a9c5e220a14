"""Moved to `analysis.relating`. This name goes once its callers have moved."""

from spacy_argmine.analysis.relating import MAX_TARGET_CHARACTERS, Stance, relate
