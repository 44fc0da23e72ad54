"""A mutated pack is refused with a cause, or else it can be played and drawn."""

import os
from random import Random

import pytest
from attrs import evolve

from dungeons_tui.campaign import home
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.save import Options, read_save
from dungeons_tui.content.language import translator
from dungeons_tui.content.rulebook import search
from dungeons_tui.engine.dice import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games import GAMES
from dungeons_tui.games.delve.model import Item
from dungeons_tui.ui.screens.builder import Builder
from tests.packs.mutating import drifted
from tests.ui.player import playing

# PACK_SEEDS=100:200 searches further.
SEEDS = range(*map(int, os.environ.get("PACK_SEEDS", "0:3").split(":")))
CHANGES = 80
KEYS = ["enter"] * 6 + ["down"] * 4 + ["up", "right", "tab", "escape", "escape", "c", "i", "s", "b"]


def touched(game, table):
    return [entry["id"].strip().lower() for entry in game.packs[0].get(table, ())]


def staged(game, rng):
    """In DmD, an arena with the creatures and items of the pack."""
    if not game.first_adventure:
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
    size = rng.randint(1, game.party_options().most_heroes)
    heroes = game.random_party(rng, "en", size) if rng.random() < 0.5 else ()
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


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
async def test_an_accepted_pack_is_played_saved_and_drawn(game, seed):
    rules = staged(drifted(game, seed, CHANGES), Random(seed))
    assert search(rules.rulebook(), "e")
    for run in range(4):
        play(rules, ("random", "plain")[run % 2], f"{seed} {run}", 120)

    campaign = Campaign.create(home.named("tale"), rules, Setup(), Options(), str(seed))
    assert read_save(campaign.path).game.packs == rules.packs
    rng, size = Random(seed), ((80, 24), (160, 50))[seed % 2]
    seat = GM if game == "dmd" and seed % 3 == 2 else PARTY
    async with playing(campaign, size, seat) as player:
        for _round in range(8):
            if not player.app.sitting:
                break
            for _move in range(8):
                if not campaign.over:
                    campaign.let_play(rules.bot("plain"), PARTY)
            player.app.sitting._changed()
            await player.press("escape", *rng.choices(KEYS, k=5))
            assert len(player.lines) == size[1]
        await player.app.push_screen(Builder(rules))
        await player.press("down", "down", "enter", "enter", *["up"] * 3, "tab", *["up"] * 3)
        assert player.page == "HeroEditor"
