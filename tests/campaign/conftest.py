import os

import pytest

from tests.campaign.helpers import played


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    """No test cuts the power, and waiting for the disk would be most of their time."""
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)


@pytest.fixture
def tale(quick_disk):
    return played()
