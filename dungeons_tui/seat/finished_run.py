"""Gives a seat its finished run: the story, its place in the hall, and playing again."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.hall_of_fame import FameEntry, read_in_order
from dungeons_tui.campaign.hall_records import result_line
from dungeons_tui.content.files import FileError, exists
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.genders import with_gender
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.history import ending_text
from dungeons_tui.history.ending import read_ending
from dungeons_tui.history.timeline import Timeline
from dungeons_tui.seat.local import Session
from dungeons_tui.storage import paths


class Rematch(NamedTuple):
    """Represents a new campaign for the heroes as they first set out."""

    label: Text
    setup: Setup


class FinishedRun:
    """Takes what it needs from the session at once. `read` may then run in a thread."""

    def __init__(self, session: Session) -> None:
        if not session.view.phase.over:
            raise RefusedError(_("The story is told when the campaign has ended."))
        campaign = session.release_campaign()
        self.view, self.game, self._title = session.view, session.game, session.title
        self._timeline = Timeline(campaign, session.view.seat)
        self._owner, self._options = campaign.owner_of_ending(), campaign.header.options
        self._hosted = session.hosted  # a new campaign would close the table
        self.entry: FameEntry | None = None
        self.feats: Text = ""
        self.rematches: list[Rematch] = []

    def read(self) -> FinishedRun:
        self.ending = read_ending(self._timeline.loaded(), self.view)
        with suppress(FileError):  # a damaged hall is reported when it is opened
            self._look_in_the_hall()
        with suppress(RefusedError):  # the journal has lost the start
            self.rematches = [] if self._hosted else list(self._rematches())
        return self

    def _look_in_the_hall(self) -> None:
        earned: set[str] = set()
        for entry in (one for one in read_in_order() if one.game == self.game.id):
            if self._owner.owns(entry):
                named = (
                    one.name if one.id in earned else _("{feat} (new)", feat=one.name)
                    for one in entry.feats
                )
                self.entry = entry
                self.feats = join((_("Feats"), join(named)), ": ") if entry.feats else ""
                return
            earned.update(feat.id for feat in entry.feats)

    def _rematches(self) -> Iterator[Rematch]:
        timeline, party = self._timeline, self.game.party
        views = map(timeline.view, range(len(timeline.steps)))
        start = next((view for view in views if not view.questions), None)  # real dice take a while
        founders = self.game.rules.run_story().founders(start) if start else ()
        if not (start and founders) or timeline.cut_short:
            return
        depth, depths = self.game.rules.standing(self.view).depth, party.options().depths
        genders = party.genders(start.world)
        heroes = ((with_gender(name, genders.get(name, "")), *rest) for name, *rest in founders)
        setup = Setup(tuple(map(party.hero_spec, heroes)), party.house_rules(start.world))
        if self.view.phase.ending == "victory" and 0 < depth < len(depths):
            label = _("On to depth {number}", number=depth + 1)
            yield Rematch(label, evolve(setup, depth=depth + 1))
        yield Rematch(_("Again with the same party"), evolve(setup, depth=depth))

    @property
    def daily_result(self) -> Text:
        return result_line(self.entry) if self.entry and self.entry.daily else ""

    def lines(self) -> list[Text]:
        return [*ending_text.as_lines(self.ending), self.feats, self.daily_result]

    def begin(self, rematch: Rematch, language: str) -> Campaign:
        """Make the new campaign, with new dice. After a daily game it is an ordinary one."""
        game, options = self.game, self._options
        if game.revisions:
            game = game.with_adventure(game.adventure or {})
        if options.daily:
            options = evolve(options, ironman=False, daily="")
        stem, _space, number = self._title.rpartition(" ")
        base = (stem if stem and number.isdecimal() else self._title)[: paths.MAX_NAME - 4]
        free = (path for n in count(2) if not exists(path := paths.save_path(f"{base} {n}")))
        return Campaign.create(next(free), game, evolve(rematch.setup, language=language), options)
