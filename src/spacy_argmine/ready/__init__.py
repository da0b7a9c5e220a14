"""The ready models: our trained weights, one folder each, over encoders from the hub.

Every `Language()` on the machine imports this package, so it loads no model library.
"""

from spacy_argmine.ready._load import (
    NAMES,
    config_path,
    folder_of,
    load,
    locate,
    package_folder,
    read_meta,
)

__all__ = ["load"]
