"""Does this text support that one? Users reach it as `spacy_argmine.relate`."""

from spacy_argmine.stance._files import RelatedRow, relate_file
from spacy_argmine.stance._relate import MAX_TARGET_CHARACTERS, Stance, relate

__all__ = ["Stance", "relate"]
