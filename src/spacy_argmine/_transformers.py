"""Transformers, which takes seconds to import and says much while it loads a model."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# The settings are the whole process's, so a second thread would put back those of the first.
_LOADING = threading.RLock()


@contextmanager
def quiet_transformers(*, progress: bool) -> Iterator[Any]:
    """Yield Transformers, with its report on a checkpoint's unused heads and layers hidden."""
    import transformers

    logging = transformers.logging
    with _LOADING:
        level, hide = logging.get_verbosity(), logging.is_progress_bar_enabled() and not progress
        logging.set_verbosity_error()
        if hide:
            logging.disable_progress_bar()
        try:
            yield transformers
        finally:
            logging.set_verbosity(level)
            if hide:
                logging.enable_progress_bar()
