import pytest

from scripts.gallery import SHOTS, app_for


@pytest.mark.parametrize("shot", SHOTS, ids=lambda shot: shot.name)
def test_screen(shot, snap_compare, home, monkeypatch):
    app = app_for(shot, home, monkeypatch.setenv)
    assert snap_compare(app, press=shot.keys, terminal_size=shot.size)
