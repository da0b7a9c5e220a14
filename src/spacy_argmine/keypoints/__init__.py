"""Many texts to themes and key points: what people say, how many say it, and why.

`summarize` reads the `_documents`, and takes a `codebook` or finds one (`_finding`, `_themes`).
`_counting` then makes the summary, from `_matching`, `_reasons` and a person's `_checks`.
"""

from spacy_argmine.keypoints._checks import FEWEST_VERDICTS
from spacy_argmine.keypoints._counting import Counter
from spacy_argmine.keypoints._editing import EDITS, Editor
from spacy_argmine.keypoints._evaluate import evaluate_matches, is_matcher, read_labels
from spacy_argmine.keypoints._models import COUNTING_RULE
from spacy_argmine.keypoints._summarize import summarize
from spacy_argmine.keypoints._summary import Check, KeyPoint, Summary, Theme, Verdict, id_for

__all__ = ["KeyPoint", "Summary", "Theme", "summarize"]
