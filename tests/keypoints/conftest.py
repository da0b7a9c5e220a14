import pytest

from keypoint_fixtures import use_word_models


@pytest.fixture(autouse=True)
def no_models(monkeypatch):
    use_word_models(monkeypatch)
