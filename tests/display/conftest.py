"""One session of each browser serves all the tests of the pages."""

import pytest

from browsers import start_chromium, start_firefox


@pytest.fixture(scope="session")
def browser():
    with start_chromium() as started:
        yield started


@pytest.fixture(scope="session")
def firefox():
    with start_firefox() as started:
        yield started
