"""Putting shortcuts on other keys."""

import importlib
import pkgutil
import re
import string
import tomllib
from pathlib import Path

import pytest
from textual.keys import _character_to_key

from dungeons_tui import ui
from dungeons_tui.content.language import translator
from dungeons_tui.engine.state import GM
from dungeons_tui.profile.settings import Settings, read_settings, write_settings
from dungeons_tui.ui.games.delve import keys as delve
from dungeons_tui.ui.games.dmd import keys as dmd
from dungeons_tui.ui.games.expedition import keys as expedition
from dungeons_tui.ui.games.registry import movable_keys
from dungeons_tui.ui.keys import HERO_SCREEN, SHOP_SCREEN
from dungeons_tui.ui.screens.history.keys import REPLAY_SCREEN
from dungeons_tui.ui.screens.play.controls import Controls
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.keymap import FIXED, normalise_key
from dungeons_tui.ui.toolkit.page import Page
from tests.ui.games.dmd.test_play import hall
from tests.ui.pilot import playing

ANN = "Ann:human:warrior"
MANUAL = (Path(__file__).parents[2] / "docs/settings.md").read_text(encoding="utf-8")
TO_THE_KEYS = ("up", "up", "up", "enter", "up", "enter")
KEYS = movable_keys()
say = translator("en")


def kinds_of(page):
    return {page}.union(*map(kinds_of, page.__subclasses__()))


@pytest.fixture(scope="module")
def pages():
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        importlib.import_module(module.name)
    return kinds_of(Page) | kinds_of(Controls)


def movable(listed):
    return {(one.id, one.keys) for key in listed for one in key.parts or (key,) if one.id}


def test_every_key_of_every_screen_is_fixed_or_is_checked_for_clashes_there(pages):
    known = [movable(own) for _name, own in KEYS.screens]
    real = [movable(page.KEYS) for page in pages]
    assert all(screen in real for screen in known)
    for page in pages:
        own = movable(page.KEYS)
        assert any(own <= screen for screen in known), page
        pressed = {name for key in page.KEYS for name in key.keys}
        assert pressed - FIXED <= {name for _id, names in own for name in names}, page
    assert {id for screen in (*known, movable(keys.EVERYWHERE)) for id, _ in screen} == set(
        KEYS.by_id
    )
    assert [id for id in KEYS.by_id if KEYS.conflict(id, {})] == []


def test_on_every_screen_a_moved_key_does_what_the_usual_one_did_and_fixed_ones_stay(pages):
    for id in KEYS.by_id:
        keymap = KEYS.checked_keymap({id: "F9"})
        for taken in {(*page.KEYS, *keys.EVERYWHERE) for page in pages}:
            old = next((names for one, names in movable(taken) if one == id), None)
            if old is None:
                assert keymap.usual("f9", taken) == "f9"
                continue
            assert keymap.usual("f9", taken) in old
            bound = {name for key in taken for name in key.keys}
            working = {name for name in bound if keymap.usual(name, taken) == name}
            assert working == bound - (set(old) - FIXED)


def test_the_manual_lists_every_id_with_its_usual_key_and_its_example_holds():
    listed = re.findall(r"`(\w+)` (\S+?)(?:, | \|)", MANUAL.split("| Where | Ids |")[1])
    assert sorted(listed) == sorted((id, key.name) for id, key in KEYS.by_id.items())
    example = tomllib.loads(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])["keys"]
    assert KEYS.checked_keymap(example).chosen == example


def test_a_key_is_spelt_the_same_whether_pressed_or_written_in_either_layout():
    for sign in string.punctuation + string.ascii_letters:
        assert normalise_key(_character_to_key(sign)) == normalise_key(sign) == sign
    assert [normalise_key(key) for key in ("г", "Г", "ю", "Ctrl+З", "Space", " ", "F6")] == [
        "u", "U", ".", "ctrl+p", "space", "space", "f6",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("entries", "held", "cause"),
    [
        ({"undoo": "U", "redo": "Y"}, {"redo"}, "“undoo” under [keys] is skipped. No key has"),
        ({"undo": "Enter"}, set(), "Enter always keeps its meaning"),
        ({"undo": "5"}, set(), "5 always keeps its meaning"),
        ({"undo": "ctrl+m"}, set(), "“ctrl+m” will not do"),
        ({"undo": ""}, set(), "“” will not do"),
        ({"undo": "\x1b"}, set(), "will not do"),
        ({"undo": "U", "redo": "U"}, {"undo"}, "U is taken: “Undo the last action”"),
        ({"sheet": "r", "rulebook": "oops"}, {"sheet"}, "“oops” will not do"),
    ],
)
def test_a_bad_entry_is_skipped_with_its_cause(entries, held, cause):
    keymap = KEYS.checked_keymap(entries)
    assert (set(keymap.chosen), set(keymap.skipped)) == (held, set(entries) - held)
    assert cause in say(keymap.complaint())


def test_a_setting_keeps_a_letter_that_a_newer_key_would_have():
    keymap = KEYS.checked_keymap({"undo": "U", "sheet": "B"})
    [(_screen, _key, taken)] = KEYS.uses("gm_level")
    assert [keymap.usual(pressed, taken) for pressed in "UB"] == ["u", "c"]


@pytest.mark.parametrize(
    ("entry", "displaced"),
    [({"gm_add": "c"}, "sheet"), ({"shop_sell": "f2"}, "language"), ({"undo": "U"}, "gm_level")],
)
def test_a_chosen_key_holds_and_the_shortcut_that_had_it_gets_a_spare_one(entry, displaced):
    keymap = KEYS.checked_keymap(entry)
    assert (keymap.chosen, keymap.skipped) == (entry, {})
    assert set(keymap.moved) == {*entry, displaced}
    assert [id for id in KEYS.by_id if KEYS.conflict(id, keymap.moved)] == []


def test_keys_may_be_swapped_in_the_file_and_shared_between_screens():
    entries = {"shop_sell": "g", "shop_give": "s", "party_add": "g"}
    assert KEYS.checked_keymap(entries).chosen == entries


async def test_a_key_is_moved_refused_and_reset_on_the_settings_page():
    async with playing() as player:
        await player.press(*TO_THE_KEYS)
        await player.choose("Undo")
        await player.press("f2")
        assert "F2 is taken: “Switch between English and Russian”" in player.screen
        await player.press("tab")
        assert "Tab always keeps its meaning." in player.screen
        await player.press("Н", "down", "enter", "u")
        assert read_settings().keys == {"undo": "Y", "redo": "u"}
        await player.press("up", "delete")
        assert "u is taken: “Redo it”" in player.screen
        await player.press("enter", "down", "enter", "down", "enter")
        assert read_settings().keys == {"undo": "Y"}
        await player.press("end", "enter", "down", "enter")
        assert read_settings().keys == {}


async def test_the_table_its_footer_menu_and_help_follow_and_typing_is_untouched(campaign):
    moved = {"undo": "U", "help": "f9", "command": "u"}
    async with playing(campaign(ANN, coins=9, moves=("buy Ann map",)), keys=moved) as player:
        assert "U undo" in player.lines[-1] and player.lines[-1].endswith("F9 help ")
        await player.press("question_mark", "colon", "u", *"buy Ann torch", "enter")
        assert player.party["Ann"].items == ("map", "torch")
        await player.press("Г", "escape")
        assert player.party["Ann"].items == ("map",)
        assert re.search(r"Undo +U ", player.screen)
        await player.press("U", "f9", "end")
        assert player.party["Ann"].items == ()
        assert re.search(r"F9 F1 +Help for this screen", player.screen)


async def test_letters_for_the_map_and_texts_that_name_a_key_follow(campaign):
    made = campaign("Ann:fighter", game="dmd")
    made.command("dismiss", GM)
    async with playing(made, keys={"map_left": "A", "explore": "X"}) as player:
        assert "X explores" in player.screen
        await player.press("v")
        x, y = player.app.screen.game_view.focus.cursor
        await player.press("h", "A", "A", "left")
        assert player.app.screen.game_view.focus.cursor == (x - 3, y)
        await player.press("f1")
        assert "←↓↑→ A j k l" in player.screen


async def test_a_bad_entry_is_told_at_the_start_and_stays_in_the_file_until_removed():
    entries = {"undoo": "U", "language": "f6"}
    write_settings(Settings(keys=entries))
    async with playing(keys=read_settings().keys) as player:
        assert "“undoo” under [keys] is skipped" in player.words
        await player.press("enter")
        assert "F6 Русский" in player.screen
        await player.press(*TO_THE_KEYS, "down", "enter", "f9")
        assert read_settings().keys == {**entries, "help": "f9"}
        await player.press("home", "enter")
        assert read_settings().keys == {"language": "f6", "help": "f9"}


def meanings(*screens):
    """Return the actions of each key that has more than one on these screens."""
    found = {}
    for key in (key for screen in screens for key in screen):
        for name in key.keys:
            found.setdefault(name, set()).add(key.action)
    return {name: actions for name, actions in found.items() if len(actions) > 1}


def test_a_letter_does_one_thing_in_all_three_games_and_in_their_shops_and_replays():
    played = (expedition.PLAY, delve.PLAY, dmd.PLAY, dmd.GM)
    clashes = meanings(*played, SHOP_SCREEN, HERO_SCREEN, REPLAY_SCREEN)
    assert {name: actions for name, actions in clashes.items() if name not in FIXED} == {
        "g": {"override", "tools"},  # the GM's tools
        "R": {"check", "respond"},  # a check: to ask for it, or to roll it
        "y": {"redo", "yes"},  # it answers only while a request waits
        "space": {"switch", "play"},  # in a replay it pauses, as in any player
    }
    assert not {"tab", "shift+tab"} & set(clashes)


@pytest.mark.parametrize(
    ("action", "name"),
    {"add": "A", "remove": "X", "delete": "X", "carry": "m", "give": "G", "repeat": "full_stop",
     "target": "t", "undo": "u", "next": "tab"}.items(),
)  # fmt: skip
def test_an_act_has_the_same_key_on_every_screen_that_has_it(pages, action, name):
    doing = {key for page in pages for key in page.KEYS if key.action == action}
    assert doing and [key.help for key in doing if name not in key.keys] == []


@pytest.mark.parametrize(
    ("game", "pressed"), [("delve", ()), ("delve", ("t",)), ("dmd", ()), ("dmd", ("v",))]
)
async def test_tab_selects_the_next_hero_with_or_without_a_cursor(campaign, game, pressed):
    heroes = ("Ann:warrior", "Bob:warrior")
    made = hall() if game == "dmd" else campaign(*heroes, game=game, moves=("descend",))
    async with playing(made) as player:
        await player.press(*pressed, "tab")
        assert say(player.app.screen.member.name) == "Bob"
        await player.press("shift+tab")
        assert say(player.app.screen.member.name) == "Ann"
