"""A mutated pack is refused with a cause, or else it can be played and drawn."""

import os
from contextlib import suppress
from random import Random

import pytest
from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.content.language import translator
from dungeons_tui.content.rulebook import search
from dungeons_tui.content.toml_writer import readable_toml
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.delve.authoring.packs import EFFECTS, SPELLS_ONLY
from dungeons_tui.games.delve.model.world import Item
from dungeons_tui.games.homebrew import with_pack
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options, read_save
from dungeons_tui.ui.screens.start.party_builder import Builder
from scripts.soak.pack_mutations import heavily_mutated
from tests.ui.pilot import playing

# PACK_SEEDS=100:200 searches further.
SEEDS = range(*map(int, os.environ.get("PACK_SEEDS", "0:2").split(":")))
CHANGES = 24


def touched(game, table):
    return [entry["id"].strip().lower() for entry in game.packs[0].get(table, ())]


def staged(game, rng):
    """In DmD, an arena with the creatures and items of the pack."""
    if not game.info.default_adventure:
        return game
    kinds = rng.choices(touched(game, "creature") or ["goblin"], k=4)
    arena = {
        "id": "arena",
        "name": "Arena",
        "map": "\n".join(["." * 12] * 6),
        "entrance": [1, 1],
        "comfort": True,
        "creature": [{"kind": kind, "at": [5 + 2 * n, n]} for n, kind in enumerate(kinds)],
    }
    gift = {"id": "gift", "on": "enter", "give": touched(game, "item")}
    level = len(game.compendium.calling[0].level)
    return game.with_adventure(
        {"format": 1, "name": "Arena", "level": level, "location": [arena], "scene": [gift]}
    )


def outfitted(game, state, rng):
    """Heroes who carry what the pack has touched, or can afford it."""
    world = state.world
    if game.id == "delve":
        things = [*touched(game, "ware"), *(f"staff-{key}" for key in touched(game, "spell"))]
        heroes = (
            evolve(one, gold=30, pack=tuple(map(Item, rng.choices(things or ["rope"], k=3))))
            for one in world.heroes
        )
        return evolve(state, world=evolve(world, heroes=tuple(heroes)))
    if game.id == "expedition":
        rich = tuple(evolve(one, coins=60) for one in world.characters)
        return evolve(state, world=evolve(world, characters=rich))
    return state


def read_everything(game, view, rng, say):
    assert say(game.summary(view).situation)
    offers = game.offers(view)
    assert view.phase.over or any(offer.refusal is None for offer in offers), "it has stalled"
    for offer in rng.sample(offers, min(4, len(offers))):
        assert say(offer.title)
        if offer.refusal is None:
            say(offer.action.explain(view))
            assert offer.odds is None or 0 <= (offer.odds.success or 0) <= 1
            assert game.parse(offer.text, view) == offer.action


def play(game, bot, seed, actions):
    rng, dice, say = Random(seed), Dice(seed), translator(Random(seed).choice(("en", "ru")))
    size = rng.randint(1, game.party.options().most_heroes)
    heroes = game.party.random_party(rng, "en", size) if rng.random() < 0.5 else ()
    state = outfitted(game, game.begin(Setup(heroes), dice).state(), rng)
    for number in range(actions):
        view = game.view(state, PARTY)
        if number % 5 == 0:
            read_everything(game, view, rng, say)
        if view.phase.over:
            return
        played = game.act(state, game.bot(bot)(game, view, rng), dice)
        state = played.state()
        assert [say(problem) for problem in game.problems(state)] == []
        for event in played.events:
            say(event.tell(game.content))


@pytest.mark.parametrize("kind", [kind for kind in EFFECTS if kind not in SPELLS_ONLY])
def test_any_effect_of_delve_that_a_ware_may_have_can_be_used(kind):
    values = {"die": 4, "element": "cold", "checks": ["flight"], "amount": 4, "pool": 1}
    effect = {"kind": kind, **{key: values[key] for key in EFFECTS[kind][0].split()}}
    ware = {"id": "x", "name": "X", "about": "", "tier": "simple", "kind": "consumable"}
    pack = {"format": 1, "game": "delve", "name": "X", "ware": [{**ware, "effect": effect}]}
    pack["numbers"] = {"loop_percent": 100, "locked_percent": 100}  # Seep needs a locked door
    game = with_pack(load_game("delve"), pack)
    dice, rng, used = Dice(kind), Random(kind), 0
    heroes = ("Ann:warrior", "Bob:mage", "Cy:dwarf")
    state = game.begin(Setup(heroes), dice).state()
    state = game.act(state, game.parse("descend", game.view(state, PARTY)), dice).state()
    state = evolve(state, world=state.world.change(2, mana=0).change(3, hp=0))
    for _action in range(150):
        packs = (evolve(one, pack=(Item("x"),)) for one in state.world.heroes)  # the bot sells it
        state = evolve(state, world=evolve(state.world, heroes=tuple(packs)))
        view = game.view(state, PARTY)
        uses = [o.action for o in game.offers(view) if o.action.kind == "use" and not o.refusal]
        uses = [action for action in uses if action.source == "x"]
        if view.phase.over or used == 3:
            break
        used += bool(uses)
        played = game.act(state, uses[0] if uses else game.bot("plain")(game, view, rng), dice)
        state = played.state()
        assert list(game.problems(state)) == []
        assert all(translator("en")(event.tell(game.content)) for event in played.events)
    assert used


@pytest.mark.parametrize("game", ["expedition", "dmd"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_pack_that_is_added_in_the_midst_of_play_is_refused_or_verified(game, seed, tmp_path):
    path, rules = tmp_path / "pack.toml", load_game(game)
    path.write_text(
        readable_toml(heavily_mutated(game, seed, CHANGES // 2).packs[0]), encoding="utf-8"
    )
    with Campaign.create(paths.save_path("tale"), rules, Setup(), Options(), str(seed)) as campaign:
        for move in range(40):
            if move == 5 + seed % 20:
                with suppress(RefusedError):
                    campaign.add_pack(path)
            if not campaign.over:
                campaign.play_bot_move(rules.bot("plain"), PARTY)
    assert verify(campaign.path).sound


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
async def test_an_accepted_pack_is_played_saved_and_drawn(game, seed):
    rules = staged(heavily_mutated(game, seed, CHANGES), Random(seed))
    assert search(rules.rulebook(), "e")
    for run in range(2):
        play(rules, ("random", "plain")[run % 2], f"{seed} {run}", 120)

    campaign = Campaign.create(paths.save_path("tale"), rules, Setup(), Options(), str(seed))
    assert read_save(campaign.path).game.packs == rules.packs
    rng, size = Random(seed), ((80, 24), (160, 50))[seed % 2]
    seat = GM if game == "dmd" and seed % 2 else PARTY
    async with playing(campaign, size, seat, language=rng.choice(("en", "ru"))) as player:
        table = player.app.screen
        for key in "cisbcc":  # the sheet, the pack, the shop and the bestiary, where there are any
            await player.press(key, *["down"] * rng.randrange(8))
            await player.pilot.pause()
            assert len(player.lines) == size[1]
            while player.app.screen is not table:
                await player.press("escape")
            for _move in range(7):
                if not campaign.over:
                    campaign.play_bot_move(rules.bot("plain"), PARTY)
            player.app.session.change_seat(seat)
            await player.press("down")
        await player.app.push_screen(builder := Builder(rules))
        await player.pilot.pause()
        builder.menu.point_at(0)
        await player.press("enter", "enter", *["up"] * 3, "tab", *["up"] * 3)
        assert player.page == "HeroEditor"
