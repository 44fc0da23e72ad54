"""What the lists put first, where exploring stops, and what the palette finds."""

import pytest
from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.state import GM
from dungeons_tui.storage.save import read_save, write_save, write_state
from tests.ui.games.delve.test_fights import facing
from tests.ui.games.delve.test_play import beside_the_entrance
from tests.ui.games.dmd.test_play import DUEL, hall, labels, named, world
from tests.ui.games.expedition.test_play import ANN, BOB, TO_BOSS
from tests.ui.pilot import playing


async def test_exploring_stops_once_for_a_badly_hurt_hero(campaign):
    made = campaign("Ann:warrior", game="delve", moves=("descend",))
    made.command("set Ann hp 1", GM)
    async with playing(made) as player:
        assert player.highlighted == "Back to the Surface"
        await player.press("x", "x", "x")
        assert "Ann has only 1 HP of 8." in player.words
        await player.press("enter")
        assert world(player).group.at == "0,0"
        await player.press("x", "down", "enter")
        assert world(player).group.at != "0,0"
        await player.press("u", "x")
        assert (player.page, world(player).group.at != "0,0") == ("PlayScreen", True)


async def test_exploring_stops_once_after_a_death(campaign):
    made = campaign("Ann:warrior", "Bob:warrior", game="delve", moves=("descend",))
    made.command("set Bob hp 0", GM)
    async with playing(made) as player:
        await player.press("x")
        assert "Bob is dead." in player.words and world(player).group.at == "0,0"
        await player.press("down", "enter", "u", "x")
        assert (player.page, world(player).group.at != "0,0") == ("PlayScreen", True)


@pytest.mark.parametrize(("hp", "row"), [(7, "Everyone crosses"), (1, "Step back")])
async def test_a_crossing_that_could_kill_is_not_the_default(campaign, hp, row):
    made = campaign("Ann:warrior", "Bob:warrior", game="delve")
    made = beside_the_entrance(made, obstacle="chasm")
    for text in ("descend", f"set Bob hp {hp}", "go north"):
        made.command(text, GM)
    async with playing(made) as player:
        assert player.highlighted == row


async def test_exploring_stops_at_a_chest_that_somebody_can_pick(campaign):
    made = campaign("Ann:rogue:lockpick,rope,torch", game="delve")
    made = beside_the_entrance(made, chest="locked")
    for text in ("descend", "go north"):
        made.command(text, GM)
    async with playing(made) as player:
        assert player.highlighted.startswith("Pick the lock")
        await player.press("x")
        assert "A locked chest stands here." in player.words
        assert world(player).group.at == "0,1"


async def test_exploring_a_dmd_map_stops_for_wounds_and_loot():
    async with playing(hall("set Bob hp 1", "add goblin 1 4,3", "kill g1")) as player:
        await player.press("x")
        assert "Bob has only 1 HP of 16. There is loot that nobody has taken." in player.words


async def test_with_the_relic_home_a_new_dungeon_comes_first(campaign):
    made = campaign("Ann:warrior", game="delve")
    made.close()
    save = read_save(made.path)
    state = evolve(save.state, world=evolve(save.state.world, relics=1))
    write_save(made.path, save.game, save.header, write_state(save.game, state))
    async with playing(Campaign.open(made.path)) as player:
        assert labels(player)[:3] == ["Seek a new dungeon", "Retire", "Go down"]
        assert player.highlighted == "Seek a new dungeon"


async def test_choosing_a_hero_brings_that_heros_moves_into_sight(campaign):
    made = campaign("Ann:warrior", "Bob:rogue", "Cy:mage", game="delve", moves=("descend",))
    async with playing(made) as player:
        await player.press("tab", "tab")
        assert "Cy ───" in player.words and "In front: Cy" in player.words


async def test_a_request_keeps_its_yes_and_no_in_sight():
    made = hall(*DUEL)
    made.command("try Bob " + "climb the wall and " * 5 + "sing", made.seat("Bob"))
    async with playing(made, seat=GM) as gm:
        assert "sing" in "".join(gm.lines[15:18])
        await gm.press("space", "end")
        assert "Yes y No n" in gm.words


async def test_the_gms_tools_and_a_heros_moves_are_two_lists():
    async with playing(hall(), seat=GM) as gm:
        assert "Narrate" in labels(gm) and "Inventory" not in labels(gm)
        await gm.press("g")
        assert "Narrate" not in labels(gm) and "Inventory" in labels(gm)


async def test_the_palette_finds_the_gms_tools(campaign):
    async with playing(hall(*DUEL), seat=GM) as gm:
        await gm.press("ctrl+p")
        wanted = {"Narrate", "Cover with fog", "Heal: The whole party", "Damage: Wolf 1", "Whisper"}
        assert wanted <= set(labels(gm))
        await gm.press(*"damage wolf", "enter", "2", "enter")
        assert named(gm, "Wolf 1").max_hp - named(gm, "Wolf 1").hp == 2
    async with playing(campaign("Ann:warrior", game="delve", name="other"), seat=GM) as gm:
        await gm.press("ctrl+p")
        assert {"Set a value…", "Shop…"} <= set(labels(gm))


async def test_a_dmd_spell_is_repeated_at_the_next_foe_once_its_own_has_fallen():
    made = hall(*DUEL, "put w2 7,3", "set w1 hp 1")
    async with playing(made, seat=GM) as gm:
        await gm.press("z")
        await gm.choose("Magic Dart")
        await gm.press("enter")
        assert named(gm, "Wolf 1").hp == 0
        await gm.press("e", "e", "e", "full_stop")
        assert named(gm, "Wolf 2").hp < named(gm, "Wolf 2").max_hp


async def test_a_beaten_boss_is_said_to_strike_still_and_the_next_hero_defends(campaign):
    made = campaign(ANN, BOB, moves=(*TO_BOSS, "attack Ann | 6", "defend Bob | 6"))
    made.command("fix 6", GM)
    async with playing(made) as player:
        await player.choose("Attack")
        assert "one last blow for each" in player.screen
        assert (player.app.screen.member.name, player.highlighted) == ("Bob", "Defend yourself")


async def test_a_pet_is_no_human_by_default(campaign):
    async with playing(campaign(ANN, BOB, coins=5, moves=("buy Bob pet Rex",))) as player:
        await player.choose("Shop", "Pet")
        await player.press("enter", "enter")
        assert [one.race for one in player.party.values() if one.role == "pet"] == ["gnoll"] * 2


async def test_the_gms_log_marks_a_secret_check_and_a_wrong_id_gets_a_short_answer():
    async with playing(hall("check Ann str 10 secret", "check Bob str 10"), seat=GM) as gm:
        await gm.press("o")
        assert "Ann, Strength, in secret: [" in gm.screen and "Bob, Strength: [" in gm.screen
        await gm.press("escape")
        await gm.command("grant Ann zzz")
        assert "there is no “zzz”" in gm.screen and " more." in gm.screen  # to its very end


async def test_an_expedition_potion_is_drunk_from_the_picker_and_again(campaign):
    made = campaign(ANN, coins=4, moves=("buy Ann potion", "buy Ann potion"))
    for order in ("set Ann hp 1", "fix 1 1"):
        made.command(order, GM)
    async with playing(made) as player:
        await player.press("z", "a")
        assert len(player.party["Ann"].items) == 1
        await player.press("full_stop")
        assert player.party["Ann"].items == ()


async def test_exploring_stops_at_a_chest_that_a_spell_can_open(campaign):
    made = beside_the_entrance(campaign("Ann:mage", game="delve"), chest="locked")
    made.close()
    save = read_save(made.path)
    [ann] = save.state.world.heroes
    state = evolve(save.state, world=save.state.world.put(evolve(ann, spells=("magic-key",))))
    write_save(made.path, save.game, save.header, write_state(save.game, state))
    async with playing(Campaign.open(made.path)) as player:
        await player.press("enter", "up", "x")
        assert "A locked chest stands here." in player.words


async def test_a_retreat_that_could_kill_is_asked_about(campaign):
    made = facing(campaign("Ann:mage", game="delve"), 1, monster="skeleton")
    made.command("set Ann hp 1", GM)
    async with playing(made) as player:
        await player.choose("Retreat")
        assert "its chance of death is" in player.words


async def test_the_cursor_comes_to_an_event_on_an_option_that_cannot_kill(campaign):
    made = beside_the_entrance(campaign("Ann:mage", game="delve"), event="molten-gold")
    for text in ("descend", "set Ann hp 1"):
        made.command(text, GM)
    async with playing(made) as player:
        await player.press("up")
        assert player.highlighted == "Scrape the splashes off the floor"


async def test_among_equally_safe_pathfinders_the_likeliest_to_find_no_obstacle_leads(campaign):
    made = campaign("Ann:orc:warrior", "Bob:elf:mage")
    for text in ("buy Ann map", "buy Bob map", "depart undead"):
        made.command(text, GM)
    async with playing(made) as player:
        assert player.app.screen.member.name == "Bob"


async def test_the_cursor_is_on_a_reroll_that_may_save_a_life(campaign):
    made = facing(campaign("Ann:warrior", game="delve"), 1, monster="skeleton")
    made.command("set Ann hp 1", GM)
    made.command("attack", GM, [1])  # too weak to fell it, so it would strike back
    async with playing(made) as player:
        assert player.highlighted == "Spend Luck"


async def test_a_short_order_of_turns_gives_its_lines_to_those_who_still_fight():
    fallen = [f"damage w{number} 99" for number in range(1, 5)]
    with hall("add wolf 8", "battle", *fallen) as made:
        async with playing(made, seat=GM) as player:
            order = "".join(line[42:] for line in player.lines[2:8])
            assert all(f"Wolf {number}" in order for number in range(5, 9))


async def test_a_spell_is_not_repeated_for_a_hero_who_has_been_replaced(campaign):
    made = campaign(ANN, BOB, moves=("buy Bob potion",))
    made.command("set Bob hp 1", GM)
    async with playing(made, seat=GM) as gm:
        await gm.press("z", "enter")
        await gm.command("set Bob hp 0")
        await gm.command("replace Bob Cy human thief")
        await gm.press("full_stop")
        assert "Cy" in gm.party and "There is no spell or item to repeat." in gm.screen


async def test_the_gm_who_gives_a_level_is_shown_the_way_to_its_choices():
    async with playing(hall("level all"), seat=GM) as gm:
        assert "Level up…" in labels(gm) and "Narrate" in labels(gm)
