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
    folder_of,
    languages_of,
    load_saved,
    locate,
    package_folder,
    read_meta,
)
from spacy_argmine.ready._load import load_saved as _saved


def load(name="fast", *, config=None):  # type: ignore[no-untyped-def]
    """Load a pipeline that maps arguments. Its first use downloads its encoder."""
    return _saved(name, config=config)


__all__ = ["load"]
