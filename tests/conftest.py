import gc
import os
from itertools import count

import pytest

from dungeons_tui.campaign import background
from dungeons_tui.content.language import system_language

# More than most tests make, so that an app is seldom searched for garbage while it is alive.
ALLOCATIONS_BETWEEN_COLLECTIONS = 400_000
FOLDER_NUMBERS = count()


def pytest_sessionstart():
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    background._MANY_OBJECTS += ALLOCATIONS_BETWEEN_COLLECTIONS  # or it would freeze dead apps


def pytest_collection_finish():
    """Never look for garbage among what was imported."""
    gc.freeze()


@pytest.fixture
def tmp_path(tmp_path_factory):
    """pytest's own lists the folders of all earlier tests, to number the next."""
    return tmp_path_factory.mktemp(f"test-{next(FOLDER_NUMBERS)}", numbered=False)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has data and config folders of its own, and an English locale."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DUNGEONS_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    system_language.cache_clear()
    return folder


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    """Waiting for the disk is slow, and proves nothing. A test of it puts in its own `fsync`."""
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
