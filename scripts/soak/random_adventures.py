"""Plays DmD campaigns at random that keep going on to other adventures, and changing them."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from random import Random

from attrs import evolve

from dungeons_tui.campaign import adventures, revising
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.dmd.adventures import interface
from dungeons_tui.games.dmd.adventures.switching import Revisit
from dungeons_tui.games.dmd.authoring import edits, map_generator
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import Adventure, Location
from scripts.soak.common import create, said
from scripts.soak.random_actions import RandomPlay

_REVISES = 0.12  # how often an action is followed by a change of adventure
_DAMAGE = "would damage the campaign"


def play(seed: int, count: int) -> Counter[str]:
    rng, seen = Random(seed), Counter[str]()
    while (left := count - seen["offered"] - seen["typed"]) > 0:
        seen["campaigns"] += 1
        campaign = create(str(seen["campaigns"]), "dmd", rng, real_dice=rng.random() < 0.1)
        _RevisedPlay(campaign, rng, seen).play(left)
    return seen


class _RevisedPlay(RandomPlay):
    def _take_any(self) -> None:
        super()._take_any()
        if self.campaign.over or self.rng.random() < _REVISES:
            self._revise()
        self.game = self.campaign.game

    def _revise(self) -> None:
        """A change may be refused with its cause, but never by the invariants."""
        campaign, rng, before = self.campaign, self.rng, self.campaign.state
        seat, how = (
            GM if self.with_gm else PARTY,
            rng.choice(("begun", "revisited", *["merged"] * 3)),
        )
        try:
            if how == "revisited":
                number = rng.randint(1, max(1, len(before.world.adventures)))
                turn = campaign.act(Revisit(str(number)), seat)
            elif prepared := self._another() if how == "begun" else self._changed():
                turn = campaign.adopt(prepared, seat)
            else:
                return
        except RefusedError as error:
            assert _DAMAGE not in (cause := said(error.text)), cause
            assert campaign.state is before
            self.seen["refused"] += 1
            return
        for event in turn.events:
            said(event.tell(campaign.game.content))
        self.past.append(before)
        self.undone.clear()
        self.seen[how] += 1

    def _another(self) -> revising.Prepared | None:
        game, world, rng = self.campaign.game, self.campaign.state.world, self.rng
        if rng.random() < 0.5:
            return revising.generated(
                game, world, rng.choice([*interface.STYLES]), rng.randrange(99)
            )
        return revising.from_name(
            game, world, str(rng.choice(adventures.bundled(game))), again=True
        )

    def _changed(self) -> revising.Prepared | None:
        game, world, rng = self.campaign.game, self.campaign.state.world, self.rng
        if rng.random() < 0.15:
            style = rng.choice([*interface.LOCATION_STYLES])
            return revising.with_location(game, world, style, "", rng.randrange(99))
        revision = rng.choice((game.in_use[0], *game.in_use))
        adventure = PLAIN.read(interface.table(game, revision), Adventure)
        book = (game.before_adventure or game).content.book
        for _edit in range(3):
            with suppress(RefusedError):
                adventure = edits.validated(book, _edited(adventure, world.stage, rng))
        return revising.edited(game, world, PLAIN.write(adventure), revision)


def _edited(adventure: Adventure, stage: str, rng: Random) -> Adventure:
    """Make one edit, most often where the party is."""
    near = [one for one in adventure.location if one.id == stage and rng.random() < 0.7]
    here, luck = rng.choice(near or adventure.location), rng.random()
    if luck < 0.1:
        return edits.delete_location(adventure, here.id)
    if luck < 0.2 and adventure.creature:
        kinds = (
            evolve(one, hp=rng.randint(1, 40), mana=rng.randint(0, 5)) for one in adventure.creature
        )
        return evolve(adventure, creature=tuple(kinds))
    return edits.with_location(adventure, _edited_location(here, rng))


def _edited_location(here: Location, rng: Random) -> Location:
    luck, (width, height) = rng.random(), edits.size_of(here)
    if luck < 0.3 and (things := [*edits.things(here)]):
        return edits.erase(here, rng.choice(things))
    if luck < 0.4:
        return edits.with_new_map(here, Location(here.id, here.name)).location
    if luck < 0.6 or not here.rows:
        fresh = map_generator.generate(
            "cave", rng.randint(9, 30), rng.randint(9, 30), rng.randrange(99)
        )
        return edits.with_new_map(here, fresh).location
    corner, opposite = ((rng.randrange(width), rng.randrange(height)) for _corner in range(2))
    return edits.paint(here, corner, opposite, rng.choice([*tiles.TILES])).location
