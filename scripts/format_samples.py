"""Adds what is missing from tests/formats: stored campaigns, other files, and the listing.

What is there already stays as it is, since later releases must open those very files. Only before
a format's first release is it right to start again, with --afresh.
"""

from __future__ import annotations

import argparse
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.records import Action, Question
from dungeons_tui.engine.state import GM, PARTY, State
from dungeons_tui.games.registry import GAMES
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import FORMAT, Header, Options, write_save, write_state
from scripts import format_extras
from scripts.format_coverage import FORMATS, unstored
from scripts.format_listing import listing
from scripts.format_stories import HEROES, STORIES, game_of, store_story

STORE = FORMATS / str(FORMAT)
LISTING = STORE / "listing.txt"

_LAST_ACTIONS = 4  # a sample's journal begins this long before its moment
_LONGEST_GAME = 1000
# What the GM does in every other game, to bring about moments that chance seldom would.
_FAVOURS = {
    "expedition": ("set Brog coins 40", "grant Мира experience"),
    "delve": ("descend", "grant Мира staff-knowledge", "cast Мира knowledge", "set Brog hp 1"),
    "dmd": ("set Brog hp 1", "set Мира hp 1", "add wolf 2"),
}


def stopping_points(game: AnyGame) -> list[str]:
    """List the kinds of phase and question at which a game can be saved."""
    questions = [cls for cls in game.rules.records if issubclass(cls, Question) and cls.verbs]
    return [cls.kind for cls in (*game.rules.machine, *questions)]


def stopping_point_of(state: State[Any]) -> str:
    scene = state.scenes[0]
    return (scene.questions[0] if scene.questions else scene.phase).kind


class Approach(NamedTuple):
    seed: str
    real_dice: bool
    moves: list[tuple[State[Any], Action]]  # each with the state before it


def _approaches(game: AnyGame) -> Iterator[tuple[str, Approach]]:
    """Let bots play, and yield each stopping point with the last moves that led to it."""
    for number in range(2000):
        rng, seed, real = Random(number), str(number), number % 7 == 6
        dice = RealDice((), seed) if real else Dice(seed)
        state = game.begin(Setup(HEROES[game.id]), dice).state()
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


def _store_stopping_point(game: AnyGame, path: Path, approach: Approach) -> str:
    """Store a sample, and return where it stops: a campaign's dice are not those of the approach.

    At a question its journal is ahead of its save, as after a kill.
    """
    paths.journal_of(path).unlink(missing_ok=True)
    header = Header("sample", game.id, approach.seed, 1, Options(real_dice=approach.real_dice))
    write_save(path, game, header, write_state(game, approach.moves[0][0]))
    with Campaign.open(path) as campaign:
        for _before, action in approach.moves:
            campaign.save()
            with suppress(RefusedError):
                campaign.act(action, PARTY)
        behind = path.read_bytes()
    if campaign.state.scenes[0].questions and not approach.real_dice:
        path.write_bytes(behind)
    return stopping_point_of(campaign.state)


def is_stored(name: str) -> bool:
    """Tell whether any format has this sample. One is enough while formats only add."""
    return any(STORE.parent.glob(f"*/{name}"))


def _made(folder: Path) -> Iterator[Path]:
    def is_missing(name: str) -> bool:
        return not is_stored(f"{name}.toml")

    for game in map(game_of, GAMES):
        wanted = {moment for moment in stopping_points(game) if is_missing(f"{game.id}-{moment}")}
        wanted -= {name.removeprefix(f"{game.id}-") for name in STORIES}  # only a GM brings these
        approaches = _approaches(game)
        while wanted:
            moment, approach = next(approaches)
            path = folder / f"{game.id}-{moment}.toml"
            if moment in wanted and _store_stopping_point(game, path, approach) == moment:
                wanted.remove(moment)
                yield path
    for name in filter(is_missing, STORIES):
        store_story(path := folder / f"{name}.toml")
        yield path


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.format_samples", description=__doc__)
    parser.add_argument("--afresh", action="store_true", help="make everything anew")
    STORE.mkdir(exist_ok=True)
    if parser.parse_args().afresh:
        for path in (LISTING, *STORE.glob("*.toml")):
            path.unlink(missing_ok=True)
        format_extras.remove(STORE)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DUNGEONS_HOME"] = folder  # an ending goes into the hall of fame
        for path in _made(Path(folder)):
            for file in (path, paths.journal_of(path)):
                shutil.copyfile(file, STORE / file.name)
            print(path.name, flush=True)
    format_extras.store(STORE)
    earlier = (path for path in STORE.parent.glob(f"*/{LISTING.name}") if path != LISTING)
    added = listing() - {line for path in earlier for line in path.read_text("utf-8").splitlines()}
    listed = LISTING.read_text("utf-8").splitlines() if LISTING.exists() else []
    LISTING.write_text("".join(f"{line}\n" for line in sorted({*listed, *added})), "utf-8")
    if missing := "\n".join(sorted(unstored().values())):
        raise SystemExit(
            f"No sample has a value for:\n{missing}\nAdd a story to format_stories.py."
        )


if __name__ == "__main__":
    main()
