"""Runs one action of a campaign, with dice that belong to that action alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import evolve

from dungeons_tui.campaign.revising import part_of
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.engine import grammar
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.play import Play
from dungeons_tui.engine.records import Action, Event
from dungeons_tui.engine.refusals import GM_ONLY
from dungeons_tui.engine.state import Seat, State
from dungeons_tui.engine.text import Localized
from dungeons_tui.storage import patch
from dungeons_tui.storage.journal import digest_after, digest_sum
from dungeons_tui.storage.save import write_state

DAILY_SEED = "daily "  # how the seed of a daily game begins


class Position(NamedTuple):
    """Says where a campaign stands before an action."""

    game: AnyGame
    seed: str
    state: State[Any]
    digest: str
    next_entry: int


class Result(NamedTuple):
    text: str
    state: State[Any]
    events: tuple[Event, ...]
    faces: tuple[int, ...]
    spare_faces: Sequence[int]  # real dice that were given and not needed
    permanent: bool  # undo passes over it


def run_action(at: Position, action: Action, seat: Seat, typed: Sequence[int] | None) -> Result:
    """Check and run an action, without storing anything.

    `typed` are the faces of real dice. Without them the campaign's own dice are rolled.
    """
    view = at.game.view(at.state, seat)
    # First, since a refused action may have no text.
    if (refusal := at.game.refusal(view, action)) is not None:
        raise RefusedError(refusal)
    text = grammar.write(action, view)
    dice = Dice(at.seed, _dice_key(at, action, text)) if typed is None else RealDice(typed, at.seed)
    play = at.game.run(at.state, action, dice, view)
    state = play.state()
    # A free roll that waits for a real die opens a question, which undo must be able to close.
    permanent = action.outside_undo and state.scenes == at.state.scenes
    if permanent:
        state = evolve(state, dice=at.state.dice)
    spare = dice.faces if isinstance(dice, RealDice) else ()
    return Result(text, state, play.events, play.faces, spare, permanent)


def run_revision(at: Position, revision: int, seat: Seat, typed: Sequence[int] | None) -> Result:
    """Bring one of the game's revisions into play, without storing anything."""
    if seat.role not in ("gm", "party"):
        raise RefusedError(GM_ONLY)
    key = f"{at.digest} revision {revision}"
    dice = Dice(at.seed, key) if typed is None else RealDice(typed, at.seed)
    play = Play(at.game, at.state, dice, seat)
    part = part_of(at.game)
    play.run(part.step(revision))
    name = PLAIN.read(part.table(at.game, revision)["name"], Localized)
    text = f"adventure {grammar.quote(name.spellings('en'))}"
    return Result(text, play.state(), play.events, play.faces, spare_faces=(), permanent=False)


def _dice_key(at: Position, action: Action, text: str) -> str:
    """Name the dice of an action.

    The same action in the same situation repeats its roll, and tells nothing of any other.
    """
    if at.seed.startswith(DAILY_SEED) and not at.state.rerolls:  # a copy has rerolls
        # The state and the text hold names, which differ by language. No roll can be undone here.
        return action.kind
    if action.outside_undo:  # it leaves the situation as it was, and must not repeat itself
        return f"{at.digest} {at.next_entry} {text}"
    bare = evolve(at.state, world=at.game.rules.without_notes(at.state.world))
    if bare.world is at.state.world:
        return f"{at.digest} {text}"
    changes = patch.diff(write_state(at.game, at.state), write_state(at.game, bare))
    return f"{digest_sum(at.digest, _digest_of(at.game, changes))} {text}"


@per_record
def _digest_of(_game: AnyGame, changes: list[patch.Change]) -> str:
    """Hash a state for its dice.

    Notes seldom change, and comparing them costs far less than hashing them again.
    """
    return digest_after(changes, "0")
