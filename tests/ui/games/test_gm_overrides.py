"""Expedition and Delve from the seats of the GM, a player and a watcher, by keys alone."""

import pytest
from attrs import evolve

from dungeons_tui.engine.state import GM, PARTY, WATCH, Seat
from tests.ui.pilot import playing

BOB = Seat("player", (2,), leads=False)
EXPEDITION = {"heroes": ("Ann:human:priest", "Bob:human:mage"), "game": "expedition"}
DELVE = {"heroes": ("Ann:warrior", "Bob:hunter"), "game": "delve"}
TO_THE_BOSS = ("depart beasts", "path Ann|6", "onward|6", "onward|6", "onward")


@pytest.fixture
def opened(campaign):
    def make(party, *moves):
        made = campaign(*party["heroes"], game=party["game"], coins=20)
        for move in moves:
            text, _bar, faces = move.partition("|")
            made.command(text, GM, [int(face) for face in faces.split()])
        return made

    return make


def in_delve(things, faces=""):
    return ("descend", f"stock 0 1 {things}", f"go north|{faces}")


@pytest.mark.parametrize(
    ("party", "moves"),
    [
        (EXPEDITION, ("grant Ann potion", "set Ann hp 3")),
        (EXPEDITION, ("grant Ann potion", *TO_THE_BOSS)),
        (EXPEDITION, ("grant Ann experience", *TO_THE_BOSS, "attack Ann|1")),
        (DELVE, ()),
        (DELVE, in_delve("nothing rope")),
        (DELVE, (*in_delve("ogre", "6"), "engage")),
    ],
)
async def test_no_key_changes_another_players_hero(opened, party, moves):
    made = opened(party, *moves)
    state = made.state
    async with playing(made, seat=BOB) as player:
        table = player.app.screen
        pressed = {name for key in table.KEYS for name in key.keys} - {"f4"}
        rows = [("down",) * at + ("enter",) for at in range(9)]
        for keys in (*((key,) for key in sorted(pressed)), *rows):
            await player.press("1", *keys)
            if player.app.screen is not table and keys[0] not in ("escape", "ctrl+s", "ctrl+p"):
                await player.press("enter", "down", "enter")
            while player.app.screen is not table:
                await player.press("escape")
            ann = made.state.world[1]
            if party is EXPEDITION:  # Bob may spend a spell of his own on her next roll
                ann = evolve(ann, spells=())
            assert ann == state.world[1], keys


async def test_a_player_waits_for_anothers_answer_and_comes_back_to_their_own_hero(opened):
    made = opened(EXPEDITION, "grant Ann experience", *TO_THE_BOSS, "attack Ann|1")
    async with playing(made, seat=BOB) as player:
        assert player.highlighted == "Waiting for an answer: Ann"
        made.command("reroll", GM, [6])
        player.app.session._changed()
        await player.press("f2", "f2")
        assert (player.app.session.selected, player.highlighted) == (2, "Attack")


async def test_the_cursor_of_a_player_who_waits_rests_on_nothing_rash(opened):
    async with playing(opened(EXPEDITION, *TO_THE_BOSS, "fix 6"), seat=BOB) as player:
        await player.press("enter")
        assert player.highlighted == "Attack"  # and not the help that a hit has earned


async def test_the_front_waits_on_the_attack_and_not_on_the_retreat(opened):
    made = opened(DELVE, *in_delve("ogre", "6"), "engage")
    async with playing(made, seat=Seat("player", (1,), leads=True)) as player:
        await player.press("enter")
        assert "Others have yet to act: Bob" in player.screen


@pytest.mark.parametrize("party", [EXPEDITION, DELVE])
@pytest.mark.parametrize("seat", [PARTY, BOB, WATCH])
async def test_only_the_gm_has_the_overrides(opened, party, seat):
    async with playing(opened(party), seat=seat) as player:
        await player.press("g")
        assert player.page.endswith("Screen")
        await player.press("escape")
        assert "GM" not in player.words
        await player.press("escape", "colon", *"narr")
        assert "narrate" not in player.screen


async def test_the_gm_overrules_expedition(opened):
    made = opened(EXPEDITION, "depart beasts")
    async with playing(made, seat=GM) as player:
        await player.press("escape")
        await player.choose("The GM's hand", "Narrate")
        await player.press(*'It "rains".', "tab")
        assert 'GM: It "rains".' in player.screen
        await player.press("g")
        await player.choose("Set a value", "Bob: HP")
        await player.press("9", "enter")
        assert "at most 6" in player.screen
        await player.press("backspace", "2", "enter", "g")
        await player.choose("Give", "Bob")
        await player.press(*"rope", "enter")
        assert (player.party["Bob"].hp, player.party["Bob"].items) == (2, ("rope",))
        await player.press("g")
        await player.choose("Take away", "Take from Bob")
        await player.press("g")
        await player.choose("Choose a table's result")
        await player.press(*"minor", "enter", "g")
        await player.choose("Choose the next dice")
        await player.press(*"6 5", "enter", "g")
        await player.choose("Bring in a new hero")
        await player.press(*"Cy", "enter", "home", "enter", "home", "enter")
        assert list(player.party) == ["Ann", "Bob", "Cy"]
        assert player.party["Bob"].items == ()
        assert (made.state.world.chosen, made.state.fixed) == (("minor-obstacle",), (6, 5))


async def test_the_gm_stocks_a_room_that_only_the_gm_sees(opened):
    made = opened(DELVE, "descend", "stock 0 1 nothing")
    async with playing(made, seat=GM, size=(160, 50)) as player:
        await player.press("g")
        await player.choose("Stock a room", "(0 : 1)")
        await player.press(*"monster", "enter", "g")
        name = made.game.content.names[made.state.world.unseen["0,1"].monster].en
        await player.choose("Bring in a new hero")
        await player.press(*"Cy", *["enter"] * 7)
        assert made.state.world[5].name == "Cy"
        assert any("North" in line and name in line for line in player.lines)
        player.app.session.change_seat(BOB)
        await player.press("f2", "f2")
        assert name not in player.screen
        assert "stock" not in player.screen
