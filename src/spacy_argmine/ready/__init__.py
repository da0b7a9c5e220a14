"""The ready models: our trained weights, one folder each, over encoders from the hub.

Every `Language()` on the machine imports this package, so it loads no model library.
"""

from spacy_argmine.ready._load import NAMES, folder_of, load
from spacy_argmine.ready._locate import (
    config_path,
    load_pipeline,
    locate,
    package_folder,
    read_meta,
)

__all__ = ["load"]
