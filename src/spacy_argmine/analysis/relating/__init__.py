"""Does this text support that one, and does this reply agree with its parent?

Users reach it as `spacy_argmine.relate`.
"""

from spacy_argmine.analysis.relating._corrections import PROBE, WEIGHTS, reply_features
from spacy_argmine.analysis.relating._files import relate_file
from spacy_argmine.analysis.relating._relate import MAX_TARGET_CHARACTERS, Relater, Stance, relate
from spacy_argmine.analysis.relating._results import Related, files_of

__all__: list[str] = []
