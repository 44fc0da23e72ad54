"""Lists a way to reach each screen of the real app, for screens.md and its test."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence
from datetime import datetime
from hashlib import blake2b
from pathlib import Path
from typing import Any

from attrs import frozen

from dungeons_tui.campaign import adventures
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.state import GM, PARTY, Seat
from dungeons_tui.games.delve.combat.moves import under_way
from dungeons_tui.games.dmd.items.shop import merchants
from dungeons_tui.games.registry import load_game
from dungeons_tui.hosting.invites import OPEN
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.profile.settings import Settings
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from dungeons_tui.ui.app import DungeonsApp
from dungeons_tui.ui.games.dmd.level_up import with_a_choice
from dungeons_tui.ui.guest_app import GuestApp
from scripts.fake_server import FakeServer

DAY = datetime(2026, 5, 17, 20, 30)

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
    game: str = "delve"  # of a campaign that the bot plays…
    until: Callable[[AnyView], bool] | None = None  # …up to this
    seat: Seat | None = PARTY
    newcomer: bool = False  # who has come by the open invite of a hosted table


def _mapped(view: AnyView) -> bool:
    return view.phase.kind == "exploring" and len(view.world.rooms) >= 20 and not view.questions


def _in_a_fight(view: AnyView) -> bool:
    return view.phase.kind == "fight" and len(view.world.rooms) >= 20 and not view.questions


def _facing_a_move(view: AnyView) -> bool:
    return _in_a_fight(view) and under_way(view) in ("crush", "reach")


def _at_an_event(view: AnyView) -> bool:
    return view.phase.kind == "at-event" and len(view.world.rooms) >= 10 and not view.questions


def _shopping(view: AnyView) -> bool:
    return view.phase.kind == "surface" and len(view.world.rooms) >= 10


def _at_once(_view: AnyView) -> bool:
    return True


def _in_the_village(view: AnyView) -> bool:
    return not view.questions and bool(merchants(view, view.world.stage))


def _indoors(view: AnyView) -> bool:
    return not view.questions and not view.content.location(view.world.stage).map


def _mage_to_act(view: AnyView) -> bool:
    return bool(view.world.fighting and view.world[view.world.fight.turn].kind == "mage")


def _may_level_up(view: AnyView) -> bool:
    return not (view.questions or view.world.fighting) and bool(with_a_choice(view))


def _dmd(name: str, title: str, until: Callable[[AnyView], bool], *keys: str, **more: Any) -> Shot:
    return Shot(f"dmd-{name}", f"DmD: {title}", keys, game="dmd", until=until, **more)


_TO_HOST = ("f4", "down", "enter")
_TO_A_QR_CODE = (*_TO_HOST, "end", "enter", "home", "enter", "down", "down", "enter")
_TO_THE_EDITOR = (*["up"] * 5, "enter", "enter")
_TO_A_MAP = (*_TO_THE_EDITOR, "down", "down", "enter", "enter")
_TO_A_PREVIEW = (*_TO_THE_EDITOR, "down", "enter", *"cellar", "enter")

SHOTS = (
    Shot("title", "Title screen"),
    Shot("builder", "Party builder", ("enter",)),
    Shot("hero-editor", "Hero editor", ("enter", "down", "enter", "enter", "down")),
    Shot("town", "Town", ("down",) * 4, _TO_TOWN),
    Shot("shop", "Shop", ("s", *["down"] * 7), _TO_TOWN),
    Shot("giving", "Giving", ("s", "G"), _TO_TOWN),
    Shot("gambling", "Gambling", (*["down"] * 5, "enter"), _TO_TOWN),
    Shot("departure", "Setting out", ("enter", "down"), ()),
    Shot("jobs", "The board of jobs", ("enter", "up", "enter", "home", "enter", "enter", "down")),
    Shot("tale", "The tale of a trip", ("home", *["down"] * 3, "enter"), _TO_TOWN),
    Shot("map", "Expedition map", ("down", "down"), _TO_TRAPS),
    Shot("combat", "Combat tracker", ("down", "down"), _IN_FIGHT),
    Shot("combat-wide", "Combat tracker at 160×50", ("down", "down"), _IN_FIGHT, size=(160, 50)),
    Shot("combat-ru", "Combat tracker in Russian", ("down", "down"), _IN_FIGHT, language="ru"),
    Shot("hint", "A hint in a first game", (), _TO_TRAPS),
    Shot("real-die", "A question: a real die", (), (*_TO_BOSS, "attack 1 |")),
    Shot("victory", "The ending", (), _TO_VICTORY),
    Shot("run-story", "The story of the run", ("enter",), _TO_VICTORY),
    Shot("run-story-large", "The story in a large window", ("enter",), _TO_VICTORY, size=(160, 50)),
    Shot("sheet", "Hero sheet", ("c",), _TO_TOWN),
    Shot("sheet-wide", "Hero sheet at 160×50", ("c",), _TO_TOWN, size=(160, 50)),
    Shot("log", "Full log", ("o",), _TO_TOWN),
    Shot("rulebook", "Rulebook", ("r", *"trap"), _IN_FIGHT),
    Shot("command-line", "Command line", ("colon", *"help", "space", *"Brog", "space"), _IN_FIGHT),
    Shot("palette", "Palette", ("ctrl+p",), _IN_FIGHT),
    Shot("menu", "Game menu", ("escape",), _IN_FIGHT),
    Shot("help", "Help", ("f1",), _IN_FIGHT),
    Shot("load", "Load", (*["down"] * 4, "enter"), _IN_FIGHT, opened=False),
    Shot("fame", "Hall of fame", (*["up"] * 4, "enter"), _TO_VICTORY, opened=False),
    Shot("feats", "Feats", (*["up"] * 4, "enter", "up"), _TO_VICTORY, opened=False),
    Shot("daily", "The daily game", (*["up"] * 7, "enter")),
    Shot("settings", "Settings", ("up", "up", "up", "enter")),
    Shot("packs", "The pack shelf", ("enter", *["up"] * 6, "enter", "enter")),
    Shot("coach", "The coach", ("f5",), _IN_FIGHT),
    Shot("lab", "The balance lab", (*["up"] * 5, "enter", "down", "enter")),
    Shot("replay", "Replay", ("ctrl+p", *"Replay", "enter", "pagedown", "right"), _TO_TOWN),
    Shot("chronicle", "The chronicle", ("ctrl+p", *"Chronicle", "enter"), _TO_TOWN),
    Shot("seats", "Hosting: seats and invites", _TO_HOST, _IN_FIGHT),
    Shot("qr-code", "Hosting: a seat's link as a QR code", _TO_A_QR_CODE, _IN_FIGHT),
    Shot("lobby", "Hosting: a newcomer's lobby", (), _IN_FIGHT, newcomer=True),
    Shot("chat", "Hosting: chat", (*_TO_HOST, "escape", "f3", *"Careful"), _IN_FIGHT),
    Shot("overrides", "Hosting: the GM's hand", (*_TO_HOST, "escape", "g"), _IN_FIGHT),
    Shot(
        "delve-builder", "Delve: making a hero", ("down", "enter", "down", "enter", "enter", "down")
    ),
    Shot("delve-surface", "Delve: the Surface", until=_shopping),
    Shot("delve-shop", "Delve: the shop", ("s", *["down"] * 6), until=_shopping),
    Shot("delve-map", "Delve: the room grid", until=_mapped),
    Shot("delve-map-wide", "Delve: the room grid at 160×50", until=_mapped, size=(160, 50)),
    Shot("delve-travel", "Delve: pointing at a room", ("t",), until=_mapped),
    Shot("delve-whole", "Delve: the whole dungeon", ("less_than_sign",) * 3, until=_mapped),
    Shot("delve-fight-wide", "Delve: a fight at 160×50", until=_in_a_fight, size=(160, 50)),
    Shot("delve-fight", "Delve: the combat tracker", until=_in_a_fight),
    Shot("delve-move", "Delve: a monster announces its move", until=_facing_a_move),
    Shot("delve-event", "Delve: an event", until=_at_an_event),
    Shot("delve-inventory", "Delve: inventory and spellbook", ("i", "right"), until=_mapped),
    Shot("delve-bestiary", "Delve: the bestiary", ("b",), until=_mapped),
    Shot(
        "dmd-hero", "DmD: making a hero", ("down", "down", "enter", *["down"] * 2, *["enter"] * 3)
    ),
    _dmd("chair", "play it or run it?", _at_once, seat=None),
    _dmd("tale", "a scene with a choice", _at_once),
    _dmd("free", "free play", _in_the_village),
    _dmd("side-view", "a side view", _indoors),
    _dmd("battle", "a battle", _mage_to_act),
    _dmd("spells", "spells and items", _mage_to_act, "z"),
    _dmd("area", "an area at 160×50", _mage_to_act, "z", "c", size=(160, 50)),
    _dmd("level-up", "a level's choice", _may_level_up, "space", "home", "enter", "enter"),
    _dmd("inventory", "inventory and counters", _indoors, "i"),
    _dmd("notebook", "the notebook", _indoors, "Q", "down"),
    _dmd("prose", "writing a narration", _in_the_village, "T", *"Dusk falls.", seat=GM),
    _dmd("gm-group", "the GM's keys on a group", _in_the_village, "M", seat=GM),
    _dmd("gm", "the GM's table", _mage_to_act, seat=GM),
    _dmd("gm-wide", "the GM's table at 160×50", _mage_to_act, seat=GM, size=(160, 50)),
    _dmd("gm-add", "adding creatures", _in_the_village, "A", *"gob", seat=GM),
    _dmd("gm-sheet", "a creature's sheet for the GM", _mage_to_act, "c", seat=GM),
    _dmd("new-location", "adding a location at the table", _in_the_village, "O", seat=GM),
    _dmd("adventures", "other adventures", _in_the_village, "ctrl+p", *"Adventures", "enter"),
    _dmd("peek", "what the players see", _mage_to_act, "p", seat=GM),
    Shot("dmd-shelf", "DmD: adventures", (*_TO_THE_EDITOR, "down", "down")),
    Shot("dmd-editor", "DmD: the map editor", _TO_A_MAP),
    Shot("dmd-picker", "DmD: placing a creature", (*_TO_A_MAP, "left", "A", *"gob")),
    Shot("dmd-outline", "DmD: the story's outline", (*_TO_A_MAP, "S", "down")),
    Shot("dmd-scene-form", "DmD: writing a scene", (*_TO_A_MAP, "S", "enter"), size=(160, 50)),
    Shot("dmd-contents", "DmD: an adventure's contents", (*_TO_A_MAP, "C")),
    Shot(
        "dmd-translations",
        "DmD: what is left to translate",
        (*_TO_THE_EDITOR, "enter", "enter", "C", "end", "up", "enter"),
    ),
    Shot(
        "dmd-cell-picker",
        "DmD: choosing a cell",
        (*_TO_THE_EDITOR, "enter", "enter", "b", *["down"] * 7, "enter"),
    ),
    Shot("dmd-test-party", "DmD: the test party", (*_TO_A_MAP, "escape", *["up"] * 3, "enter")),
    Shot("dmd-trial", "DmD: trying a draft", (*_TO_A_MAP, "f5")),
    Shot("dmd-packs", "DmD: homebrew packs", (*_TO_THE_EDITOR, "end", "enter", "down")),
    Shot("dmd-location", "DmD: a location's settings", (*_TO_A_MAP, "b")),
    Shot("dmd-import", "DmD: the preview of an import", _TO_A_PREVIEW),
)


def campaign_after(moves: Sequence[str], language: str = "en") -> Campaign:
    """Play these moves of Expedition. A lone digit in one is a hero's place in the party."""
    game = load_game("expedition")
    title = game.party.options().ready_made[0][0].spellings(language)
    campaign = Campaign.create(
        paths.save_path(title), game, Setup(language=language), Options(), "7"
    )
    for move in moves:
        text, bar, faces = move.partition("|")
        verb, *words = text.split()
        names = list(game.seats.roster(campaign.state.world).values())
        words = [names[int(word) - 1] if word.isdigit() else word for word in words]
        dice = [int(face) for face in faces.split()] if bar else None
        campaign.command(" ".join((verb, *words)), PARTY, dice)
    return campaign


def played_until(name: str, reached: Callable[[AnyView], bool], language: str = "en") -> Campaign:
    game = adventures.game_for_setup(load_game(name), "")
    title = blurb.name if (blurb := game.blurb()) else game.party.options().ready_made[0][0]
    path = paths.save_path(title.spellings(language))
    campaign = Campaign.create(path, game, Setup(language=language), Options(), "7")
    while not reached(campaign.view(PARTY)):
        campaign.play_bot_move(game.bot("plain"), PARTY)
    return campaign


def _server(table: HostedTable) -> FakeServer:
    """Return a server whose invites are the same in every picture."""
    for name in table.seating.list.seats:
        table.seating.change(name, token=blake2b(name.encode(), digest_size=16).hexdigest())
    return FakeServer(table)


def _cellar() -> str:
    """Return a map to import, as Watabou's One Page Dungeon writes it."""
    rooms = [(1, -2, 5, 5), (7, -1, 4, 3), (2, -5, 3, 2), (12, -4, 5, 8), (8, 3, 2, 2)]
    doors = {(0, 0): 3, (6, 0): 1, (3, -3): 6, (11, 0): 5, (8, 2): 1}
    rects = [*rooms, *((x, y, 1, 1) for x, y in doors)]
    plan = {
        "title": "Salt Cellar",
        "rects": [dict(zip("xywh", rect, strict=True)) for rect in rects],
        "doors": [
            {"x": x, "y": y, "dir": {"x": 1, "y": 0}, "type": kind}
            for (x, y), kind in doors.items()
        ],
        "notes": [{"text": "Barrels.", "ref": "1", "pos": {"x": 8.5, "y": 0.5}}],
        "water": [{"x": x, "y": y} for x in (14, 15) for y in (1, 2)],
    }
    return json.dumps(plan)


def app_for(shot: Shot, folder: Path) -> DungeonsApp | GuestApp:
    """Make the app for a shot. The folder must be both the current one and DUNGEONS_HOME."""
    (folder / "cellar.json").write_text(_cellar(), encoding="utf-8")
    settings = Settings(
        hints=shot.name == "hint", forecasts=False, pace="off", language=shot.language
    )
    if shot.until:
        return DungeonsApp(
            settings, (played_until(shot.game, shot.until, shot.language), shot.seat)
        )
    if shot.moves is None:
        return DungeonsApp(settings)
    campaign = campaign_after(shot.moves, shot.language)
    if shot.newcomer:
        return GuestApp(HostedTable(campaign, remote_gm=True), OPEN, language=shot.language)
    if shot.opened:
        return DungeonsApp(settings, (campaign, PARTY), make_server=_server)
    campaign.close()
    _backdate(folder)
    return DungeonsApp(settings)


def _backdate(folder: Path) -> None:
    """Give what is stored fixed dates, so that the pictures do not change from day to day."""
    for file in folder.rglob("*.toml"):
        today = datetime.now().date().isoformat()
        file.write_bytes(file.read_bytes().replace(today.encode(), f"{DAY:%Y-%m-%d}".encode()))
        os.utime(file, (DAY.timestamp(), DAY.timestamp()))
