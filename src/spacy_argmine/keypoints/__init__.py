"""Many graphs to key points: what people say, how many say it, and why.

`summarize` reads and mines (`_summarize`), and `_counting` makes the summary: it takes each
graph's `_statements`, chooses points among them (`_selection`), and matches (`_matching`).
"""

from spacy_argmine.keypoints._evaluate import (
    evaluate_matches,
    is_matcher,
    read_labels,
    score_matcher,
)
from spacy_argmine.keypoints._matching import Matcher, load_matcher
from spacy_argmine.keypoints._selection import choose_points
from spacy_argmine.keypoints._summarize import summarize
from spacy_argmine.keypoints._summary import Check, KeyPoint, Summary, Theme, Verdict, id_for

__all__ = ["KeyPoint", "Summary", "Theme", "summarize"]
