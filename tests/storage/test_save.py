import codecs
import subprocess
import sys
from random import Random

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.content.files import DamagedError, FileError
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.state import GM
from dungeons_tui.games.expedition.items.shop import Buy
from dungeons_tui.storage import paths
from dungeons_tui.storage.lock import LockedError
from dungeons_tui.storage.save import FORMAT
from tests.campaign.helpers import (
    create,
    edit,
    files_in,
    notices,
    play,
    read_without_opening,
    say,
    standing,
)


def refusal(path, kind=DamagedError):
    """Why the save does not open. Trying must leave every file as it was."""
    before = files_in(path.parent)
    with pytest.raises(kind) as caught:
        Campaign.open(path)
    assert files_in(path.parent) == before
    assert str(path) in say(caught.value.text)
    return say(caught.value.text)


def test_a_missing_save_is_named_and_leaves_no_file_behind(tmp_path):
    assert "no such file" in refusal(tmp_path / "lost.toml", FileError)
    assert not list(tmp_path.iterdir())


def test_a_deleted_save_points_to_its_backup(tale):
    tale.path.unlink()
    assert "dungeons restore" in refusal(tale.path, FileError)


def test_a_syntax_error_names_its_line_and_offers_the_backup(tale):
    line = tale.path.read_text("utf-8").splitlines().index('seed = "1"') + 1
    edit(tale.path, 'seed = "1"', 'seed = "1')
    message = refusal(tale.path)
    assert f"line {line} " in message and "dungeons restore" in message


def test_a_save_cut_at_any_line_or_byte_is_refused(tale):
    data = tale.path.read_bytes().rstrip()
    line_ends = [at + 1 for at, byte in enumerate(data) if byte == ord("\n")]
    for end in line_ends:
        tale.path.write_bytes(data[:end])
        message = refusal(tale.path)
        assert "cut short" in message or "empty" in message
    for end in (*Random(1).sample(range(len(data)), 150), len(data) - 1):
        tale.path.write_bytes(data[:end])
        assert "is damaged" in refusal(tale.path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "line 1 is not UTF-8"),
        (b"\0" * 4096, "line 1 is not valid TOML"),
        (b'title = "A shopping list"\n', "may not be a save"),
    ],
    ids=["empty", "binary", "zeros", "other TOML"],
)
def test_a_file_that_is_no_save_is_refused(tale, data, cause):
    tale.path.write_bytes(data)
    assert cause in refusal(tale.path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 2", 'format = "2"', "format = 2"),
        ("format = 2", "format = true", "format = 2"),
        ('seed = "1"', "seed = 1", "seed: expected text, found 1"),
        ('seed = "1"', "", "seed: it is missing"),
        ('seed = "1"', 'seed = "1"\ncolour = 1', "unknown key colour"),
        ("entry = 6", "entry = 0", "“entry” has an impossible value"),
        ('id = "', 'id = "' + "a" * 300, "“id” has an impossible value"),
        ('game = "expedition"', 'game = "chess"', "“chess”"),
        ("hp = 8", 'hp = "8"', "characters[0].hp: expected a whole number"),
        ("hp = 8", "hp = 8.0", "characters[0].hp: expected a whole number"),
        pytest.param("hp = 8", "hp = 0x" + "f" * 5000, "too long", id="a huge number"),
        pytest.param("hp = 8", "hp" + ".a" * 900 + " = 8", "deeply nested", id="a deep key"),
        ("hp = 8", "hq = 8", "characters[0]: unknown key hq"),
        ("hp = 8", "hp = 80", "Brog: “hp” has an impossible value"),
        ('"orc"', '"hobbit"', "“race” names “hobbit”"),
        ('"torch"', '"laser"', "“items” names “laser”"),
        ('kind = "', 'kind = "x', "phase: unknown kind"),
        ("complete = true", "complete = true\nironman = true", "ironman must come before"),
    ],
)
def test_a_wrong_value_is_refused_by_name(tale, old, new, cause):
    edit(tale.path, old, new)
    assert cause in refusal(tale.path)


def test_a_newer_format_asks_for_an_update_and_is_not_called_damaged(tale):
    edit(tale.path, f"format = {FORMAT}", f"format = {FORMAT + 1}\nnovelty = true")
    message = refusal(tale.path, FileError)
    assert "newer" in message and "damaged" not in message and "restore" not in message


HOLD_OPEN = """
import sys
from pathlib import Path
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.state import GM
campaign = Campaign.open(Path(sys.argv[1]))
campaign.undo(GM)
print(flush=True)
sys.stdin.read()
"""


def test_another_process_locks_out_writers_only_and_its_death_loses_nothing(tale):
    command = [sys.executable, "-c", HOLD_OPEN, tale.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline()
        assert "open in another window" in refusal(tale.path, LockedError)
        assert standing(read_without_opening(tale.path)) == standing(tale)[:-1]
        other.kill()
    with Campaign.open(tale.path) as campaign:
        assert play(campaign, "redo") == [tale.state]


RESAVES = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "no last newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: text.replace("\n", " \n\n").encode(),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}


@pytest.mark.parametrize("form", RESAVES)
def test_files_saved_again_by_an_editor_open_with_their_history(tale, form):
    for path in (tale.path,) if "UTF-16" in form else (tale.path, tale.journal.path):
        path.write_bytes(RESAVES[form](path.read_text("utf-8")))
    with Campaign.open(tale.path) as campaign:
        assert (campaign.state, campaign.notices) == (tale.state, [])
        play(campaign, "undo", "undo")
    assert standing(read_without_opening(tale.path)) == standing(tale)[:-2]
    assert verify(tale.path).sound


@pytest.mark.parametrize(("old", "new"), [("hp = 8", "hp = 5"), ('seed = "1"', 'seed = "2"')])
def test_a_hand_edit_opens_and_starts_a_new_base(tale, old, new):
    edit(tale.path, old, new)
    before = files_in(tale.path.parent)
    with Campaign.open(tale.path) as campaign:
        assert "edited by hand" in notices(campaign)
    assert files_in(tale.path.parent) == before
    assert not verify(tale.path).sound
    with Campaign.open(tale.path) as campaign:
        campaign.play_bot_move(campaign.game.bot("plain"), GM)
        play(campaign, "undo")
        assert campaign.journal.get(7).kind == "base"
    assert new in tale.path.read_text("utf-8")
    assert not read_without_opening(tale.path).notices
    assert verify(tale.path).sound


def test_a_fault_in_the_rules_cannot_write_a_save_that_would_not_open(monkeypatch):
    def overpay(_action, turn):
        turn.world = turn.world.pay(1, -100)

    with create() as campaign:
        monkeypatch.setattr(Buy, "run", overpay)
        with pytest.raises(RefusedError) as caught:
            play(campaign, "buy Brog torch")
    assert "“coins” has an impossible value" in say(caught.value.text)
    assert standing(read_without_opening(campaign.path)) == [""]


def test_the_backup_is_the_snapshot_before(tale):
    before = tale.path.read_bytes()
    with Campaign.open(tale.path) as campaign:
        play(campaign, "undo")
    assert paths.backup_of(tale.path).read_bytes() == before != tale.path.read_bytes()
