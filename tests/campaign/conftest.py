import pytest

from tests.campaign.helpers import played


@pytest.fixture
def tale():
    return played()
