"""When two texts are the same."""

import unicodedata


def normalize_text(text: str) -> str:
    """Remove differences of case, spacing and Unicode form.

    Two texts are the same if this makes them equal. Splits and the hashes in saved pipelines
    rest on it, so it must not change.
    """
    return " ".join(unicodedata.normalize("NFKC", text).replace("\ufeff", "").casefold().split())
