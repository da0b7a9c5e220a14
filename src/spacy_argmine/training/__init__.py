"""Train, calibrate and export: a thin layer over spaCy's own loop, behind `argmine train`."""

from spacy_argmine.training._config import drop_idle_components, read_config, shipped_configs
from spacy_argmine.training._device import activate_gpu
from spacy_argmine.training._export import check_replaceable
from spacy_argmine.training._fit import fit
from spacy_argmine.training._run import Run
from spacy_argmine.training._seen import count_seen
from spacy_argmine.training._sources import AUTO, expand

__all__: list[str] = []
