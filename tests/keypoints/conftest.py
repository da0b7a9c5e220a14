import pytest

from browsers import start_chromium
from keypoint_fixtures import word_matcher


@pytest.fixture(scope="module")
def browser():
    with start_chromium() as started:
        yield started


@pytest.fixture(autouse=True)
def no_models(monkeypatch):
    monkeypatch.setattr("spacy_argmine.keypoints._summarize.load_matcher", word_matcher)
