"""DmD's tables, the players' and the GM's, by keys alone."""

from random import Random

import pytest
from attrs import evolve
from rich.cells import cell_len
from rich.segment import Segment
from textual import events

from dungeons_tui.campaign import adventures
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.grammar import quote
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.map.ground import SIGNS
from dungeons_tui.ui.toolkit.theme import AsciiFilter
from tests.ui.pilot import playing

ADVENTURE = """
format = 1
name = "Test"

[[location]]
id = "hall"
name = "Hall"
entrance = [1, 3]
exit = [{ at = [1, 1], to = "inn" }]
map = '''
################
#..............#
#..............#
#..............#
#..............#
#..............#
########L#######
'''

[[scene]]
id = "jump"
on = "try"
location = "hall"

[[scene]]
id = "riddle"
option = [{ text = "Tell the sphinx that we have heard this one before, and better told" }]

[[location]]
id = "inn"
name = "Inn"
about = "A warm room."
picture = "[__]"
comfort = true
exit = [{ to = "hall" }]
creature = [{ kind = "commoner", name = "Old Moll", side = "allies" }]
"""
EVERY_KEY = sorted(
    {
        name
        for key in (*vars(keys).values(), *vars(own).values())
        if isinstance(key, keys.Key) and key is not keys.QUIT
        for name in key.keys
    }
)
DUEL = ("put Ann 2,3", "put Bob 1,5", "add wolf 1 6,3", "add wolf 1 12,1", "battle")


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    """For the campaigns that are begun from the title screen."""
    monkeypatch.setattr("secrets.token_hex", lambda _size: "1")


def hall(*orders, heroes=("Ann:mage", "Bob:fighter"), **options):
    """A campaign in a bare hall, after the GM's orders."""
    path = paths.save_path("test")
    path.parent.mkdir(parents=True, exist_ok=True)
    (file := path.parent.parent / "hall.toml").write_text(ADVENTURE, encoding="utf-8")
    game = adventures.read(load_game("dmd"), file)
    made = Campaign.create(path, game, Setup(heroes), Options(**options), "1")
    for order in orders:
        made.command(order, GM)
    if made.view(GM).world.fight.turn == 2:  # so that Ann has the turn, whatever the initiative
        made.command("end Bob", GM)
    return made


def world(player):
    return player.app.session.view.world


def named(player, name):
    return next(one for one in world(player).creatures if player.app.say(one.label) == name)


def drawn(player):
    """The map's pane at 80×24."""
    return "\n".join(line[:42] for line in player.lines[2:15])


def labels(player):
    return [player.app.say(row.label) for row in player.app.screen.menu.choices]


async def fight_to_the_end(player):
    """Enter is the likeliest thing, be it a blow, an NPC's turn or the end of a turn."""
    assert world(player).fighting
    while world(player).fighting:
        assert player.page.endswith("Screen") and player.presses < 300, player.screen
        await player.press("e" if player.highlighted == "Choose an action…" else "enter")


async def test_a_gm_draws_a_map_runs_a_battle_rests_and_finds_it_all_as_it_was_left(few_colours):
    async with playing() as gm:
        await gm.choose("Workshop", "Adventure editor")
        await gm.press("enter", "enter", "up", "up", "right", "r", "right", "right", "enter")
        await gm.press("escape")
        await gm.choose("Start a campaign with it", "Begin the campaign", "Run it as the GM")
        assert gm.controls == "GmControls" and "██· ██████· " in drawn(gm)
        await gm.press("shift+right", "A", *"giant rat", "enter", "2", "enter", "B", "enter")
        assert "Giant Rat 2" in gm.screen and "round 1" in gm.screen
        await fight_to_the_end(gm)
        assert [one.hp for one in world(gm).creatures if not one.hero] == [0, 0]
        await gm.command("set Borin hp 3")
        await gm.press("g", "space")
        await gm.choose("Rest")
        borin = named(gm, "Borin")
        assert borin.hp == borin.max_hp and borin.pack.count("ration") == 1
        left = world(gm)
        await gm.press("ctrl+q")
    async with playing() as gm:
        await gm.choose("Continue")
        assert gm.controls == "GmControls" and world(gm) == left
        assert drawn(gm).count("†") == 2
    assert all(verify(path).sound for path in paths.saves())


async def test_a_lone_player_talks_trades_and_fights():
    async with playing() as player:
        await player.press("down", "down", "enter", "enter", "enter", "enter")
        assert "must beat 9" in player.screen
        await player.press("enter", "space")
        await player.choose("Talk: Magpie", "1 Seen anything odd?")
        assert "A gentleman in grey" in player.screen
        await player.choose("3 Just looking", "Trade", "Spear")
        await player.press("escape")
        assert "spear" in named(player, "Borin").pack and named(player, "Borin").coins == 5
        await player.choose("Go: The Hushed")
        while not world(player).fighting or player.app.screen.game_view.focus.story_pages:
            assert player.presses < 100, player.screen
            if player.page == "PlayScreen" and player.app.screen.game_view.reading:
                assert f"Pim {named(player, 'Pim').hp}" in player.lines[1]
            await player.press("x" if player.app.screen.game_view.focus.free_to_act else "enter")
            if player.page == "Pick":
                await player.choose("Yes, all the same")
        await fight_to_the_end(player)
        assert player.lines[0].startswith(" The Silent Mill · Free play")
        assert not named(player, "Wolf 1").hp


async def test_a_story_page_names_the_ready_made_heroes_in_full_in_russian():
    async with playing(language="ru") as player:
        await player.press("down", "down", "enter")
        for _press in range(5):
            if player.page != "PlayScreen":
                await player.press("enter")
        assert "хиты: Борин" in player.lines[1] and "Тильда 14" in player.lines[1]


async def test_reach_and_the_path_are_shown_before_a_move(few_colours):
    async with playing(hall(*DUEL)) as player:
        await player.press("down", "down")
        # Six metres from 2,3 end at column 8. The way to 6,5 has four steps.
        assert "██»»" + "• " * 7 + "· " in drawn(player)
        assert (drawn(player).count("◆"), drawn(player).count("[]")) == (3, 1)
        assert (player.highlighted, named(player, "Ann").at) == ("Go to 6,5", (2, 3))
        await player.press("enter")
        assert named(player, "Ann").at == (6, 5) and "2 m" in player.screen
        await player.press("shift+right")
        assert player.highlighted == "Go nearer: 8,3"
        await player.press("space", "down", "enter")
        assert "No path within 2 m" in player.lines[-1] and named(player, "Ann").at == (6, 5)


async def test_in_a_battle_t_goes_through_the_foes_and_tab_through_the_heroes():
    async with playing(hall(*DUEL)) as player:
        focus = player.app.screen.game_view.focus
        pointed = []
        for key in ("t", "t", "tab", "tab", "t"):
            await player.press(key)
            pointed.append(focus.under_the_cursor().label.en)
        assert pointed == ["Wolf 2", "Wolf 1", "Bob", "Ann", "Wolf 1"]


async def test_an_area_is_shown_before_the_spell_and_esc_costs_nothing():
    async with playing(hall(*DUEL)) as player:
        await player.press("z")
        await player.choose("Flame Burst")
        assert drawn(player).count("××") == 8 and "Esc back" in player.lines[-1]
        await player.press("escape")
        assert "××" not in drawn(player) and named(player, "Ann").mana == 4


async def test_fog_is_outlined_first_and_then_hides_a_creature_from_the_players():
    async with playing(hall("add wolf 1 7,2"), seat=GM) as gm:
        await gm.press("shift+right", "space")
        await gm.choose("This cell…", "Cover with fog")
        await gm.press("right", "right", "up", "up")
        assert (drawn(gm).count("◆"), drawn(gm).count("[]")) == (7, 1)
        await gm.press("enter", "p")
        assert "w1" not in drawn(gm)
        await gm.press("p", "u", "p")
        assert "w1" in drawn(gm)


async def test_a_hero_walks_to_the_exit_and_flees():
    async with playing(hall(*DUEL, "put Ann 2,1")) as player:
        await player.press("space")
        await player.choose("Flee")
        assert not named(player, "Ann").fled
        await player.press("space", "H", "up", "up", "enter", "space")
        await player.choose("Flee")
        assert named(player, "Ann").fled and "fled" in player.screen


async def test_the_order_shows_the_target_of_a_crowded_battle():
    async with playing(hall(*DUEL, "add wolf 6 12,3")) as player:
        for _target in range(8):
            order = "\n".join(line[42:] for line in player.lines[2:8])
            target = player.app.screen.game_view.focus.under_the_cursor()
            assert target.label.en in order and "Ann" in order
            await player.press("t")


@pytest.mark.parametrize(
    ("answer", "told"),
    [(["y"], "GM: yes"), (["n"], "GM: no"), (["R", "down", "enter", "enter"], "Bob, Dexterity: [")],
)
async def test_the_gm_answers_a_try_with_a_key(answer, told):
    made = hall()
    made.command("try Bob climb the wall", made.seat("Bob"))
    async with playing(made, seat=GM) as gm:
        assert "Bob tries to: climb the wall" in gm.words
        await gm.press(*answer)
        assert told in gm.screen and not world(gm).requests


async def test_with_no_gm_a_try_is_a_check_and_its_question_is_whole():
    async with playing(hall(), language="ru") as player:
        await player.press("I", *"прыгнуть", "enter")
        assert "для этого нужна?" in player.words
        await player.press("enter")
        assert "Ann, Сила: [" in player.screen


async def test_a_real_die_is_typed_in():
    async with playing(hall(real_dice=True)) as player:
        await player.press("I", *"jump", "enter", "enter", "enter", "1", "7", "enter")
        assert "Ann, Strength: [17]" in player.screen


async def test_a_digit_that_is_no_answer_chooses_none(campaign):
    async with playing(campaign(game="dmd")) as player:
        await player.press("0", "9")
        assert player.highlighted.startswith("1 Leap")
        await player.press("2")
        assert "Strength: [" in player.screen


async def test_a_hidden_creature_is_on_no_screen_of_the_players():
    made = hall("create Xyzzy 9 12 3 1 4,3 hidden", "damage Xyzzy 1", *DUEL)
    async with playing(made, seat=GM, size=(160, 50)) as player:
        assert "Xyzzy" in player.screen
        await player.press("p")
        seen = [player.screen]
        await player.press("escape", "escape")
        await player.choose("Play it")
        assert player.controls == "DmdControls"
        seen.append(player.screen)
        for opener in ("o", "c", "i", "z", "question_mark", "ctrl+p"):
            await player.press(opener)
            seen.append(player.screen)
            await player.press("escape")
        for key in ("left", "left", "t", "t", "tab", "colon", *"attack Ann "):
            await player.press(key)
            seen.append(player.screen)
        assert "Wolf 1" in player.words
        await player.press("X", "tab")
        assert not [screen for screen in (*seen, player.screen) if "Xy" in screen]


async def test_no_key_changes_another_players_hero():
    made = hall("put Ann 5,3", "put Bob 12,1")
    async with playing(made, seat=made.seat("Bob")) as player:
        ann = named(player, "Ann")
        await player.press("space", "left", "space")
        assert "▸An Ann" in player.screen
        await player.press("right", "x", "u", "I", "z", "down", "down", "down", "down", "enter")
        for row in range(5):
            while player.page != "PlayScreen":
                await player.press("escape")
            await player.press("i", *["down"] * row, "enter", "enter", "enter")
        after = named(player, "Ann")  # Bob may give her what is his own
        assert after.coins >= ann.coins and after.pack[: len(ann.pack)] == ann.pack
        assert evolve(after, coins=ann.coins, pack=ann.pack) == ann


@pytest.mark.parametrize("name", ["[/b] [@click=app.quit]", 'O\'Hara "the \\"', "勇者の剣"])
async def test_an_odd_name_is_shown_as_typed_aligned_and_usable(name):
    async with playing(hall(heroes=(f"{name}:fighter",)), seat=GM, size=(160, 50)) as gm:
        await gm.press("minus", "3", "enter", "right", "right", "A", *"zz", "enter")
        await gm.press(*name, "2", "enter", *"9 12 3", "enter", "minus", "1", "enter")
        await gm.command(f"heal {quote(name)} 1")
        assert [one.max_hp - one.hp for one in world(gm).creatures if one.place == "hall"] == [2, 1]
        await gm.press("B", "enter")
        assert name[:12] in gm.lines[2] and f"{name}2" in gm.screen
        assert {cell_len(line) for line in gm.lines} == {160}


async def test_a_side_view_names_who_is_there_and_no_row_comes_twice():
    async with playing(hall()) as player:
        await player.press("v", "t")
        assert len([label for label in labels(player) if label.startswith("Go: ")]) == 1
        await player.press("enter")
        assert "Here: Old Moll" in drawn(player) and "←→ hero" in player.lines[-1]


def test_in_ascii_a_locked_door_is_neither_a_wall_nor_a_plain_door():
    looks = [Segment(SIGNS[sign][0]) for sign in (tiles.LOCKED, tiles.WALL, tiles.DOOR)]
    assert len(set(AsciiFilter().apply(looks, None))) == 3


@pytest.mark.parametrize(("seat", "language"), [(GM, "ru"), (PARTY, "en")])
async def test_random_keys_and_resizes_never_crash(seat, language):
    rng = Random(1)
    async with playing(hall(*DUEL), seat=seat, language=language) as player:
        for key in rng.choices(EVERY_KEY + ["enter", "down", "escape"] * 14, k=80):
            row = player.app.screen.menu and player.app.screen.menu.current
            if not (row and row.key in (keys.QUIT, "quit")):
                await player.press(key)
            if rng.random() < 0.04:
                await player.pilot.resize_terminal(rng.randint(80, 170), rng.randint(24, 52))
        assert player.app.is_running
    assert all(verify(path).sound for path in paths.saves())


async def test_the_gm_pastes_a_note_in_paragraphs_reads_it_and_deletes_it():
    first, second = "One " * 100 + "end.", "Two " * 100 + "end."
    with hall("note Keep me") as campaign:
        async with playing(campaign, seat=GM) as player:
            await player.press("space")
            await player.choose("Private notes", "Write a note")
            player.app.post_message(events.Paste(f"{first}\n\n{second}"))
            await player.settle()
            await player.press("tab")
            assert world(player).notes_on("hall")[1].text.en == f"{first}\n\n{second}"
            await player.press("space")
            await player.choose("Private notes", "Read the notes")
            assert any(line.strip("│┃║ ").startswith("Two") for line in player.lines)
            assert "end. Two" not in player.screen
            await player.press("escape")
            await player.choose("Private notes", "Delete a note")
            await player.press("down", "enter")
            assert len(world(player).notes_on("hall")) == 2  # it asks first
            await player.choose("Yes")
            assert [note.text.en for note in world(player).notes_on("hall")] == ["Keep me"]


def test_a_note_neither_changes_a_roll_nor_stands_in_the_way_of_an_undo():
    with hall() as campaign:
        check = campaign.command("check Ann str 10 advantage", GM).events
        campaign.command("note Too easy", GM)
        campaign.undo(GM)
        assert [note.text.en for note in campaign.view(GM).world.notes_on("hall")] == ["Too easy"]
        assert campaign.command("check Ann str 10 advantage", GM).events == check


async def test_enter_on_an_exit_takes_the_party_through_from_the_gms_tools():
    async with playing(made := hall(), seat=GM) as gm:
        await gm.press("up", "up", "enter")
    assert made.state.world.stage == "inn"
