"""One way to reach each screen of the real app: for screens.md and for the snapshot tests."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from attrs import frozen

from dungeons_tui.campaign import home
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.save import Options
from dungeons_tui.campaign.settings import Settings
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games import load_game
from dungeons_tui.games.delve.model import View
from dungeons_tui.ui.app import Dungeons

_DAY = datetime(2026, 5, 17, 20, 30)

# Action text, then after a bar the real dice that it rolls.
_TO_TRAPS = ("depart undead", "path 1 | 3", "all | 5 2 3 4 6", "onward | 2")
_TO_BOSS = (*_TO_TRAPS, "all | 6 5 3 2 6", "onward | 5", "onward")
_IN_FIGHT = (*_TO_BOSS, "attack 1 | 4", "attack 2 | 2 4")
_TO_TOWN = (*_IN_FIGHT, "all | 6 6", "all | 5 6 6 6", "all | 5 6 3 4 6 2 1 5", "home")
_TO_VICTORY = (
    *_TO_TOWN,
    "epic beasts",
    "path 1 | 6",
    "onward | 6",
    "onward | 6",
    "onward",
    "all | 6 6 6 6",
    "all | 5 4 3 3 6 2 2 6",
    "home",
)


@frozen
class Shot:
    name: str
    title: str
    keys: tuple[str, ...] = ()
    moves: tuple[str, ...] | None = None  # of the campaign that is made first
    opened: bool = True  # whether the app opens at that campaign or at the title
    size: tuple[int, int] = (80, 24)
    language: str = "en"
    until: Callable[[View], bool] | None = None  # a Delve campaign, played by the bot up to this


def _mapped(view: View) -> bool:
    return view.phase.kind == "exploring" and len(view.world.rooms) >= 20 and not view.questions


def _in_a_fight(view: View) -> bool:
    return view.phase.kind == "fight" and len(view.world.rooms) >= 20 and not view.questions


def _shopping(view: View) -> bool:
    return view.phase.kind == "surface" and len(view.world.rooms) >= 10


SHOTS = (
    Shot("title", "Title screen"),
    Shot("builder", "Party builder", ("enter",)),
    Shot("hero-editor", "Hero editor", ("enter", "down", "enter", "enter", "down")),
    Shot("town", "Town", ("down", "down", "down"), _TO_TOWN),
    Shot("shop", "Shop", ("s", *["down"] * 7), _TO_TOWN),
    Shot("giving", "Giving", ("s", "g"), _TO_TOWN),
    Shot("gambling", "Gambling", (*["down"] * 4, "enter"), _TO_TOWN),
    Shot("departure", "Setting out", ("enter", "down"), ()),
    Shot("map", "Expedition map", ("down", "down"), _TO_TRAPS),
    Shot("combat", "Combat tracker", ("down", "down"), _IN_FIGHT),
    Shot("combat-wide", "Combat tracker at 160×50", ("down", "down"), _IN_FIGHT, size=(160, 50)),
    Shot("combat-ru", "Combat tracker in Russian", ("down", "down"), _IN_FIGHT, language="ru"),
    Shot("real-die", "A question: a real die", (), (*_TO_BOSS, "attack 1 |")),
    Shot("victory", "The ending", (), _TO_VICTORY),
    Shot("sheet", "Hero sheet", ("c",), _TO_TOWN),
    Shot("log", "Full log", ("l",), _TO_TOWN),
    Shot("rulebook", "Rulebook", ("r", *"trap"), _IN_FIGHT),
    Shot("command-line", "Command line", ("colon", *"help", "space", *"Brog", "space"), _IN_FIGHT),
    Shot("palette", "Palette", ("ctrl+p",), _IN_FIGHT),
    Shot("menu", "Game menu", ("escape",), _IN_FIGHT),
    Shot("help", "Help", ("f1",), _IN_FIGHT),
    Shot("load", "Load", (*["down"] * 3, "enter"), _IN_FIGHT, opened=False),
    Shot("fame", "Hall of fame", (*["down"] * 4, "enter"), _TO_VICTORY, opened=False),
    Shot("settings", "Settings", ("up", "up", "enter")),
    Shot(
        "delve-builder", "Delve: making a hero", ("down", "enter", "down", "enter", "enter", "down")
    ),
    Shot("delve-surface", "Delve: the Surface", until=_shopping),
    Shot("delve-shop", "Delve: the shop", ("s", *["down"] * 6), until=_shopping),
    Shot("delve-map", "Delve: the room grid", until=_mapped),
    Shot("delve-map-wide", "Delve: the room grid at 160×50", until=_mapped, size=(160, 50)),
    Shot("delve-fight", "Delve: the combat tracker", until=_in_a_fight),
    Shot("delve-inventory", "Delve: inventory and spellbook", ("i", "right"), until=_mapped),
    Shot("delve-bestiary", "Delve: the bestiary", ("b",), until=_mapped),
)


def campaign_after(moves: Sequence[str], language: str = "en") -> Campaign:
    """In a move, a lone digit after the verb is the hero with that place in the party."""
    game = load_game("expedition")
    title = game.party_options().ready_made[0][0].spelt(language)
    campaign = Campaign.create(home.named(title), game, Setup(language=language), Options(), "7")
    for move in moves:
        text, bar, faces = move.partition("|")
        verb, *words = text.split()
        names = list(game.roster(campaign.state.world).values())
        words = [names[int(word) - 1] if word.isdigit() else word for word in words]
        dice = [int(face) for face in faces.split()] if bar else None
        campaign.command(" ".join((verb, *words)), PARTY, dice)
    return campaign


def delve_until(reached: Callable[[View], bool]) -> Campaign:
    game = load_game("delve")
    title = game.party_options().ready_made[0][0].en
    campaign = Campaign.create(home.named(title), game, Setup(), Options(), "7")
    while not reached(campaign.view(PARTY)):
        campaign.let_play(game.bot("plain"), PARTY)
    return campaign


def app_for(shot: Shot, folder: Path, set_variable: Callable[[str, str], object]) -> Dungeons:
    set_variable("DUNGEONS_HOME", str(folder))
    settings = Settings(language=shot.language)
    if shot.until:
        return Dungeons(settings, (delve_until(shot.until), PARTY))
    if shot.moves is None:
        return Dungeons(settings)
    campaign = campaign_after(shot.moves, shot.language)
    if shot.opened:
        return Dungeons(settings, (campaign, PARTY))
    campaign.close()
    _backdate(folder)
    return Dungeons(settings)


def _backdate(folder: Path) -> None:
    """So that the pictures do not change from day to day."""
    for file in folder.rglob("*.toml"):
        today = datetime.now().date().isoformat()
        file.write_bytes(file.read_bytes().replace(today.encode(), f"{_DAY:%Y-%m-%d}".encode()))
        os.utime(file, (_DAY.timestamp(), _DAY.timestamp()))
