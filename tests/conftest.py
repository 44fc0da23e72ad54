import gc
import os

import pytest

from dungeons_tui.__main__ import ALLOCATIONS_BETWEEN_COLLECTIONS
from dungeons_tui.content.language import system_language


def pytest_collection_finish():
    """Collect garbage as the command does: seldom, and never among what was imported."""
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.freeze()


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
