import pytest

from toy import build, overfit


@pytest.fixture(scope="session")
def trained(tiny_encoder):
    return overfit(build(tiny_encoder))
