"""The ready models: our trained weights, one folder each, over encoders from the hub.

Every `Language()` on the machine imports this package, so it loads no model library.
"""

from spacy_argmine.ready._languages import (
    ENGLISH,
    MULTILINGUAL,
    is_english,
    language_problem,
    unknown_language,
)
from spacy_argmine.ready._load import (
    DEFAULTS,
    NAMES,
    config_path,
    explaining_faults,
    folder_of,
    languages_of,
    load_saved,
    locate,
    package_folder,
    read_meta,
)
from spacy_argmine.ready._routing import load

__all__ = ["load"]
