"""What `argmine analyze` is made of. It has no public names: in Python, use `nlp.pipe`.

Inputs become documents (`_inputs`), which wait on disk (`_spool`) while a run (`_run`) sends each
distinct text through the pipeline, here (`_pipeline`) or on Ray (`_ray`). `_output` writes them.
"""

from spacy_argmine.analysis._columns import Columns
from spacy_argmine.analysis._inputs import Reader
from spacy_argmine.analysis._output import Output, ranked
from spacy_argmine.analysis._pipeline import Pipeline, run_here
from spacy_argmine.analysis._ray import RayRunner
from spacy_argmine.analysis._run import Counts, Run

__all__: list[str] = []
