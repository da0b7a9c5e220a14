from functools import cache

import pytest

from spacy_argmine.formats.annotations import docbin
from spacy_argmine.formats.annotations.prodigy import _writer


@pytest.fixture(autouse=True)
def one_tokenizer(monkeypatch, cached_blank):
    """Making one takes longer than all else in a test."""
    for module in (docbin, _writer):
        monkeypatch.setattr(module, "blank", cached_blank)


@pytest.fixture(scope="session")
def cached_blank():
    return cache(docbin.blank)
