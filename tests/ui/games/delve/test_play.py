"""Delve, by keys alone."""

from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.world import Room
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import read_save, write_save, write_state
from tests.ui.pilot import playing


def world(player):
    return player.app.session.view.world


async def take_the_best(player):
    """Every real die shows its highest face, but for damage to the hero, which shows its lowest."""
    view = player.app.session.view
    assert not view.phase.over
    question = view.questions[0] if view.questions else None
    if isinstance(question, DieWanted):
        face = 1 if "strikes." in player.words or "damage." in player.words else question.sides
        await player.press(*str(face), *["enter"] * (question.sides > 9))
    else:
        await player.press("x" if view.phase.kind == "exploring" and not question else "enter")
        if player.page == "Pick":
            await player.choose("Yes")


async def test_from_the_builder_through_a_fight_a_trap_a_chest_a_level_and_the_shop(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _bytes: "a seed for tests")
    async with playing() as player:
        await player.press("down", "enter")
        await player.choose("Remove the last hero")
        await player.press("home", "down", "enter", *"Ann", "enter")
        await player.choose("Warrior", "Iron Sword", "Leather Armour", "Lockpick", "Ω", "Red")
        await player.press(*"Ran from a wedding.", "enter")
        await player.choose("Real dice", "Begin", "Go down")
        assert "Ω" in player.screen
        wanted, told = {"initiative", "overcome", "traps", "chest", "level"}, set()
        while not wanted <= told or player.app.session.view.phase.kind != "exploring":
            await take_the_best(player)
            turn = next(player.app.session.history())
            told |= {getattr(event, "what", event.kind) for event in turn.events}
            assert len(world(player).rooms) < 80, f"never met: {wanted - told}"
        while player.app.session.view.questions:
            await take_the_best(player)
        await player.press("w")
        while player.app.session.view.phase.kind != "surface":
            await take_the_best(player)
        await player.press("i")
        await player.choose("Iron Sword")
        await player.press("escape", "escape", "s")
        await player.choose("Sell: Iron Sword")
        gold = world(player)[1].gold
        await player.choose("Iron Axe")
        assert world(player)[1].gold == gold - 2
        assert "iron-axe" in [item.id for item in world(player)[1].gear]
        await player.press("escape", "c")
        assert "Ran from a wedding." in player.screen
        await player.press("escape", "b")
        assert "level 1" in player.screen
    assert verify(paths.saves()[0]).sound


async def test_a_new_heros_items_show_no_cost():
    async with playing() as player:
        await player.press("down", "enter")
        await player.choose("Remove the last hero")
        await player.press("home", "down", "enter", *"Ann", "enter")
        await player.choose("Warrior")
        assert "Iron Dagger" in player.screen
        assert "2 points" not in player.screen


async def test_an_arrow_or_a_letter_is_a_step(campaign):
    async with playing(campaign("Ann:warrior", game="delve", moves=("descend",))) as player:
        assert "(0 : 0)" in player.screen
        await player.press("left")  # the entrance is open on all sides
        assert world(player).rooms["-1,0"].visited
        await player.press("u", "k")
        assert world(player).group.at == grid.neighbour("0,0", "north")


async def test_the_shop_compares_with_what_is_worn_and_filters(campaign):
    made = campaign("Ann:warrior:iron-sword,rope,torch", game="delve", coins=20)
    async with playing(made) as player:
        await player.press("s")
        await player.go_to("Steel Sword")
        assert "Now equipped: Iron Sword." in player.screen
        assert "Melee: d6 → d8" in player.screen
        assert not any("Scroll" in str(row.label) for row in player.app.screen.menu.choices)
        await player.press("space", "space", "space")
        assert "Leather Armour" in player.screen
        assert "Iron Dagger" not in player.screen


async def test_the_inventory_equips_gives_lights_and_sets_when_luck_is_offered(campaign):
    made = campaign(
        "Ann:rogue:iron-dagger,iron-sword,torch", "Bob:monk:rope,rope,rope", game="delve"
    )
    async with playing(made) as player:
        await player.choose("Inventory", "Iron Sword", "Equip", "Iron Dagger", "Give to Bob")
        await player.choose("Torch", "Light", "Luck", "Luck: never")
        ann, bob = world(player).heroes
        assert ([item.id for item in ann.gear], ann.lit, ann.asks_luck) == (
            ["iron-sword"],
            "torch",
            "never",
        )
        assert bob.pack[-1].id == "iron-dagger"


async def test_splitting_switching_and_rejoining(campaign):
    async with playing(campaign("Ann:warrior", "Bob:rogue", game="delve")) as player:
        await player.press("right")
        await player.choose("In front: Bob", "Split off: Bob", "Go down")
        await player.press("enter")
        await player.choose("Play the group of Ann", "Go down")
        await player.press("space")
        await player.choose("Join the others")
        assert (world(player).group.members, world(player).waiting) == ((1, 2), ())


async def test_four_heroes_split_into_pairs(campaign):
    heroes = ("Ann:warrior", "Bob:rogue", "Cy:mage", "Di:monk")
    async with playing(campaign(*heroes, game="delve")) as player:
        await player.choose("Split off…", "Split off: Ann, Cy")
        assert [group.members for group in world(player).groups] == [(1, 3), (2, 4)]


async def test_the_shop_offers_to_put_on_what_displaces_something(campaign):
    made = campaign("Ann:warrior:iron-sword,rope,torch", game="delve", coins=20)
    async with playing(made) as player:
        await player.press("s")
        await player.choose("Steel Sword", "Equip", "Iron Axe", "Keep it", "Lockpick")
        assert [item.id for item in world(player)[1].gear] == ["steel-sword"]
        assert player.page == "Shop"


def beside_the_entrance(made, doors="....", **holds):
    """The campaign again, with the room north of the entrance holding these."""
    made.close()
    save = read_save(made.path)
    room = Room(save.game.content.room[2].id, doors, **holds)
    state = evolve(save.state, world=save.state.world.chart("0,1", room))
    write_save(made.path, save.game, save.header, write_state(save.game, state))
    return Campaign.open(made.path)


async def test_a_fight_lists_a_spare_weapon_with_its_die_and_shows_the_armour(campaign):
    made = campaign("Ann:warrior:iron-sword,iron-axe,leather-armour", game="delve")
    made = beside_the_entrance(made, monster="skeleton")
    made.command("luck Ann always", PARTY, [])
    made.command("descend", PARTY, [])
    made.command("go north", PARTY, [1])
    async with playing(made) as player:
        assert "Undead, level 1" in player.screen  # to judge whether initiative is worth Luck
        await player.choose("Keep the result")
        assert "Attack d6" in player.screen
        assert "armour 4/4" in player.screen
        await player.choose("→ Iron Axe d8")
        assert player.highlighted == "Attack d8"


async def test_a_locked_chest_comes_first_and_the_only_hero_with_a_pick_tries_it(campaign):
    made = campaign("Ann:warrior", "Bob:rogue", game="delve")
    async with playing(beside_the_entrance(made, chest="locked")) as player:
        await player.press("enter", "up", "enter", "enter")
        assert "Bob, Locks" in player.screen


async def test_an_events_first_option_is_not_highlighted_if_it_is_a_waste(campaign):
    made = beside_the_entrance(campaign("Ann:warrior", game="delve"), event="last-candle")
    made.command("set Ann gold 5", GM)
    made.command("descend", PARTY, [])
    async with playing(made) as player:
        await player.press("up")
        assert "Pray for the fallen" in player.words
        assert player.highlighted != "Pray for the fallen"


async def test_with_a_pick_a_row_leads_back_to_a_locked_chest(campaign):
    made = campaign("Ann:rogue", game="delve")
    made = beside_the_entrance(made, chest="locked", visited=True, paid=True)
    made.command("descend", PARTY, [])
    async with playing(made) as player:
        await player.press("space")
        await player.choose("To the locked chest at (0 : 1)")
        assert world(player).group.at == "0,1"


async def test_an_ended_game_is_in_the_hall_of_fame(campaign):
    made = campaign("Ann:warrior", game="delve", moves=("descend", "home"))
    async with playing(made) as player:
        await player.choose("Retire", "Yes", "Hall of fame")
        assert (player.page, "Ann" in player.screen) == ("HallOfFame", True)


async def test_a_key_heads_for_the_relic(campaign):
    made = campaign("Ann:warrior", game="delve", moves=["descend"])
    async with playing(made) as player:
        await player.press("exclamation_mark")
        here, lair = (grid.coordinates(at) for at in (world(player).group.at, world(player).lair))
        assert abs(here[0] - lair[0]) + abs(here[1] - lair[1]) == 7
