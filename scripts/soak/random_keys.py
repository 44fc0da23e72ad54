"""Sends random keys, mouse events, pastes and resizes to the real screens, alone and hosted."""

from __future__ import annotations

import shutil
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial
from random import Random

from dungeons_tui.campaign import adventures, packs
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.profile.settings import Settings
from dungeons_tui.storage import paths
from dungeons_tui.ui.app import DungeonsApp
from dungeons_tui.ui.editor.adventure_list import AdventureList
from dungeons_tui.ui.guest_app import GuestApp
from dungeons_tui.ui.screens.start.party_builder import Builder
from scripts.fake_server import FakeServer
from scripts.soak import openings
from scripts.soak.common import SAMPLES, create, game_for, offered, play_bot_moves
from scripts.soak.typist import RandomTypist, run_repeatably

_OPENINGS = {"event": openings.at_an_event, "map": openings.on_a_map, "end": openings.at_the_end}
# A case's seed chooses one, the game and the language. So 2 and 3 must not divide their number.
SCENES = ("expedition", "delve", "dmd", "gm", "title", "builder", "editor", "hosted", *_OPENINGS)


def press_keys(seed: int, count: int) -> Counter[str]:
    rng, seen = Random(seed), Counter[str]()
    _prepare_home(rng)
    run_repeatably(seed, partial(_press_keys, seed, count, rng, seen))
    return seen


def _prepare_home(rng: Random) -> None:
    """Store some campaigns, packs and an adventure, for the lists to show."""
    for folder in (paths.saves_folder(), packs.own_folder(), adventures.own_folder()):
        folder.mkdir(parents=True)
    for journal in rng.sample(sorted(SAMPLES.glob(f"*{paths.JOURNAL}")), 2):
        for file in SAMPLES.glob(journal.name.replace(paths.JOURNAL, ".*")):
            shutil.copy(file, paths.saves_folder())
    for file in (SAMPLES / "sources").glob("*"):
        shutil.copy(file, packs.own_folder() if "pack" in file.name else adventures.own_folder())


async def _press_keys(seed: int, count: int, rng: Random, seen: Counter[str]) -> None:
    scene, language = SCENES[seed % len(SCENES)], ("en", "ru")[seed % 2]
    while count > 0:
        seen[f"{scene} in {language}"] += 1
        name = f"soak {seen.total()}"
        # A start afresh now and then, or one dead end would take all the keys.
        most = min(count, rng.randint(15, 50) if scene in _OPENINGS else rng.randint(60, 250))
        if scene == "hosted":
            count -= await _at_a_table(create(name, game_for(seed), rng), language, most, rng, seen)
        else:
            count -= await _alone(scene, name, game_for(seed), language, most, rng, seen)


async def _alone(
    scene: str, name: str, game: str, language: str, most: int, rng: Random, seen: Counter[str]
) -> int:
    settings = Settings(
        language, ascii=rng.random() < 0.2, hints=rng.random() < 0.5, forecasts=rng.random() < 0.1
    )
    opening = None
    if scene in SCENES[:4]:
        game = rng.choice(("dmd", "dmd", game)) if scene == "gm" else scene
        campaign = create(name, game, rng, real_dice=rng.random() < 0.1)
        play_bot_moves(campaign, rng, rng.choice((0, 5, most // 4)))
        opening = (campaign, GM if scene == "gm" else PARTY)
    elif scene in _OPENINGS:
        campaign = create(name, game if scene == "end" else "delve", rng)
        _OPENINGS[scene](campaign, rng)
        opening = (campaign, PARTY)
    app, made = DungeonsApp(settings, opening, make_server=FakeServer), 0
    async with app.run_test(size=rng.choice(((80, 24), (160, 50)))) as pilot:
        typist = RandomTypist(pilot, rng, seen)
        if scene == "map":
            await pilot.press("t")
            seen["journeys pointed at"] += 1
        while made < most and not typist.gone:
            if scene in ("builder", "editor") and len(app.screen_stack) == 2 and not app.session:
                rules = load_game(game if scene == "builder" else "dmd")
                await app.push_screen(
                    Builder(rules) if scene == "builder" else AdventureList(rules)
                )
            made += await typist.burst(most - made)
    assert typist.gone or made == most
    return made


async def _at_a_table(
    campaign: Campaign, language: str, most: int, rng: Random, seen: Counter[str]
) -> int:
    table, made = HostedTable(campaign, remote_gm=True), 0
    table.server = FakeServer(table)
    typists: dict[str, RandomTypist] = {}
    seats = ("gm", "watch", *[*campaign.game.seats.heroes(campaign.state.world).values()][:2])
    async with AsyncExitStack() as apps:
        while made < most:
            seat = rng.choice(seats)
            if seat not in typists or typists[seat].gone:
                if seat not in table.invites():  # the GM has removed it
                    seat = "gm"
                app = GuestApp(table, seat, language=language)
                typists[seat] = RandomTypist(
                    await apps.enter_async_context(app.run_test()), rng, seen
                )
                await typists[seat].settle()
            if not typists[seat].gone:
                made += await typists[seat].burst(most - made)
            # Keys alone seldom get far, and whatever is open has to outlive another's move.
            campaign = table.campaign
            if rng.random() < 0.3 and (action := offered(campaign.game, campaign.view(GM), rng)):
                campaign.act(action, GM)
                table.played("gm")
            for typist in typists.values():
                await typist.settle()
    table.close()
    table.campaign.close()
    return made
