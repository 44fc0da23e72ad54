"""Adds what is missing from tests/formats: stored campaigns, and the listing of the format.

What is there already stays as it is, since later releases must open those very files. Only before
a format's first release is it right to start again, with --afresh.
"""

from __future__ import annotations

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from dungeons_tui.campaign import adventures, revising
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.records import Action, Question
from dungeons_tui.engine.state import GM, PARTY, State
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import FORMAT, Header, Options, write_save, write_state
from scripts.format_listing import listing

STORE = Path(__file__).resolve().parents[1] / "tests" / "formats" / str(FORMAT)
LISTING = STORE / "listing.txt"
SOURCES = STORE.parent / "1" / "sources"
_OTHER_SOURCES = {"dmd-powers": STORE.parent / "2" / "sources"}  # by the story that is set there

_LAST_ACTIONS = 4  # a sample's journal begins this long before its moment
_LONGEST_GAME = 1000
_HEROES = {
    "expedition": ("Brog:orc:warrior", "Мира (ж):human:mage"),
    "delve": ("Brog:warrior", "Мира (ж):mage"),
    "dmd": ("Brog:fighter", "Мира (ж):mage"),
}
# What the GM does in every other game, to bring about moments that chance seldom would.
_FAVOURS = {
    "expedition": ("set Brog coins 40", "grant Мира experience"),
    "delve": ("descend", "grant Мира staff-knowledge", "cast Мира knowledge", "set Brog hp 1"),
    "dmd": ("set Brog hp 1", "set Мира hp 1", "add wolf 2"),
}


def _with_field(game: AnyGame, world: Any, plan: str) -> revising.Prepared:
    """Prepare an adventure whose one map is a single row, which is entered at its right end."""
    field = {"id": "field", "name": "Field", "map": plan, "entrance": [len(plan) - 1, 0]}
    prepared = revising.from_table(game, world, {"format": 1, "name": "Field", "location": [field]})
    assert prepared is not None
    return prepared


_REVISIONS: dict[str, Callable[[AnyGame, Any], revising.Prepared]] = {
    "field": partial(_with_field, plan=",T,,"),
    "wider field": partial(_with_field, plan="##,T,,"),
    "adventure": partial(revising.generated, style="cave", seed=1),
    "location": partial(revising.with_location, style="hall", name="The inn", seed=1),
}
# Campaigns from their first entry on: a seat, and what it types.
_STORIES = {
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
}  # fmt: skip


def stopping_points(game: AnyGame) -> list[str]:
    """List the kinds of phase and question at which a game can be saved."""
    questions = [cls for cls in game.rules.records if issubclass(cls, Question) and cls.verbs]
    return [cls.kind for cls in (*game.rules.machine, *questions)]


def stopping_point_of(state: State[Any]) -> str:
    scene = state.scenes[0]
    return (scene.questions[0] if scene.questions else scene.phase).kind


def _rules(game_id: str, sources: Path = SOURCES) -> AnyGame:
    game = load_game(game_id)
    return (
        adventures.read(game, sources / "adventure.toml") if game.info.default_adventure else game
    )


class Approach(NamedTuple):
    seed: str
    real_dice: bool
    moves: list[tuple[State[Any], Action]]  # each with the state before it


def _approaches(game: AnyGame) -> Iterator[tuple[str, Approach]]:
    """Let bots play, and yield each stopping point with the last moves that led to it."""
    for number in range(2000):
        rng, seed, real = Random(number), str(number), number % 7 == 6
        dice = RealDice((), seed) if real else Dice(seed)
        state = game.begin(Setup(_HEROES[game.id]), dice).state()
        for text in _FAVOURS[game.id] if number % 2 and not real else ():
            state = game.act(state, game.parse(text, game.view(state, GM)), dice, GM).state()
        chance = rng.choice((0, 0.2, 1))
        moves: list[tuple[State[Any], Action]] = []
        while not state.scenes[0].phase.over and len(moves) < _LONGEST_GAME:
            view = game.view(state, PARTY)
            action = game.bot("random" if rng.random() < chance else "plain")(game, view, rng)
            if game.info.default_adventure and not view.questions and rng.random() < 0.05:
                action = game.parse("try Brog whistle", view)  # which no bot would
            if game.refusal(view, action) is None:
                moves.append((state, action))
                state = game.act(state, action, dice).state()
                yield stopping_point_of(state), Approach(seed, real, moves[-_LAST_ACTIONS:])
    raise SystemExit(f"Bots did not reach every moment of {game.id}. Add to _FAVOURS.")


def _store_stopping_point(game: AnyGame, path: Path, approach: Approach) -> None:
    """Store a sample. At a question its journal is ahead of its save, as after a kill."""
    header = Header("sample", game.id, approach.seed, 1, Options(real_dice=approach.real_dice))
    write_save(path, game, header, write_state(game, approach.moves[0][0]))
    with Campaign.open(path) as campaign:
        for _before, action in approach.moves:
            campaign.save()
            campaign.act(action, PARTY)
        behind = path.read_bytes()
    if campaign.state.scenes[0].questions and not approach.real_dice:
        path.write_bytes(behind)


def _store_story(game: AnyGame, path: Path, story: tuple[str, ...]) -> None:
    pack = SOURCES / f"{game.id}-pack.toml"
    from_the_start = path.stem.endswith("-pack") and "pack" not in story
    house_rules = ("jobs",) if path.stem.endswith("-jobs") else ()
    setup = Setup(_HEROES[game.id], house_rules, packs=(str(pack),) if from_the_start else ())
    options = Options(daily="2026-01-01") if path.stem.endswith("-daily") else Options()
    with Campaign.create(path, game, setup, options, "1") as campaign:
        if path.stem.endswith("-gm"):
            campaign.remember_seat(GM)
        for line in story:
            if line == "pack":
                campaign.add_pack(pack)
            elif line in _REVISIONS:
                campaign.adopt(_REVISIONS[line](campaign.game, campaign.state.world), GM)
            else:
                seat, text = line.split(" ", 1)
                campaign.command(text, campaign.seat(seat))


def is_stored(name: str) -> bool:
    """Tell whether any format has this sample. One is enough while formats only add."""
    return any(STORE.parent.glob(f"*/{name}"))


def _made(folder: Path) -> Iterator[Path]:
    def is_missing(name: str) -> bool:
        return not is_stored(f"{name}.toml")

    for game in map(_rules, GAMES):
        wanted = {moment for moment in stopping_points(game) if is_missing(f"{game.id}-{moment}")}
        wanted -= {name.removeprefix(f"{game.id}-") for name in _STORIES}  # only a GM brings these
        approaches = _approaches(game)
        while wanted:
            moment, approach = next(approaches)
            if moment in wanted:
                wanted.remove(moment)
                _store_stopping_point(game, path := folder / f"{game.id}-{moment}.toml", approach)
                yield path
    for name in filter(is_missing, _STORIES):
        game = _rules(name.split("-")[0], _OTHER_SOURCES.get(name, SOURCES))
        _store_story(game, path := folder / f"{name}.toml", _STORIES[name])
        yield path


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.format_samples", description=__doc__)
    parser.add_argument("--afresh", action="store_true", help="make everything anew")
    STORE.mkdir(exist_ok=True)
    if parser.parse_args().afresh:
        for path in (LISTING, *STORE.glob("*.toml")):
            path.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DUNGEONS_HOME"] = folder  # an ending goes into the hall of fame
        for path in _made(Path(folder)):
            for file in (path, paths.journal_of(path)):
                shutil.copyfile(file, STORE / file.name)
            print(path.name, flush=True)
    earlier = (path for path in STORE.parent.glob(f"*/{LISTING.name}") if path != LISTING)
    added = listing() - {line for path in earlier for line in path.read_text("utf-8").splitlines()}
    listed = LISTING.read_text("utf-8").splitlines() if LISTING.exists() else []
    LISTING.write_text("".join(f"{line}\n" for line in sorted({*listed, *added})), "utf-8")


if __name__ == "__main__":
    main()
