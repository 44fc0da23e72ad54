import pytest

from dungeons_tui.content.language import system_language


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has data and config folders of its own, and an English locale."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DUNGEONS_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    system_language.cache_clear()
    return folder
