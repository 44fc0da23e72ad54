import pytest

from dungeons_tui.content.files import DamagedError
from dungeons_tui.profile.settings import Settings, read_settings, write_settings
from tests.campaign.helpers import say

CHANGED = Settings("ru", "light", ascii=True, warn_of_death=False, keys={"undo": "U"})


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def test_settings_start_as_the_defaults_and_are_remembered(home):
    assert read_settings() == Settings()
    assert not home.exists()
    write_settings(CHANGED)
    assert read_settings() == CHANGED


def test_a_file_from_notepad_may_name_only_some_settings_in_any_case(file):
    file.write_bytes('theme = "Light"\r\n'.encode("utf-8-sig"))
    assert read_settings() == Settings(theme="light")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('language = "de"', "“language” must be one of: auto, en, ru"),
        ("ascii = 1", "“ascii” must be one of: false, true"),
        ("theme = []", "“theme” must be one of"),
        ('keys = "u"', "“keys” must be a table"),
        ("[keys]\nundo = 5", "the key for “undo” must be in quotes"),
        ("sound = true", "unknown key sound"),
        ("\ntheme = light", "line 2"),
    ],
)
def test_damaged_settings_name_the_cause_and_are_kept_when_replaced(file, text, cause):
    file.write_text(text)
    with pytest.raises(DamagedError) as caught:
        read_settings()
    assert cause in say(caught.value.text)
    write_settings(CHANGED)
    assert read_settings() == CHANGED
    assert file.with_name("settings.toml.damaged").read_text() == text


def test_settings_linked_from_elsewhere_stay_linked(file, tmp_path):
    kept = tmp_path / "dotfile.toml"
    kept.write_text("")
    file.symlink_to(kept)
    write_settings(CHANGED)
    assert file.is_symlink() and "light" in kept.read_text()
