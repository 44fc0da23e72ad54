"""Holds short campaigns, typed move by move, that bring about what bots seldom would."""

from __future__ import annotations

import shutil
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import tomli_w

from dungeons_tui.campaign import adventures, revising
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.language import translator
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from scripts.format_coverage import FORMATS

_SOURCES = FORMATS / "1" / "sources"
_OTHER_SOURCES = {"dmd-powers": FORMATS / "2" / "sources"}  # by the story that is set there
_ERRAND = FORMATS / "2" / "sources" / "errand.toml"
HEROES = {
    "expedition": ("Brog:orc:warrior", "Мира (ж):human:mage"),
    "delve": ("Brog:warrior", "Мира (ж):mage"),
    "dmd": ("Brog:fighter", "Мира (ж):mage"),
}
_WAIT = "party wait"
# Stories that go on from a released sample.
_RELEASED = {"dmd-old-note": "dmd-gm"}
# What is edited into a story's first world, in place of the hours of play that lead to it.
_HEAD_STARTS: dict[str, dict[str, Any]] = {
    "delve-deeper": {"depth": 2, "last_depth": 1, "rumours": 1},
    "expedition-avenged": {"avenged": 1},
}


def _meeting(monster: str) -> tuple[str, ...]:
    """Walk in on one of Delve's monsters, unnoticed, with dice so low that all will live."""
    return f"gm stock 0 1 {monster}", "gm fix 4 1 1 1 1 1 1 1", "party go north"


def _with_field(game: AnyGame, world: Any, plan: str) -> revising.Prepared:
    """Prepare an adventure whose one map is a single row, which is entered at its right end."""
    field = {"id": "field", "name": "Field", "map": plan, "entrance": [len(plan) - 1, 0]}
    prepared = revising.from_table(game, world, {"format": 1, "name": "Field", "location": [field]})
    assert prepared is not None
    return prepared


def _without_the_inn(game: AnyGame, world: Any) -> revising.Prepared | None:
    yard = {"id": "yard", "name": "The yard", "map": "........\n........", "entrance": [0, 0]}
    table = {**(adventures.read(load_game("dmd"), _ERRAND).adventure or {}), "location": [yard]}
    return revising.from_table(game, world, table | {"scene": [], "table": []})


_REVISIONS: dict[str, Callable[[AnyGame, Any], revising.Prepared | None]] = {
    "field": partial(_with_field, plan=",T,,"),
    "wider field": partial(_with_field, plan="##,T,,"),
    "adventure": partial(revising.generated, style="cave", seed=1),
    "errand": partial(revising.from_name, name=str(_ERRAND)),
    "errand without its inn": _without_the_inn,
    "location": partial(revising.with_location, style="hall", name="The inn", seed=1),
}
# Campaigns from their first entry on: a seat, and what it types.
STORIES = {
    "expedition-undone": (
        "party buy Brog torch", "party buy Мира map", "party depart", "party path Brog",
        "party undo", "party undo", "party undo", "party redo",
    ),
    "expedition-pack": ("party buy Brog torch", "pack", "party depart", "party path Мира"),
    "expedition-afresh": (
        "party depart", "party path Brog", "gm narrate The wind rises", "gm undo afresh",
        "party path Brog",
    ),
    "expedition-jobs": (
        "party job 3", "gm fix 6 6 6", "party path Brog", "party onward", "party onward",
        "party onward", "gm set Мира coins 0", "gm set Мира hp 0", "gm fix 6",
        "party defend Brog", "gm fix 6", "party defend Brog", "gm fix 6", "party defend Brog",
        "party flee",
    ),
    "expedition-daily": ("party depart undead",),
    "delve-events": (
        "gm grant Brog misers-twig", "gm set Brog gold 5", "Brog descend",
        "gm stock 0 1 idle-oracle", "Brog go north", "Мира abstain", "Brog leave", "Мира defer",
        "Brog approach", "Brog choose way", "Brog decide", "gm stock 0 1 sword-in-stone",
        "gm fix 4", "party choose pull", "gm stock 0 1 hungry-altar", "gm fix 1 1",
        "party choose steal",
    ),
    "delve-vote": ("Brog descend", "gm stock 0 1 troll-toll", "Brog go north", "Мира choose sneak"),
    "delve-moves": (
        "gm grant Brog living-water", "party descend", "gm stock 0 1 thrice-buried-king",
        "gm fix 4", "party go north", "party use Brog living-water thrice-buried-king",
        "party wait", "party wait", "party brace Мира",
    ),
    "delve-retreat": (
        "party descend", "gm stock 0 1 thrice-buried-king", "gm fix 4", "party go north",
        "party wait", "gm fix 1", "party retreat",
    ),
    "delve-pack": ("gm recruit Ann:shaman", "party descend", "party explore"),
    "dmd-levels": ("gm level Brog", "Brog learn Brog athletic", "gm level Мира"),
    "dmd-pack": ("gm recruit Ann:witch", "Brog say Brog Hello"),
    "dmd-gm": (
        "gm add wolf 1 3,1 hidden", "gm note The wolf is tame", "gm whisper Мира You smell a dog",
        "Brog move Brog 2,1", "gm paint pit 2,2", "Мира try Мира climb the tree",
    ),
    "dmd-hazard-acts": (
        "gm add wolf", "gm battle enemies", "gm hazard Tide 3 hidden", "gm hazard Roof #1",
        "gm order #1 1", "gm npcs",
    ),
    "dmd-powers": (
        "Brog disarm Brog 2,0", "gm note Wet", "gm erase 1", "Мира write Eels",
        "Мира rewrite 1 An eel", "gm battle enemies", "gm set great-eel hp 14", "gm npcs",
    ),
    "dmd-adventures": (
        "gm note The first", "gm finish victory", "adventure", "gm note The second", "location",
        "gm revisit 1",
    ),
    "dmd-widened": ("field", "gm pin 0,0 Early", "wider field", "gm pin 0,0 Late"),
    "dmd-notebook": (
        "gm evening The wolf", "gm quest Find the wolf", "gm resolve 1 failed", "Мира write Beware",
        "gm handout Мира Letter Come alone", "gm person Moll A liar", "gm chart Sky Rain; Fog",
        "Brog background Brog An orphan", "gm invent all Orb It hums", "gm draw Sky",
        "gm allow travel", "gm ask all dex 12 hidden", "Brog respond Brog", "gm add wolf",
        "Brog battle",
    ),
    "dmd-errand": (
        "errand", "party try Brog listen", "party rely int", "party talk Brog Moll",
        "Brog speak Brog common Good day.\n\nAny work?", "adventure", "gm revisit 2",
        "party choose 2", "Brog travel Brog yard alone", "gm yes", "gm send yard",
        "errand without its inn",
    ),
    "dmd-yard": (
        "errand", "gm add wolf", "gm battle enemies", "gm peace", "gm table yard",
        "gm effect old-crow oiled", "gm damage old-crow 4 fire",
    ),
    "dmd-secret-turns": (
        "gm add bandit 1 3,1", "gm add wolf 2 hidden", "gm battle", "gm hide bandit",
        "Brog end Brog", "Мира end Мира",
    ),
    "dmd-real-dice": ("gm ask Brog dex 12 advantage", "Brog respond Brog 7"),
    "dmd-old-note": ("gm erase 1",),
    "delve-companion": ("party descend", *_meeting("goblin"), "bot"),
    "delve-turns": (
        "party descend", "gm stock 0 1 goblin", "gm fix 4", "Brog go north",
    ),
    "delve-thief": ("gm set Brog gold 5", "party descend", *_meeting("grave-robber"), _WAIT, _WAIT),
    "delve-guards": ("party descend", *_meeting("iron-marshal"), _WAIT, _WAIT, "party attack"),
    "delve-heads": (
        "gm set Brog xp 999", "party descend",
        *_meeting("lake-hydra"), _WAIT, _WAIT, _WAIT, "party cast Мира fire-arrow",
    ),
    "delve-spores": ("party descend", *_meeting("spore-mother"), _WAIT, _WAIT),
    "delve-echo": (
        "party descend", *_meeting("last-archivist"), _WAIT,
        "party cast Мира fire-arrow",
    ),
    "delve-parry": ("party descend", *_meeting("masked-duellist"), _WAIT, "gm fix", "real attack"),
    "delve-crush": ("party descend", *_meeting("zombie"), _WAIT, _WAIT, "party brace Brog"),
    "delve-cover": (
        "gm recruit Ann:warrior", "party descend", *_meeting("imp"), _WAIT, "party cover Мира",
    ),
    "delve-summoned": (
        "gm grant Мира staff-enslave", "party descend",
        *_meeting("zombie"), "party cast Мира summon-familiar kobold", _WAIT, "gm fix 20 1",
        "party cast Мира enslave", _WAIT, _WAIT,
    ),
    "delve-deeper": (
        "party descend", "gm stock 0 1 idle-oracle", "party go north", "party choose keeper",
    ),
    "expedition-avenged": (
        "gm recruit Ann:human:priest", "gm grant Ann rod", "party depart", "gm set Brog hp 1",
        "party heal Ann Brog", "gm fix 6 6 6 6 6 6 6 6", *("bot",) * 9, "party home",
        "party depart",
    ),
}  # fmt: skip


def game_of(name: str) -> AnyGame:
    """Return the game that a sample of this name is played in."""
    game = load_game(name.split("-")[0])
    adventure = _OTHER_SOURCES.get(name, _SOURCES) / "adventure.toml"
    return adventures.read(game, adventure) if game.info.default_adventure else game


def _begin(path: Path) -> None:
    name, game = path.stem, game_of(path.stem)
    if name in _RELEASED:
        released = FORMATS / "1" / f"{_RELEASED[name]}.toml"
        shutil.copyfile(released, path)
        shutil.copyfile(paths.journal_of(released), paths.journal_of(path))
        return
    from_the_start = name.endswith("-pack") and "pack" not in STORIES[name]
    house_rules = ("jobs",) if name.endswith(("-jobs", "-avenged")) else ()
    setup = Setup(HEROES[game.id], house_rules, packs=(str(_pack(game)),) if from_the_start else ())
    daily = "2026-01-01" if name.endswith("-daily") else ""
    options = Options(real_dice=name.endswith("-real-dice"), daily=daily)
    with Campaign.create(path, game, setup, options, "1") as campaign:
        if name.endswith("-gm"):
            campaign.remember_seat(GM)
    if name in _HEAD_STARTS:
        save = tomllib.loads(path.read_text("utf-8"))
        save["state"]["world"] |= _HEAD_STARTS[name]
        path.write_text(tomli_w.dumps(save), "utf-8")


def _pack(game: AnyGame) -> Path:
    return _SOURCES / f"{game.id}-pack.toml"


def _follow(campaign: Campaign, line: str) -> None:
    if line == "pack":
        campaign.add_pack(_pack(campaign.game))
    elif line == "bot":
        move = campaign.game.bot("plain")(campaign.game, campaign.view(PARTY), campaign.bot_rng())
        campaign.act_for_bot(move, PARTY, companion=True)
    elif line in _REVISIONS:
        prepared = _REVISIONS[line](campaign.game, campaign.state.world)
        assert prepared is not None, line
        campaign.adopt(prepared, GM)
    elif line.startswith("real "):  # it stops where it asks for a real die
        campaign.command(line.removeprefix("real "), PARTY, faces=())
    else:
        seat, text = line.split(" ", 1)
        campaign.command(text, campaign.seat(seat))


def store_story(path: Path) -> None:
    _begin(path)
    with Campaign.open(path) as campaign:
        for line in STORIES[path.stem]:
            try:
                _follow(campaign, line)
            except DungeonsError as error:
                raise SystemExit(f"{path.stem}: {line}: {translator('en')(error.text)}") from error
