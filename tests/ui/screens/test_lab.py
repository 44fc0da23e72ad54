import asyncio

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import Setup
from dungeons_tui.games.registry import load_game
from dungeons_tui.simulation import lab, lab_pool
from dungeons_tui.simulation.lab_pool import LabPool, WorkerQuota
from dungeons_tui.simulation.runner import Experiment
from dungeons_tui.storage.save import Options
from dungeons_tui.ui.screens.lab import setup as lab_setup
from tests.content.packs.helpers import written
from tests.history.helpers import played
from tests.ui.pilot import playing
from tests.ui.screens.hosted.test_hosted import OpenApps


async def until(player, text):
    async with asyncio.timeout(120):
        while text not in player.screen:
            assert "has stopped" not in player.screen
            await asyncio.sleep(0.05)


def one_trial():
    game = load_game("expedition")
    experiment = Experiment(game.id, Setup(), "", "1")
    return lab.trials(game, experiment, lab.ready_made(game, "en")[:1], ["plain"])


async def test_from_the_title_a_built_party_gets_the_figures_of_sim(dungeons, home, tmp_path):
    async with playing() as player:
        await player.choose("Workshop", "Balance lab", "Build a party", "Remove the last")
        await player.choose("Take this party", "The Iron Company", "Seed")
        await player.press("7", "enter", "up", "left", "left", "r")
        [trial] = player.app.screen.pool.trials
        await until(player, "Finished: 100 of 100")
        assert "A Brog, Tessa, Odo plain" in player.screen and "Where heroes die" in player.screen
        await player.press("e", "enter")
    party = ";".join(trial.party.heroes)
    dungeons.out("sim", "expedition", "--party", party, "--seed", 7, "--runs", 100, "--csv", "x")
    assert (home / "exports" / "lab-7.csv").read_bytes() == (tmp_path / "x").read_bytes()


async def test_esc_cancels_and_ends_the_workers():
    campaign, _states = played("delve", 3)
    async with playing(campaign) as player:
        await player.press("escape")
        await player.choose("Balance lab", "Run the games")
        pool = player.app.screen.pool
        await until(player, "A This campaign's party")
        await player.press("escape")
        await until(player, "Stopped")
        assert pool.done < 1000 and None not in [one.process.returncode for one in pool.workers]
        await player.press("escape")
        assert player.page == "LabSetup"


async def test_a_players_lab_knows_no_secret_and_has_one_worker(host, monkeypatch):
    monkeypatch.setattr(lab_setup, "RUNS", (2, 1000))
    monkeypatch.setattr(lab_pool, "cores", lambda: 8)
    campaign = (table := host("dmd")).campaign
    campaign.command("create Xyzzy 9 9 1 hidden", campaign.seat("gm"))
    secret = campaign.game.content.adventure.creature[0].name.en
    async with OpenApps() as party:
        gm, ann = await party.sit(table, "gm", "Ann")
        for player in (gm, ann):
            await player.press("ctrl+p", *"Balance", "enter", "down", "right", "right")
            assert ("Xyzzy" in player.screen) == (player is gm)
            await player.choose("Add a creature")
            listed = [row.label.en for row in player.app.screen.menu.choices]
            assert (secret in listed) == (player is gm)
        await ann.press(*"goblin", "enter", "home", "down", "right", "down", "left", "r")
        pool = ann.app.screen.pool
        await until(ann, "Finished: 2 of 2")
        adventure = pool.trials[0].game.content.adventure
        assert (adventure.scene, adventure.creature, len(adventure.location)) == ((), (), 1)
        assert len(pool.workers) == 1
        await ann.press("e")
        assert ann.lines[1].startswith("party,bot,measure")
    assert not (table.folder / "files").exists()


async def test_guests_take_turns_and_only_a_few_labs_run_at_once(monkeypatch):
    monkeypatch.setattr(lab_pool, "MOST_GUEST_LABS", 2)
    quota = WorkerQuota(1)
    pools = [LabPool(one_trial(), runs, quota, guest=True) for runs in (10**7, 3, 3)]
    async with quota.turns:  # as if the host's lab had the one core
        endless, short = (asyncio.create_task(pool.run(lambda: None)) for pool in pools[:2])
        await asyncio.sleep(0)
        with pytest.raises(RefusedError):
            await pools[2].run(lambda: None)
    await asyncio.wait_for(short, 120)
    endless.cancel()
    await asyncio.wait([endless])
    assert (pools[1].done, quota.guest_labs) == (3, 0)
    assert pools[0].workers[0].process.returncode is not None


async def test_a_campaigns_pack_reaches_the_workers_without_its_file(tmp_path, monkeypatch):
    monkeypatch.setattr(lab_setup, "RUNS", (20, 1000))
    # Hits on any face, and outlasts every obstacle and trap: every trip is won.
    giant = '[[hero_class]]\nid = "giant"\nname = "Giant"\nabout = ""\n'
    effects = "effects = { bonus.battle = 5, ward = 5, hp = 20 }"
    pack = written(tmp_path, "expedition", giant + effects)
    setup = Setup(("Ann:human:giant",), packs=(str(pack),))
    campaign = Campaign.create(tmp_path / "tale.toml", load_game("expedition"), setup, Options())
    pack.unlink()
    async with playing(campaign) as player:
        await player.press("escape")
        await player.choose("Balance lab")
        await player.press("down", "down", "left", "r")
        await until(player, "Finished: 20 of 20")
        assert "100.0%" in player.screen
