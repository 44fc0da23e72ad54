"""The notebook and the GM's keys for groups, checks and hazards, by keys alone."""

from dungeons_tui.engine.state import GM
from tests.hosting.conftest import guests_without_forecasts, host  # noqa: F401
from tests.ui.games.dmd.test_play import DUEL, hall, named, world
from tests.ui.pilot import playing
from tests.ui.screens.hosted.test_hosted import OpenApps, settle


async def test_a_note_is_written_found_changed_and_deleted():
    async with playing(hall("quest Find the cat", "handout Bob Letter Secret")) as player:
        await player.press("Q")
        await player.choose("+ Write a note")
        await player.press(*"Moll", "enter", *"owes us money", "tab")
        assert player.highlighted == "Moll" and "owes us money" in player.screen
        await player.press(*"MONEY")
        assert [row.subject.kind for row in player.app.screen.menu.choices] == ["note"]
        await player.press("enter", "enter", *" twice", "tab")
        assert world(player).writings[0].text.en == "owes us money twice"
        await player.choose("Moll", "Delete the note", "Yes")
        assert world(player).writings == ()


async def test_the_gm_gives_a_quest_and_a_handout_and_rolls_on_a_table():
    async with playing(hall(), seat=GM) as gm:
        await gm.press("Q")
        await gm.choose("+ Give a quest")
        await gm.press(*"Escape", "tab")
        await gm.choose("Escape", "It is done", "+ Give a handout", "Bob")
        await gm.press(*"Letter", "enter", *"Run", "tab")
        await gm.choose("+ Write a random table")
        await gm.press(*"Sky", "enter", *"Rain", "enter", *"Fog", "tab")
        await gm.choose("Sky", "Roll on it in secret")
        assert "Sky: [" in gm.screen
        quest, letter = world(gm).notebook[1:]
        assert (quest.status, letter.text.en, letter.readers) == ("done", "Run", (2,))


async def test_the_party_is_asked_in_five_keys_levelled_in_two_and_rolls_with_one(host):  # noqa: F811
    table = host("dmd")
    async with OpenApps() as party:
        gm, ann, bob = await party.sit(table, "gm", "Ann", "Bob")
        await bob.press("Q")
        await bob.choose("+ Write a note")
        await bob.type("half a tho")
        await gm.press("C", "down", "down", "enter", "enter")
        await settle(ann, bob)
        assert "The GM asks for a check" in ann.screen
        await ann.press("R")
        assert "Ann, Intellect: [" in ann.screen
        await gm.press("U", "enter")
        await bob.press(*"ught", "tab")
        await settle(gm, ann)
        assert [one.level for one in world(gm).heroes] == [2, 2]
        assert [check.who for check in world(gm).asked] == [2]
        assert [page.title.en for page in world(bob).writings] == ["half a thought"]
        for other in (gm, ann):
            await other.press("Q")
            assert "thought" not in other.screen + repr(list(other.app.session.history()))


async def test_keys_work_on_the_group_that_is_marked_on_the_map():
    async with playing(hall("add wolf 1 3,3", "add wolf 1 4,3", "put Ann 2,3"), seat=GM) as gm:
        await gm.press("right", "asterisk", "right", "asterisk", "D", "2", "enter")
        assert [one.max_hp - one.hp for one in world(gm).creatures if one.place == "hall"] == [
            0,
            0,
            2,
            2,
        ]
        await gm.press("escape", "Z")
        assert [named(gm, f"Wolf {n}").hidden for n in (1, 2)] == [False, True]


async def test_a_hazard_shows_in_the_order_and_its_turn_reaches_the_party():
    async with playing(hall(*DUEL, 'hazard Roof "Wolf 1"', "order Ann 2"), seat=GM) as gm:
        assert "!! Roof" in gm.screen
        while not gm.app.session.view.questions:
            await gm.press("e")
        before = named(gm, "Bob").hp
        await gm.choose("The whole party", "Damage")
        await gm.press("1", "enter")
        await gm.choose("End the hazard's turn")
        assert (named(gm, "Bob").hp, gm.app.session.view.questions) == (before - 1, ())


async def test_a_new_handout_survives_a_search_and_shows_its_text_once(campaign):
    async with playing(campaign("Ann:fighter", game="dmd"), seat=GM) as gm:
        await gm.command("dismiss")
        await gm.press("Q")
        await gm.choose("+ Give a handout", "Ann")
        await gm.press(*"zz", "enter", *"Map", "enter", *"Dig", "tab")
        assert gm.highlighted == "Map" and gm.screen.count("Dig") == 1
